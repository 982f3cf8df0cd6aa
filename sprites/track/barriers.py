"""Walls as they look: armco on posts, stacks of tyres and concrete blocks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from maps.course import WALL_RADIUS_M, Wall
from maps.road.route import Route
from sprites.palette import SHADOW_DIRECTION
from sprites.track import colours
from sprites.track.colours import Colour, toned
from sprites.track.polygons import Polygons, band, blocks, circle, rectangle, stamps

STEP_M = 2 * WALL_RADIUS_M
"""One tyre's width, and the unit in which posts and joints are spaced."""
WALL_SHADOW_M = 0.75


class BarrierPaint(NamedTuple):
    """A theme repaints the barriers, but each material keeps its shape."""

    rail: Colour = colours.STEEL
    frame: Colour = colours.SLATE
    tyres: tuple[Colour, Colour] = (colours.RED, colours.WHITE)
    concrete: Colour = colours.CONCRETE
    stripe: Colour = colours.BLUE


def lines(walls: Iterable[Wall]) -> list[tuple[Wall, Route]]:
    """Each wall, with its line in even steps."""
    return [(wall, Route.evenly(wall.points, STEP_M, closed=False)) for wall in walls]


def shadows(walls: list[tuple[Wall, Route]]) -> Iterator[Polygons]:
    for _, line in walls:
        outline = band(line, -WALL_RADIUS_M, WALL_RADIUS_M)
        yield Polygons(colours.SHADOW, outline + SHADOW_DIRECTION * WALL_SHADOW_M, 0.8)


def barriers(walls: list[tuple[Wall, Route]], paint: BarrierPaint) -> Iterator[Polygons]:
    looks = {"armco": _armco, "tyres": _tyres, "concrete": _concrete}
    for wall, line in walls:
        yield from looks[wall.material](line, paint)


def _armco(line: Route, paint: BarrierPaint) -> Iterator[Polygons]:
    post = rectangle(-0.22, -WALL_RADIUS_M, 0.22, WALL_RADIUS_M)
    yield Polygons(colours.TYRE, stamps(post, line.points[::3], line.directions[::3]), 0.3)
    yield Polygons(paint.frame, band(line, -0.42, 0.42))
    yield Polygons(paint.rail, band(line, -0.24, 0.24), 0.5)
    yield Polygons(paint.frame, stamps(post * 0.4, line.points[::3], line.directions[::3]), 0.12)


def _tyres(line: Route, paint: BarrierPaint) -> Iterator[Polygons]:
    yield Polygons(colours.BLACK, band(line, -0.45, 0.45))
    turn = np.arange(len(line)) // 3 % 4
    for group, colour in enumerate((paint.tyres[0], colours.TYRE, paint.tyres[1], colours.TYRE)):
        yield Polygons(colour, line.points[turn == group, None] + circle(WALL_RADIUS_M - 0.04), 0.6)
    yield Polygons(colours.BLACK, line.points[:, None] + circle(0.23, 6), 0.13)


def _concrete(line: Route, paint: BarrierPaint) -> Iterator[Polygons]:
    yield Polygons(toned(paint.concrete, 0.6), band(line, -WALL_RADIUS_M, WALL_RADIUS_M))
    yield Polygons(toned(paint.concrete, 1.14), band(line, -0.38, 0.38), 0.8)
    tops = blocks(line.beside(-0.38), line.beside(0.38))
    yield Polygons(paint.stripe, tops[np.arange(len(tops)) // 4 % 4 == 0], 0.5)
    joint = rectangle(-0.04, -0.4, 0.04, 0.4)
    joints = stamps(joint, line.points[::4], line.directions[::4])
    yield Polygons(toned(paint.concrete, 0.6), joints, 0.15)
