"""A bridge's deck and the shadow that it casts on the road below."""

from collections.abc import Iterator

import numpy as np

from maps.course import WALL_RADIUS_M, Course, Deck
from maps.geometry.lap_samples import extended, runs
from maps.geometry.shapes import as_points, line_through
from maps.scenery.bends import edge_m
from rules.arrays import Ints, Points
from rules.terrain import Surface
from sprites.palette import SHADOW_DIRECTION
from sprites.surfaces.table import fill_of
from sprites.track import colours
from sprites.track.colours import toned
from sprites.track.polygons import Polygons, rectangle, ribbon, stamps
from sprites.track.roadway import Roadway

SHADOW_M = 6.0
GLOOM_M = 2.6
"""The sky is hidden this far to each side, wherever the sun is."""
RAMP_M = 12.0
"""The shadow grows from nothing over this much of each end."""
PARAPET_M = 0.7
WIDEST_VERGE_M = 10.0


def _spans(course: Course) -> list[Ints]:
    """The samples of each bridge, and the one after it."""
    road = course.road
    return [extended(run, 0, 1, len(road)) for run in runs(course.decks == Deck.BRIDGE)]


def decks(course: Course, roadway: Roadway) -> Iterator[Polygons]:
    yield from _slabs(course)
    yield from roadway.marks(course.decks == Deck.BRIDGE)
    yield from _joints(course)


def _slabs(course: Course) -> Iterator[Polygons]:
    """What carries the road and its walls."""
    for span in _spans(course):
        yield Polygons(toned(colours.CONCRETE, 0.5), ribbon(*_edges(course, span, PARAPET_M + 0.2)))
        yield Polygons(colours.WHITE, ribbon(*_edges(course, span, PARAPET_M)))
        yield Polygons(fill_of(Surface.PAVEMENT), ribbon(*_edges(course, span, 0.0)))
        every = max(round(8 / course.road.step_m), 1)
        for edge in _edges(course, span, PARAPET_M):
            piers = stamps(
                rectangle(-0.7, -0.6, 0.7, 0.6),
                edge[::every],
                course.road.directions[span][::every],
            )
            yield Polygons(colours.CONCRETE, piers, 0.5)


def _joints(course: Course) -> Iterator[Polygons]:
    """The steel strips across the road at each end."""
    for span in _spans(course):
        left, right = (edge[[0, -1], None] for edge in _edges(course, span, 0.0))
        along = course.road.directions[span[[0, -1]], None] * 0.18
        corners = (left - along, left + along, right + along, right - along)
        yield Polygons(toned(colours.SLATE, 1.25), np.hstack(corners), 0.3)


def shadows(course: Course) -> Iterator[Polygons]:
    for span in _spans(course):
        steps = np.arange(len(span))
        height = np.minimum(np.minimum(steps, steps[::-1]) * course.road.step_m / RAMP_M, 1)
        cast = SHADOW_DIRECTION * SHADOW_M * height
        left, right = _edges(course, span, PARAPET_M)
        spread = (right - left) / abs(right - left) * GLOOM_M * height
        left, right = left - spread, right + spread
        for one, other in ((left, right), (left + cast, right + cast)):
            yield Polygons(colours.SHADOW, ribbon(one, other))


def _edges(course: Course, span: Ints, beyond_m: float) -> list[Points]:
    """The lines so far beyond the outside of the bridge's walls, left and right."""
    road = course.road
    middle = span[len(span) // 2]
    raised = [
        as_points(line_through(wall.points).segmentize(road.step_m))
        for wall in course.walls
        if wall.deck & Deck.BRIDGE
    ]
    local = (np.concatenate([np.empty(0), *raised]) - road.points[middle]) / road.directions[middle]
    edges = []
    for side in (-1, 1):
        verges_m = side * local.imag[abs(local.real) < road.step_m] - edge_m(road, side)[middle]
        verges_m = verges_m[(verges_m > 0) & (verges_m < WIDEST_VERGE_M)]
        verge_m = (np.median(verges_m) if len(verges_m) else 0.0) + WALL_RADIUS_M + beyond_m
        edges.append(road.beside(side * (edge_m(road, side) + verge_m))[span])
    return edges
