"""Bands that follow the edge of an area: paths, hedges, banks of snow and lines of surf."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from shapely.geometry.base import BaseGeometry

from maps.scenery.contours import ripple
from maps.scenery.land import borders
from sprites.palette import SHADOW_DIRECTION
from sprites.track.polygons import Polygons, band, blocks
from sprites.track.themes.style import Edging

STEP_M = 0.8
LUMPS = 2.0
"""How much tighter the lumps are than the ripple of a natural outline."""


def edgings(
    area: BaseGeometry, wanted: Iterable[Edging], lumps: float = LUMPS
) -> Iterator[Polygons]:
    loops_at = cache(partial(borders, area.simplify(0.1), step_m=STEP_M))
    for edging in wanted:
        for loop in loops_at(edging.back_m):
            left_m, right_m = (
                side * edging.width_m / 2
                + edging.lumpy_m * 2 * ripple(loop.points * lumps + side * 40)
                for side in (-1, 1)
            )
            if edging.every > 1:
                shapes = blocks(loop.beside(left_m), loop.beside(right_m))[:: edging.every]
            else:
                shapes = band(loop, left_m, right_m)
            detail_m = STEP_M / 4 if edging.every > 1 else edging.width_m
            yield Polygons(edging.ink, shapes + SHADOW_DIRECTION * edging.fall_m, detail_m)
