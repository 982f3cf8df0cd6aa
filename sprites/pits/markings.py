"""Paint that depends on who races: each box in its team's colours, and the limiter's lines."""

from collections.abc import Iterator

import numpy as np

from maps.course import Course
from maps.scenery.bends import point_at
from race.pits.boxes import boxes
from race.setup import Setup
from sprites.palette import mix
from sprites.track import colours
from sprites.track.sheet import Marks, rectangle, stamps

MAT = rectangle(-4.4, -1.9, 4.4, 1.9)
FLOOR = rectangle(-4.0, -1.5, 4.0, 1.5)
FLOOR_TINT = 0.3
CHEVRON = np.array([2.7 - 1j, 3.2 - 1j, 3.8, 3.2 + 1j, 2.7 + 1j, 3.3])
WHEEL_MARKS = [rectangle(x - 0.5, y - 0.1, x + 0.5, y + 0.1) for x in (-1.4, 1.3) for y in (-1, 1)]
LINE_BLOCKS = 9


def team_marks(course: Course, setup: Setup) -> Iterator[Marks]:
    if (lane := course.pit) is None or (row := boxes(course, setup)) is None:
        return
    for car, entrant in enumerate(setup.entrants):
        place = row.points[car : car + 1], np.exp(1j * row.headings[car : car + 1])
        body, trim = entrant.livery.body, entrant.livery.trim
        yield Marks(body, stamps(MAT, *place))
        yield Marks(mix(colours.CONCRETE, body, FLOOR_TINT), stamps(FLOOR, *place))
        yield Marks(trim, stamps(CHEVRON, *place), 0.4)
        for mark in WHEEL_MARKS:
            yield Marks(colours.BLACK, stamps(mark, *place), 0.3)
    for station_m, ink in zip(row.limit_m, (colours.RED, colours.GREEN), strict=True):
        at = np.array([station_m])
        sample = lane.index(at)
        place = point_at(lane, at), lane.directions[sample]
        edges_m = np.linspace(-lane.left_m[sample[0]], lane.right_m[sample[0]], LINE_BLOCKS + 1)
        yield Marks(colours.WHITE, stamps(rectangle(-0.9, edges_m[0], 0.9, edges_m[-1]), *place))
        for left_m, right_m in edges_m.reshape(-1, 2):
            yield Marks(ink, stamps(rectangle(-0.6, left_m, 0.6, right_m), *place), 0.6)
