"""A route as a driver knows it: the line, lanes on each side of it, and the speed of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ai.corners import braking_corners
from ai.push_plan import PushCues, Stretch, cues_for, plan_push
from ai.quickest_line import SOLVER_STEPS, LineShape, quickest_line
from ai.speed_profile import SpeedProfile
from maps.course import MAX_CARS, Course
from maps.course_cache import remembered
from maps.road.racing_line import straightest_offsets
from maps.road.route import Route
from rules.arrays import Floats, Ints
from rules.cars.spec import CarSpec

SIDE = np.array([0.0, 0.0, -0.25, 0.25, -0.58, 0.58, -0.85, 0.85])
"""Each lane is a quick line that leaves this share of the road free: to its right if
negative, else to its left. Lane 0 is the racing line itself."""
SAFE_LANE = 1
"""The straightest line with room for error at the edges: the one that a person is shown."""
FILES = (4, 5)
"""These two never meet, so cars in them can take a corner side by side."""
SAFE_MARGIN_SHARE = 0.16
SAFE_MARGIN_M = 3.0
EDGE_ROOM_M = 1.0
WIDEST_M = 22.0
"""No lane lies further than this from the route."""
_REMEMBERED = 20


class LaneSpeeds(NamedTuple):
    """One car's speeds on some lanes. Arrays are [lane, sample]."""

    safe_mps: Floats
    flying_mps: Floats
    lost_s: Floats
    """Time lost to lane 0, summed over two laps so that a stretch never wraps round."""
    pushed_mps: Floats
    """What is safe for a driver who uses Push at the `cues`."""
    cues: PushCues


class Lanes:
    """Arrays are [lane, sample]."""

    def __init__(
        self, course: Course, route: Route, designs: Sequence[CarSpec], *, push: bool = False
    ) -> None:
        """With `push`, each design has a plan for its gauge."""
        self.route, self._push = route, push
        self.gate_station_m = _gate_stations(course, route)
        self.offset_m = _lane_offsets(route, course.painted)
        self.points = route.beside(self.offset_m)
        self._length_m, self.directions, self.curvature = LineShape.of(self.points)
        self.surfaces = self._surfaces(course)
        flying_mps = np.mean([self.speeds(car, car).flying_mps[0] for car in designs], axis=0)
        self.corners = braking_corners(flying_mps, self.curvature[0], route)

    @remembered(_REMEMBERED)
    def speeds(self, car: CarSpec, built: CarSpec) -> LaneSpeeds:
        """The speeds of a car that damage, wear or rain has made `car`. Its plan for Push stays."""
        profile = SpeedProfile(car, self.curvature, self._length_m, self.surfaces)
        cues = cues_for(self._plan(built), profile)
        safe_mps, flying_mps = profile.safe_mps, profile.flying_mps
        seconds = self._length_m / flying_mps
        lost_s = np.cumsum(np.tile(seconds - seconds[:1], 2), axis=1)
        pushed_mps = profile.pushed_safe_mps(cues.pushed) if self._push else safe_mps
        return LaneSpeeds(safe_mps, flying_mps, lost_s, pushed_mps, cues)

    @remembered(MAX_CARS)
    def _plan(self, built: CarSpec) -> list[Stretch]:
        if not self._push:
            return []
        return plan_push(
            SpeedProfile(built, self.curvature[:1], self._length_m[:1], self.surfaces[:1])
        )

    def _surfaces(self, course: Course) -> Ints:
        road, route = course.road, self.route
        near_m = np.interp(
            np.arange(len(route)) * route.step_m,
            np.append(self.gate_station_m, route.length_m),
            np.append(course.gates.station_m, road.length_m),
        )
        return np.array(
            [course.ground.surface_at(lane, *road.locate(lane, near_m)) for lane in self.points],
            np.intp,
        )


@remembered()
def _lane_offsets(route: Route, painted: bool) -> Floats:
    """They are kept, since a restart or a rewind builds another race on the same routes."""
    left, right = np.minimum(route.left_m, WIDEST_M), np.minimum(route.right_m, WIDEST_M)
    span = np.maximum(left + right - 2 * EDGE_ROOM_M, 0.0)
    safe_m = np.minimum((left + right) * SAFE_MARGIN_SHARE, SAFE_MARGIN_M)
    safe = straightest_offsets(route, safe_m - left, right - safe_m, SOLVER_STEPS)
    line, prices = quickest_line(route, painted=painted)
    side = SIDE[SAFE_LANE + 1 :, None]
    low = EDGE_ROOM_M - left + span * np.maximum(side, 0)
    high = right - EDGE_ROOM_M + span * np.minimum(side, 0)
    others = straightest_offsets(route, low, high, SOLVER_STEPS, prices)
    return np.vstack((line, safe, others))


def _gate_stations(course: Course, route: Route) -> Floats:
    """Where the route first lies past each gate."""
    gates = course.gates
    samples = [0]
    for left, right in zip(gates.left[1:], gates.right[1:], strict=True):
        rest = (route.points[samples[-1] :] - left) / (right - left)
        between = np.abs(rest.real - 0.5) <= 0.5
        crossings = ((rest.imag[:-1] > 0) & (rest.imag[1:] <= 0) & between[1:]).nonzero()[0]
        samples.append(samples[-1] + (crossings[0] + 1 if len(crossings) else 0))
    stations: Floats = np.array(samples) * route.step_m
    return stations
