"""The line that a car follows through the pits: from the road, past the boxes, and back."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from maps.course import Course
from maps.geometry.lap_samples import blurred, eased_down
from maps.road.route import Route
from maps.scenery.pits import THROUGH_M
from race.pits.boxes import Boxes
from rules.arrays import Floats, Points
from rules.units import CAR_WIDTH_M

STEP_M = 2.0
LEAD_IN_M = 40.0
LEAD_OUT_M = 20.0
"""So much of the road is part of the way, before the lane and after it."""
CROSSING_X = 2.5
"""The metres of road that it takes to move over by one."""
SMOOTHED_SAMPLES = 6


class LanePosition(NamedTuple):
    """Where a car is along and across the way, and how it moves."""

    station_m: float
    offset_m: float
    speed_mps: float
    heading: float
    """The angle from the lane's own heading, in radians, positive to the right."""


@dataclass(frozen=True, eq=False)
class PitLane:
    """Stations are along `route`, unless they are said to be along the road."""

    route: Route
    bends: Floats
    """The curvature of each sample."""
    side: int
    """Its side of the road: 1 right or -1 left."""
    edge_m: Floats
    """How far the road's edge is from each sample, counted away from the road."""
    road_from_m: float
    road_span_m: float
    """Where along the road it begins, and how much of the road it runs beside."""
    limit_from_m: float
    limit_to_m: float
    merge_m: float
    """From here a car on it is in the path of those on the road."""
    box_m: Floats
    box_offset_m: Floats
    """The offset of each car's box."""

    def nearest(self, station_m: float) -> int:
        """The sample, which beyond either end is that end's."""
        return min(max(round(station_m / self.route.step_m), 0), len(self.bends) - 1)

    def last_passed(self, station_m: float) -> int:
        return min(max(int(station_m / self.route.step_m), 0), len(self.bends) - 1)


def lay_way(course: Course, lane: Route, boxes: Boxes) -> PitLane:
    road = course.road
    stations_m, offsets_m = road.trace(lane.points)
    side = 1 if offsets_m.mean() > 0 else -1
    through = lane.beside(side * THROUGH_M)
    # A painted way may be very wide, so there the line comes over from the middle.
    over_m = abs(offsets_m[0]) * CROSSING_X * course.painted
    lead_in_m = np.arange(-LEAD_IN_M - over_m, -STEP_M, STEP_M)
    part = np.clip((lead_in_m - lead_in_m[0]) / over_m, 0, 1) if over_m else 1.0
    room = _clear_of_cliffs(road) if course.painted else road
    before = _along(room, through[0], stations_m[0], lead_in_m, part * part * (3 - 2 * part))
    after = _along(room, through[-1], stations_m[-1], np.arange(2 * STEP_M, LEAD_OUT_M, STEP_M))
    route = _smoothed(np.concatenate((before, through, after)))
    lines = lane.points[lane.index(np.array(boxes.limit_m))]
    limit_from_m, limit_to_m = locate(route, lines)[0].tolist()
    road_m, aside_m = road.trace(route.points, (stations_m[0] + lead_in_m[0]) % road.length_m)
    edge_m = (road.right_m if side > 0 else road.left_m)[road.index(road_m)]
    clear = (aside_m * side > edge_m + CAR_WIDTH_M).nonzero()[0]
    return PitLane(
        route,
        np.pad(route.curvature[1:-1], 1, mode="edge"),
        side,
        edge_m - aside_m * side,
        float(road_m[0]),
        float(road_m[-1] - road_m[0]),
        limit_from_m,
        limit_to_m,
        float(clear.max(initial=0)) * route.step_m,
        *locate(route, boxes.points),
    )


def locate(route: Route, points: Points) -> tuple[Floats, Floats]:
    """Stations and offsets. Beyond either end, the route is taken to run straight on."""
    nearest = np.abs(points[:, None] - route.points).argmin(axis=1)
    local = (points - route.points[nearest]) * route.directions[nearest].conj()
    return nearest * route.step_m + local.real, local.imag


def spots(way: PitLane, position: Points, velocity: Points, heading: Floats) -> list[LanePosition]:
    station_m, offset_m = locate(way.route, position)
    here = way.route.index(station_m)
    swept = way.bends[here] * (station_m - here * way.route.step_m).clip(-STEP_M, STEP_M)
    back = way.route.directions[here].conj() * np.exp(-1j * swept)
    columns = station_m, offset_m, (velocity * back).real, np.angle(np.exp(1j * heading) * back)
    return list(map(LanePosition, *(column.tolist() for column in columns)))


def _clear_of_cliffs(road: Route) -> Route:
    """A painted way's edges are walls, and ragged."""
    slope = road.step_m / CROSSING_X / 2
    room_m = eased_down(np.stack((road.left_m, road.right_m)), slope, slope) - CAR_WIDTH_M
    return Route(road.points, *np.maximum(room_m, CAR_WIDTH_M))


def _along(
    road: Route, point: complex, station_m: float, further_m: Floats, share: Floats | float = 1.0
) -> Points:
    """Points on the road that are a share as far across it as this one, where there is room."""
    offset_m = road.locate(np.array([point]), np.array([station_m]))[1][0]
    samples = road.index(station_m + further_m)
    room_m = CAR_WIDTH_M - road.left_m[samples], road.right_m[samples] - CAR_WIDTH_M
    across_m: Floats = np.clip(offset_m * share, *room_m)
    return road.points[samples] + road.directions[samples] * 1j * across_m


def _smoothed(points: Points) -> Route:
    room = np.zeros(len(points))
    even = Route.through(points, room, room, STEP_M, closed=False).points
    reach = SMOOTHED_SAMPLES
    padded = np.pad(even, reach, mode="reflect", reflect_type="odd")
    room = np.zeros(len(even))
    return Route.through(blurred(padded, reach)[reach:-reach], room, room, STEP_M, closed=False)
