"""Where cars stop and start: the pit lane and its boxes, the finish line and the grid."""

from collections.abc import Iterator

import numpy as np

from maps.course import Course
from maps.scenery import bends
from maps.scenery.pits import BOX_LENGTH_M, GARAGE_ROW_M, pit_row
from rules.arrays import Points
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M
from sprites.track import colours
from sprites.track.colours import toned
from sprites.track.polygons import Polygons, band, blocks, rectangle, stamps
from sprites.track.textures import ASPHALT, Fill

CHEQUER_M = 1.0
PIT_TONE = 1.2


def pit_lane(course: Course) -> Iterator[Polygons]:
    if course.pit is None:
        return
    lane, row = course.pit, pit_row(course.road, course.pit)
    left_m, right_m = -lane.left_m, lane.right_m
    yield Polygons(Fill(ASPHALT, PIT_TONE), band(lane, left_m, right_m))
    yield Polygons(colours.WHITE, band(lane, left_m, left_m + 0.2), 0.5)
    yield Polygons(colours.WHITE, band(lane, right_m - 0.2, right_m), 0.5)
    dashes = blocks(lane.beside(-0.1), lane.beside(0.1))[:: max(round(5 / lane.step_m), 2)]
    yield Polygons(toned(colours.WHITE, 0.8), dashes, 0.3)
    boxes = lane.index(row.stations_m)
    headings = lane.directions[boxes] * row.side
    outer = bends.point_at(lane, row.stations_m)
    outer += headings * 1j * (GARAGE_ROW_M + 1.75)
    half_m = BOX_LENGTH_M / 2 + 0.1
    apron = rectangle(-half_m, -3.7, half_m, 0.75)
    yield Polygons(toned(colours.CONCRETE, 0.8), stamps(apron, outer, headings))
    for stroke in _bracket(5.6, 2.7, 0.2):
        for turn in (1, -1):
            yield Polygons(colours.YELLOW, stamps(stroke * turn - 1.75j, outer, headings), 0.3)
    for team, colour in enumerate(colours.TEAMS):
        own = slice(team, None, len(colours.TEAMS))
        mat = rectangle(-1.6, -2.2, 1.6, -1.3)
        yield Polygons(colour, stamps(mat, outer[own], headings[own]), 0.3)


def start(course: Course) -> Iterator[Polygons]:
    """The chequered line and the grid's boxes."""
    route, grid = course.road, course.grid
    width_m = route.left_m[0] + route.right_m[0]
    across = max(round(width_m / CHEQUER_M), 2)
    side_m = width_m / across
    row, column = np.mgrid[:3, :across].reshape(2, -1)
    squares = ((row - 1.5 + 1j * column) * side_m - 1j * route.left_m[0])[:, None]
    squares = route.points[0] + route.directions[0] * (squares + rectangle(0, 0, side_m, side_m))
    whole = rectangle(-1.8 * side_m, -route.left_m[0], 1.8 * side_m, route.right_m[0])
    yield Polygons(colours.WHITE, stamps(whole, route.points[:1], route.directions[:1]))
    yield Polygons(colours.BLACK, squares[(row + column) % 2 == 0])
    for stroke in _bracket(CAR_LENGTH_M + 1.6, CAR_WIDTH_M + 1.2, 0.24):
        marks = stamps(stroke, grid.points, np.exp(1j * grid.headings))
        yield Polygons(toned(colours.WHITE, 0.92), marks, 0.5)


def _bracket(length_m: float, width_m: float, line_m: float) -> tuple[Points, ...]:
    """Three strokes round the nose of a car's place."""
    nose, half = length_m / 2, width_m / 2
    return (
        rectangle(nose - line_m, -half, nose, half),
        rectangle(nose - length_m / 3, -half, nose, line_m - half),
        rectangle(nose - length_m / 3, half - line_m, nose, half),
    )
