"""Many small polygons in painting order, from which a chunk picks the few that it shows."""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from maps.road.route import Route
from rules.arrays import Floats, Ints, Points
from sprites.track.chunk_canvas import ChunkCanvas, Ink, Pixels
from sprites.track.shade import Shade
from sprites.track.textures import Fill

PIECE_SAMPLES = 12
"""A long ribbon is cut into pieces of this many steps, so that a chunk draws little beyond it."""


class Polygons(NamedTuple):
    """Polygons of one ink, a row of corners each. They are left out when `detail_m` is too fine."""

    ink: Ink
    polygons: Points
    detail_m: float = math.inf


class PolygonLayers:
    def __init__(self, marks: Iterable[Polygons]) -> None:
        self._marks = [each for each in marks if len(each.polygons)]
        counts = [len(each.polygons) for each in self._marks]
        self._batch = np.repeat(np.arange(len(counts)), counts)
        self._detail_m = np.repeat([each.detail_m for each in self._marks], counts)
        self._sizes = np.array([each.polygons.shape[1] for each in self._marks], int).repeat(counts)
        self._starts = self._sizes.cumsum() - self._sizes
        self._corners = np.concatenate(
            [np.empty(0, complex), *(each.polygons.ravel() for each in self._marks)]
        )
        self._left, self._top, self._right, self._bottom = (
            extreme.reduceat(axis, self._starts).astype(np.float32)
            for extreme in (np.minimum, np.maximum)
            for axis in (self._corners.real, self._corners.imag)
        )

    def shows_on(self, canvas: ChunkCanvas) -> bool:
        return len(self._within(canvas)) > 0

    def paint(self, canvas: ChunkCanvas) -> None:
        for ink, corners in self._polygons(canvas):
            canvas.polygon(ink, corners)

    def cast(self, canvas: ChunkCanvas, shade: Shade) -> None:
        """Take every polygon for a shadow, which multiplies the ground by its colour."""
        for ink, corners in self._polygons(canvas):
            assert not isinstance(ink, Fill)
            shade.polygon(corners, ink)

    def _within(self, canvas: ChunkCanvas) -> Ints:
        if not self._marks:
            return self._sizes
        left, top, right, bottom = canvas.box()
        near = np.flatnonzero((self._left < right) & (self._right > left))
        near = near[(self._top[near] < bottom) & (self._bottom[near] > top)]
        return near[self._detail_m[near] >= canvas.finest_m]

    def _polygons(self, canvas: ChunkCanvas) -> Iterator[tuple[Ink, Pixels]]:
        chosen = self._within(canvas)
        if not len(chosen):
            return
        sizes = self._sizes[chosen]
        ends = sizes.cumsum()
        index = np.arange(ends[-1]) + np.repeat(self._starts[chosen] - ends + sizes, sizes)
        corners = canvas.pixels(self._corners[index])
        for batch, size, end in zip(
            self._batch[chosen].tolist(), sizes.tolist(), ends.tolist(), strict=True
        ):
            yield self._marks[batch].ink, corners[end - size : end]


def ribbon(one_edge: Points, other_edge: Points) -> Points:
    """The band between two polylines, in pieces that overlap by a step."""
    starts = np.arange(0, len(one_edge) - 1, PIECE_SAMPLES)[:, None]
    index = np.minimum(starts + np.arange(PIECE_SAMPLES + 2), len(one_edge) - 1)
    return np.concatenate((one_edge[index], other_edge[index[:, ::-1]]), axis=1)


def band(route: Route, from_m: Floats | float, to_m: Floats | float) -> Points:
    """A ribbon between two offsets, all the way along a route."""
    order = np.arange(len(route) + 2 * route.closed) % len(route)
    return ribbon(route.beside(from_m)[order], route.beside(to_m)[order])


def blocks(one_edge: Points, other_edge: Points) -> Points:
    """The band between two polylines, a quadrilateral for each step."""
    return np.stack((one_edge[:-1], one_edge[1:], other_edge[1:], other_edge[:-1]), axis=1)


def stamps(shape: Points, centres: Points, directions: Points) -> Points:
    """A shape at each centre, its x axis turned to each direction."""
    return centres[:, None] + directions[:, None] * shape


def rectangle(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([left + top * 1j, right + top * 1j, right + bottom * 1j, left + bottom * 1j])


def circle(radius: float, corners: int = 10) -> Points:
    return np.array([cmath.rect(radius, math.tau * corner / corners) for corner in range(corners)])
