"""Paint that depends on who races: boxes and garages in team colours, and the limiter's lines."""

from collections.abc import Iterator

import numpy as np

from maps.course import Course
from maps.scenery.bends import point_at
from maps.scenery.pits import BOX_LENGTH_M
from race.pits.boxes import boxes
from race.setup import Setup
from sprites.palette import Colour
from sprites.track import colours
from sprites.track.colours import toned
from sprites.track.polygons import Polygons, rectangle, stamps

MAT = rectangle(-5.2, -1.9, 5.2, 1.9)
FLOOR = rectangle(-4.95, -1.65, 4.95, 1.65)
DOORWAY = rectangle(-5.2, 1.9, 5.2, 3.7)
CHEVRON = np.array([2.9 - 1j, 3.4 - 1j, 4.0, 3.4 + 1j, 2.9 + 1j, 3.5])
WHEEL_MARKS = [rectangle(x - 0.5, y - 0.1, x + 0.5, y + 0.1) for x in (-1.4, 1.3) for y in (-1, 1)]
LINE_BLOCKS = 9


class TeamMarkings:
    def __init__(self, course: Course, setup: Setup) -> None:
        self._lane, self._boxes = course.pit, boxes(course, setup)
        self._liveries = [entrant.livery for entrant in setup.entrants]

    def colour_at(self, garage: complex) -> Colour:
        """A garage takes the colour of the team whose box is in front of it, if there is one."""
        if (row := self._boxes) is None:
            return colours.SLATE
        car = int(np.abs(row.points - garage).argmin())
        along_m = ((garage - row.points[car]) / np.exp(1j * row.headings[car])).real
        return self._liveries[car].body if abs(along_m) < BOX_LENGTH_M / 2 else colours.SLATE

    def marks(self) -> Iterator[Polygons]:
        if (lane := self._lane) is None or (row := self._boxes) is None:
            return
        places = row.points, np.exp(1j * row.headings)
        garaged = row.sides == row.sides[0]
        doorways = stamps(DOORWAY if row.sides[0] > 0 else DOORWAY.conj(), *places)
        yield Polygons(toned(colours.CONCRETE, 0.9), doorways[garaged])
        for car, livery in enumerate(self._liveries):
            place = places[0][car : car + 1], places[1][car : car + 1]
            yield Polygons(livery.body, stamps(MAT, *place))
            yield Polygons(toned(colours.CONCRETE, 0.62), stamps(FLOOR, *place))
            yield Polygons(livery.body, stamps(CHEVRON, *place), 0.4)
        for mark in WHEEL_MARKS:
            yield Polygons(colours.WHITE, stamps(mark, *places), 0.3)
        for station_m, ink in zip(row.limit_m, (colours.RED, colours.GREEN), strict=True):
            at = np.array([station_m])
            sample = lane.index(at)
            place = point_at(lane, at), lane.directions[sample]
            edges_m = np.linspace(-lane.left_m[sample[0]], lane.right_m[sample[0]], LINE_BLOCKS + 1)
            yield Polygons(colours.WHITE, stamps(rectangle(-1, edges_m[0], 1, edges_m[-1]), *place))
            for left_m, right_m in edges_m.reshape(-1, 2):
                yield Polygons(ink, stamps(rectangle(-0.7, left_m, 0.7, right_m), *place), 0.6)
