"""A route as a driver knows it: the line, lanes on each side of it, and the speed of each."""

from collections.abc import Sequence

import numpy as np

from ai.corners import braking_corners
from ai.line import SOLVER_STEPS, Shape, quickest_line
from ai.profile import speed_profiles
from maps.course import MAX_CARS, Course
from maps.racing_line import straightest_offsets
from maps.remembering import remembered
from maps.route import Route
from rules.arrays import Floats, Ints
from rules.cars.spec import CarSpec

SIDE = np.array([0.0, 0.0, -0.25, 0.25, -0.58, 0.58, -0.85, 0.85])
"""Each lane is a quick line that leaves this share of the road free: to its right if
negative, else to its left. Lane 0 is the racing line itself."""
SAFE_LANE = 1
"""The straightest line with room for error at the edges: the one that a person is shown."""
SAFE_MARGIN_SHARE = 0.12
SAFE_MARGIN_M = 2.5
EDGE_ROOM_M = 1.0
WIDEST_M = 22.0
"""No lane lies further than this from the route."""
_REMEMBERED = 12


class Lanes:
    """Arrays are [lane, sample]; speeds and times are [design, lane, sample]."""

    def __init__(self, course: Course, route: Route, designs: Sequence[CarSpec]) -> None:
        self.route = route
        self._designs = len(designs)
        self.gate_station_m = _gate_stations(course, route)
        self.offset_m = _lane_offsets(route, course.painted)
        self.points = route.beside(self.offset_m)
        self._length_m, self.directions, self.curvature = Shape.of(self.points)
        self.surfaces = self._surfaces(course)
        tables = zip(*map(self._speeds, designs), strict=True)
        self.safe_mps, self.flying_mps, self.lost_s = (np.array(table) for table in tables)
        """Time lost to lane 0 is summed over two laps, so that a stretch never wraps round."""
        self.corners = braking_corners(self.flying_mps[:, 0].mean(axis=0), self.curvature[0], route)
        self._recent: dict[CarSpec, tuple[Floats, Floats, Floats]] = {}
        """When the road gets wetter, cars of one design all learn the same."""

    def learn(self, car: int, spec: CarSpec) -> int:
        """Work out a damaged car's speeds, and give its row: each car has one to spare."""
        if len(self.safe_mps) == self._designs:
            tables = self.safe_mps, self.flying_mps, self.lost_s
            self.safe_mps, self.flying_mps, self.lost_s = map(_with_spare_rows, tables)
        row = self._designs + car
        speeds = self._recent.pop(spec) if spec in self._recent else self._speeds(spec)
        self._recent[spec] = speeds
        if len(self._recent) > _REMEMBERED:
            del self._recent[next(iter(self._recent))]
        self.safe_mps[row], self.flying_mps[row], self.lost_s[row] = speeds
        return row

    def _speeds(self, car: CarSpec) -> tuple[Floats, Floats, Floats]:
        safe, flying = speed_profiles(car, self.curvature, self._length_m, self.surfaces)
        seconds = self._length_m / flying
        return safe, flying, np.cumsum(np.tile(seconds - seconds[:1], 2), axis=1)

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


def _with_spare_rows(table: Floats) -> Floats:
    grown = np.zeros((len(table) + MAX_CARS, *table.shape[1:]))
    grown[: len(table)] = table
    return grown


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
