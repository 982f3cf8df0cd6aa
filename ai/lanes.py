"""A route as a driver knows it: the line, lanes on each side of it, and the speed of each."""

from collections.abc import Sequence

import numpy as np

from ai.profile import speed_profiles
from maps.course import Course
from maps.racing_line import straightest_offsets
from maps.route import Route
from rules.arrays import Floats, Ints
from rules.cars.spec import CarSpec

TO_LEFT = np.array([0.0, 0.0, 0.27, 0.0, 0.54, 0.0, 0.85, 0.0])
TO_RIGHT = np.array([0.0, 0.0, 0.0, 0.27, 0.0, 0.54, 0.0, 0.85])
"""How far each lane is drawn from the line toward each edge. Lane 0 is the line itself."""
SAFE_LANE = 1
"""The line with room for error at the edges: the one that a person is shown."""
SAFE_MARGIN_SHARE = 0.12
SAFE_MARGIN_M = 2.5
EDGE_ROOM_M = 1.0
WIDEST_M = 20.0
_INSIDE_SHARE = 0.6
"""Of the line's radius: the furthest that a lane goes toward the centre of a corner."""


class Lanes:
    """Arrays are [lane, sample]; speeds and times are [design, lane, sample]."""

    def __init__(self, course: Course, route: Route, designs: Sequence[CarSpec]) -> None:
        self.route = route
        self.gate_station_m = _gate_stations(course, route)
        self.offset_m = _lane_offsets(route)
        self.points = route.points + route.directions * 1j * self.offset_m
        ahead = np.roll(self.points, -1, axis=1) - self.points
        behind = np.roll(ahead, 1, axis=1)
        length_m = (np.abs(ahead) + np.abs(behind)) / 2
        self.directions = np.exp(1j * np.angle(ahead + behind))
        self.curvature = _smoothed(np.angle(ahead * behind.conj()) / length_m, 1)
        surfaces = self._surfaces(course)
        profiles = [speed_profiles(car, self.curvature, length_m, surfaces) for car in designs]
        self.safe_mps = np.array([safe for safe, _ in profiles])
        self.flying_mps = np.array([flying for _, flying in profiles])
        seconds = length_m / self.flying_mps
        self.lost_s = np.cumsum(np.tile(seconds - seconds[:, :1], 2), axis=2)
        """Time lost to lane 0, summed over two laps so that a stretch never wraps round."""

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


def _lane_offsets(route: Route) -> Floats:
    inside = _INSIDE_SHARE / np.maximum(np.abs(route.curvature), 1e-9)
    rooms = []
    for room, turning in (
        (route.left_m, route.curvature < 0),
        (route.right_m, route.curvature > 0),
    ):
        room = np.clip(
            room - EDGE_ROOM_M, 0, np.where(turning, inside, WIDEST_M).clip(max=WIDEST_M)
        )
        least = np.min([np.roll(room, by) for by in (-1, 0, 1)], axis=0)
        rooms.append(_smoothed(least, 8))
    offsets: Floats = TO_RIGHT[:, None] * rooms[1] - TO_LEFT[:, None] * rooms[0]
    margin_m = np.minimum((route.left_m + route.right_m) * SAFE_MARGIN_SHARE, SAFE_MARGIN_M)
    offsets[SAFE_LANE] = straightest_offsets(route, margin_m)
    return offsets


def _smoothed(values: Floats, passes: int) -> Floats:
    for _ in range(passes):
        values = (np.roll(values, 1, axis=-1) + 2 * values + np.roll(values, -1, axis=-1)) / 4
    return values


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
