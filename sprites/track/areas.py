"""Areas of one surface, however large: each is cut into squares as chunks come to need them."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.course import Region
from maps.geometry.shapes import area_of, as_points
from rules.arrays import Floats, Points
from rules.terrain import Surface
from sprites.surfaces.table import STYLES
from sprites.track.chunk_canvas import ChunkCanvas
from sprites.track.textures import Fill, Pattern

SQUARE_PX = 512
"""No square is larger. Its side in metres is a power of two, so that scales can share it."""
SQUARES_KEPT = 512
SMOOTH_M = 0.05
RIM_M = 0.55
RAGGED_M = 0.2
RAGGED_STEP_M = 1.2
MOST_RAGGED_CORNERS = 4000


class Area(NamedTuple):
    fill: Fill
    shape: BaseGeometry


def rimmed(regions: Iterable[Region], gravel: Pattern | None = None) -> Iterator[Area]:
    """Each region within a border of its own: a bank, a shore or a kerbstone."""
    for region in regions:
        style = STYLES[region.surface]
        pattern = gravel if gravel and region.surface is Surface.GRAVEL else style.pattern
        shape = region.shape.simplify(SMOOTH_M)
        rim = _ragged(shape) if style.ragged else shape
        yield Area(Fill(pattern, style.rim_tone), rim)
        yield Area(Fill(pattern), shape.buffer(-RIM_M, quad_segs=3))


def _ragged(shape: BaseGeometry) -> BaseGeometry:
    def ripple(xy: Floats) -> Floats:
        across = xy[:, ::-1]
        phase: Floats = across * 1.3 + np.sin(xy * 0.43) * 2 + np.sin(across * 0.31)
        return xy + RAGGED_M * np.sin(phase)

    step_m = max(RAGGED_STEP_M, shape.length / MOST_RAGGED_CORNERS)
    return area_of(shapely.transform(shape.segmentize(step_m), ripple).buffer(0))


class Areas:
    def __init__(self, areas: Iterable[Area]) -> None:
        self._areas = [
            Area(fill, part) for fill, shape in areas for part in shapely.get_parts(shape)
        ]
        self._index = shapely.STRtree([area.shape for area in self._areas])
        self._square = lru_cache(SQUARES_KEPT)(self._cut)

    def paint(self, canvas: ChunkCanvas) -> None:
        if not self._areas:
            return
        side_m = 2.0 ** math.floor(math.log2(SQUARE_PX / canvas.px_per_m))
        left, top, right, bottom = (math.floor(edge / side_m) for edge in canvas.box())
        pieces = [
            piece
            for column in range(left, right + 1)
            for row in range(top, bottom + 1)
            for piece in self._square(column, row, side_m)
        ]
        for number, corners in sorted(pieces, key=lambda piece: piece[0]):
            canvas.polygon(self._areas[number].fill, canvas.pixels(corners))

    def _cut(self, column: int, row: int, side_m: float) -> list[tuple[int, Points]]:
        """Each area's share of a square and of a little more, so that no crack shows."""
        box = (np.array([column, row] * 2) + np.array([-0.004, -0.004, 1.004, 1.004])) * side_m
        return [
            (number, _one_ring(part))
            for number in self._index.query(shapely.box(*box)).tolist()
            for part in shapely.get_parts(shapely.clip_by_rect(self._areas[number].shape, *box))
            if part.area > 0
        ]


def _one_ring(polygon: shapely.Polygon) -> Points:
    """A polygon's border, with a detour of no width to each of its holes."""
    if not shapely.get_num_interior_rings(polygon):
        return as_points(polygon)
    outer, *holes = map(as_points, shapely.get_rings(polygon))
    return np.concatenate([outer, *(np.append(hole, outer[0]) for hole in holes)])
