"""Finds room on the road for cars that the chart has closer together than their own length."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ai.lanes import Lanes
from maps.course import Course
from race.race import Race
from rules.arrays import Points

ROOM_M = 11.0
"""The room from one car's centre to the next, unless they are abreast."""
ABREAST_M = 3.6
"""The room from one car's path to another's, for as far as `CLEAR_M`."""
CLEAR_M = np.linspace(0, 60, 7)
STAGGER_M = 3.0
"""Each car is at least this far behind the one that it follows in the order."""
STEP_M = 1.0


class RoadSlot(NamedTuple):
    station_m: float
    """A running distance."""
    lane: int


def spaced(race: Race, wanted_m: Mapping[int, float]) -> dict[int, RoadSlot]:
    """The distances are in race order. A car moves over if it can, and else back.

    A person takes over with no warning of who is near, so theirs is on the line and by itself.
    """
    lap_m = race.course.road.length_m
    room_m = min(ROOM_M, lap_m / (2 * len(wanted_m) + 1))
    slots: dict[int, RoadSlot] = {}
    at_m = math.inf
    for car, its_m in wanted_m.items():
        at_m = min(its_m, at_m - min(STAGGER_M, room_m))
        while True:
            near = {
                other: slot.lane
                for other, slot in slots.items()
                if abs(math.remainder(at_m - slot.station_m, lap_m)) < room_m
            }
            if (lane := _free_lane(race, car, at_m, near)) is not None:
                break
            at_m -= STEP_M
        slots[car] = RoadSlot(at_m, lane)
    return slots


def on_route_m(course: Course, lanes: Lanes, station_m: float) -> float:
    """The same place, measured along the route that these lanes follow."""
    lap_m = course.road.length_m
    road_m = np.append(course.gates.station_m, lap_m)
    route_m = np.append(lanes.gate_station_m, lanes.route.length_m)
    return float(np.interp(station_m % lap_m, road_m, route_m))


def _free_lane(race: Race, car: int, at_m: float, near: Mapping[int, int]) -> int | None:
    """`near` has the lane of each car that it would be beside."""
    if not near:
        return 0
    if not set(race.seats).isdisjoint((car, *near)):
        return None
    own = _paths(race, car, at_m)
    apart_m = [np.abs(own - _paths(race, n, at_m)[lane]).min(axis=1) for n, lane in near.items()]
    return next(iter((np.min(apart_m, axis=0) >= ABREAST_M).nonzero()[0].tolist()), None)


def _paths(race: Race, car: int, at_m: float) -> Points:
    """The path of each of a car's lanes, from `at_m` on."""
    lanes, _ = race.ai_drivers.lanes_of(car)
    ahead_m = on_route_m(race.course, lanes, at_m) + CLEAR_M
    return lanes.points[:, (ahead_m / lanes.route.step_m).astype(int) % len(lanes.route)]
