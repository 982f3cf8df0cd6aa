"""Whose box is where. It follows from the course and the entry list alone."""

from dataclasses import dataclass

import numpy as np

from maps.course import Course
from maps.course_cache import remembered
from maps.road.route import Route
from maps.scenery.bends import point_at
from maps.scenery.pits import GARAGE_ROW_M, LIMIT_MARGIN_M, WALL_ROW_M, PitBoxes, pit_row
from race.setup import Setup
from rules.arrays import Floats, Ints, Points


@dataclass(frozen=True, eq=False)
class Boxes:
    """An entry for each car. On a lane with too few boxes, some cars have the same."""

    points: Points
    headings: Floats
    sides: Ints
    """Each box's side of the through lane: 1 right or -1 left."""
    crews: Ints
    """The first car of those that this car's crew works on."""
    limit_m: tuple[float, float]
    """The stations along the pit lane between which the speed limit holds."""


@remembered()
def box_row(course: Course) -> PitBoxes | None:
    """None if the map has no lane, or no room in it for a box. Then no car can stop."""
    row = course.pit and pit_row(course.road, course.pit)
    return row if row and len(row.stations_m) else None


def boxes(course: Course, setup: Setup) -> Boxes | None:
    """Pole has the box nearest the exit, and team-mates are neighbours.

    When the garages are all taken, a second row lines the pit wall.
    """
    if (lane := course.pit) is None or (row := box_row(course)) is None:
        return None
    stations_m = np.concatenate((row.stations_m[::-1], row.wall_stations_m[::-1]))
    offsets_m = row.side * np.where(
        np.arange(len(stations_m)) < len(row.stations_m), GARAGE_ROW_M, WALL_ROW_M
    )
    crews = crews_of(setup)
    box = crews.argsort(kind="stable").argsort() % len(stations_m)
    directions = lane.directions[lane.index(stations_m[box])]
    return Boxes(
        point_at(lane, stations_m[box]) + directions * 1j * offsets_m[box],
        np.angle(directions),
        np.sign(offsets_m[box]).astype(np.intp),
        crews,
        limit_stretch(lane, row),
    )


def limit_stretch(lane: Route, row: PitBoxes) -> tuple[float, float]:
    first_m, last_m = row.stations_m[[0, -1]].tolist()
    return max(first_m - LIMIT_MARGIN_M, 0.0), min(last_m + LIMIT_MARGIN_M, lane.length_m)


def crews_of(setup: Setup) -> Ints:
    teams = [entrant.team for entrant in setup.entrants]
    return np.array([teams.index(team) if team else car for car, team in enumerate(teams)])
