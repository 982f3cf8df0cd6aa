"""Soft, natural outlines round groups of cells.

A point of an outline depends only on the cells near it, so outlines traced in two windows agree
wherever both windows reach `MARGIN_CELLS` further.
"""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np

from maps.cells.board import Board
from maps.scenery import scatter
from maps.tiled.layout import Box
from rules.arrays import Flags, Floats, Ints, Points

MARGIN_CELLS = 2
ROUNDING_M = 1.9
"""The most that rounding takes off a corner."""
RIPPLE_WAVES = np.array([0.43 + 0.21j, -0.27 + 0.58j, 0.93 - 0.71j, 0.62 + 1.37j])
"""The ripple's wave numbers, in radians a metre."""


@dataclass(frozen=True, eq=False)
class Contour:
    """Rings of points, laid end to end."""

    points: Points
    inward: Points
    rings: list[Ints]
    """The indexes of each ring, with its first repeated."""

    def within(self, box: scatter.Box) -> "Contour":
        """The contour inside the box, as one ring to be filled by the even-odd rule.

        What lies outside is pressed flat against the box. Rings are joined by level detours to
        its left side, which no scanline crosses.
        """
        left, top, right, bottom = box
        order = np.concatenate([np.concatenate((r[:1], r, r[:1])) for r in self.rings])
        points = self.points[order]
        ends = np.cumsum([len(ring) + 2 for ring in self.rings])
        x, y = points.real.clip(left, right), points.imag.clip(top, bottom)
        inward = self.inward[order] * ((x == points.real) & (y == points.imag))
        for detours in (ends - 1, np.append(0, ends[:-1])):
            x[detours], inward[detours] = left, 1j * inward[detours].imag
        busy = np.ones(len(order), bool)
        moves = (np.diff(x) != 0) + 2 * (np.diff(y) != 0)
        busy[1:-1] = (moves[1:] != moves[:-1]) | (inward[1:-1] != 0)
        return Contour((x + 1j * y)[busy], inward[busy], [np.arange(busy.sum())])

    def stretches(self, wanted: Flags) -> list[Ints]:
        """The indexes of each unbroken run of wanted points."""
        found = []
        for ring in self.rings:
            breaks = np.flatnonzero(np.diff(np.concatenate(([False], wanted[ring], [False]))))
            found += [ring[start:end] for start, end in breaks.reshape(-1, 2) if end > start + 1]
        return found

    def inset(self, metres: Floats | float) -> Points:
        return self.points + self.inward * metres


class CellWindow:
    """A box of cells, any group of which can be outlined."""

    def __init__(self, board: Board, box: Box) -> None:
        self.rows, self.columns = np.mgrid[box.top : box.bottom, box.left : box.right].reshape(
            2, -1
        )
        self.corners = board.corners(self.columns, self.rows)
        columns, rows = board.layout.neighbours(self.columns, self.rows)
        columns, rows = columns - box.left, rows - box.top
        within = (columns >= 0) & (columns < box.width) & (rows >= 0) & (rows < box.height)
        self.neighbours: Ints = np.where(within, rows * box.width + columns, -1)
        """For each cell and side, the cell beyond it, or -1."""

    def contour(self, group: Flags, samples: int) -> Contour:
        """The outline of a group of one or more cells, with so many points to a cell's side."""
        rings = self._rings(group)
        spans = [ring[-1:] + ring + ring[:2] for ring in rings]
        corners = [span[at : at + 4] for span in spans for at in range(len(span) - 3)]
        points, tangents = _rounded(self.corners.ravel()[corners], samples)
        sizes = [len(ring) * samples for ring in rings]
        indexes = [
            end - size + np.arange(size + 1) % size
            for end, size in zip(accumulate(sizes), sizes, strict=True)
        ]
        return Contour(points, 1j * tangents / abs(tangents), indexes)

    def _rings(self, group: Flags) -> list[list[int]]:
        """The corners, as indexes, that each border passes with the group on its right."""
        sides = self.neighbours.shape[1]
        inner = np.append(group, False)[self.neighbours]
        cells, edges = np.nonzero(group[:, None] & ~inner)
        starts = cells * sides + edges
        edges = (edges + 1) % sides
        for _ in range(2):  # Turn round the corner for as long as the group goes on.
            onward = inner[cells, edges]
            cells = np.where(onward, self.neighbours[cells, edges], cells)
            edges = (edges + onward * (sides // 2 + 1)) % sides
        following = dict(zip(starts.tolist(), (cells * sides + edges).tolist(), strict=True))
        rings = []
        while following:
            first, corner = following.popitem()
            rings.append([first])
            while corner != first:
                rings[-1].append(corner)
                corner = following.pop(corner)
        return rings


def ripple(points: Points) -> Floats:
    """A value from -1 to 1, changing over a few metres."""
    return scatter.waves(points, RIPPLE_WAVES)


def _rounded(spans: Points, samples: int) -> tuple[Points, Points]:
    """Points and tangents of a cubic B-spline, held back to within `ROUNDING_M` of the corners."""
    spline, slope, straight = _weights(samples)
    cut_m = abs(spans[:, 0] - 2 * spans[:, 1] + spans[:, 2]).max() / 6
    share = min(ROUNDING_M / cut_m, 1.0)
    return (spans @ (share * spline + (1 - share) * straight)).ravel(), (spans @ slope).ravel()


@cache
def _weights(samples: int) -> tuple[Floats, Floats, Floats]:
    """The weights of four corners in a row: for the spline, its slope, and the side between."""
    t = np.arange(samples) / samples
    spline = np.array([(1 - t) ** 3, 3 * t**3 - 6 * t**2 + 4, 1 + 3 * t * (1 + t - t**2), t**3]) / 6
    slope = np.array([-((1 - t) ** 2), 3 * t**2 - 4 * t, 1 + 2 * t - 3 * t**2, t**2])
    return spline, slope, np.array([0 * t, 1 - t, t, 0 * t])
