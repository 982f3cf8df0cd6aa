"""Where cars are grinding along walls or one another.

A race tells only of the start of a touch, so from then on it is followed by the cars' outlines.
"""

import cmath
from collections.abc import Iterator
from functools import cached_property

import numpy as np
import shapely

from maps.course import WALL_RADIUS_M, Course
from race.frames.frame import Frame
from rules.arrays import Flags, Points
from rules.events import Contact
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

TOUCHING_M = 0.25
"""Outlines this near are taken to touch."""
SLOWEST_MPS = 6.0
_HALF_M = complex(CAR_LENGTH_M, CAR_WIDTH_M) / 2
_CORNERS_M = np.array([_HALF_M, _HALF_M.conjugate(), -_HALF_M, -_HALF_M.conjugate()])


class Scrapes:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._touches: set[tuple[int, int | None]] = set()
        """A car, and the car that it touches or None for a wall."""

    def clear(self) -> None:
        self._touches.clear()

    def begin(self, contact: Contact) -> None:
        self._touches.add((contact.car, contact.other))

    def points(self, frame: Frame) -> Iterator[tuple[int, complex]]:
        """Each car that still scrapes, and where. The touches that have ended are forgotten."""
        for car, other in list(self._touches):
            moving = abs(frame.velocity.item(car)) > SLOWEST_MPS and not frame.cleared[car]
            if moving and (point := self._meeting(frame, car, other)) is not None:
                yield car, point
            else:
                self._touches.remove((car, other))

    def _meeting(self, frame: Frame, car: int, other: int | None) -> complex | None:
        corners = _corners(frame, car)
        if other is None:
            spots = shapely.points(corners.real, corners.imag)
            near = shapely.dwithin(self._walls, spots, WALL_RADIUS_M + TOUCHING_M)
        else:
            theirs = _corners(frame, other)
            near = np.append(_within(corners, frame, other), _within(theirs, frame, car))
            corners = np.append(corners, theirs)
        return complex(corners[near].mean()) if near.any() else None

    @cached_property
    def _walls(self) -> shapely.MultiLineString:
        lines = [np.column_stack((w.points.real, w.points.imag)) for w in self._course.walls]
        shapely.prepare(walls := shapely.MultiLineString(lines))
        return walls


def _corners(frame: Frame, car: int) -> Points:
    return np.asarray(frame.position[car] + _CORNERS_M * cmath.rect(1, frame.heading[car]))


def _within(points: Points, frame: Frame, car: int) -> Flags:
    own = (points - frame.position[car]) / cmath.rect(1, frame.heading[car])
    return np.asarray(
        (abs(own.real) < _HALF_M.real + TOUCHING_M) & (abs(own.imag) < _HALF_M.imag + TOUCHING_M)
    )
