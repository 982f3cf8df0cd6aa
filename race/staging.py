"""Sets cars down part of the way round, for a lesson or an event. From there they race as ever."""

import dataclasses
from typing import NamedTuple

import numpy as np

from ai.lanes import SAFE_LANE, Lanes
from maps.course import Course, Grid
from maps.course_cache import remembered
from physics.controls import TICKS_PER_S
from race.race import Race
from race.setup import Setup
from race.state import RaceState
from rules.arrays import Floats, Ints, Points
from rules.cars.spec import CarSpec

BEGINS_S = 1
"""A staged race begins at this time on its clock, when the start lights have gone."""
NEAR_A_GATE_M = 8.0
RUN_UP_M = 300.0
"""A flying start begins this far before the line, or half a lap if that is less."""


class _Place(NamedTuple):
    point: complex
    direction: complex
    safe_mps: float
    route_m: float
    """The running distance along the car's own route."""


def staged_state(course: Course, setup: Setup, station_m: Floats, pace: float = 0.0) -> RaceState:
    """Each car is on its line at its station, with this share of the speed that is safe there."""
    places = [_place(course, e.car, m) for e, m in zip(setup.entrants, station_m, strict=True)]
    points, ways, speeds_mps, route_m = map(np.array, zip(*places, strict=True))
    grid = Grid(points, np.angle(ways), station_m)
    state = RaceState.on_grid(dataclasses.replace(course, grid=grid), setup)
    state.tick, timing, drivers = BEGINS_S * TICKS_PER_S, state.timing, state.driver_state
    state.fleet.bodies.velocity[:] = ways * speeds_mps * pace
    drivers.station_m[:] = drivers.furthest_m[:] = route_m
    timing.gates_passed[:] = _gates_passed(course, station_m, points)
    timing.first_through_s = [0.0] * int(timing.gates_passed.max())
    timing.lap_began_s[:] = timing.sector_began_s[:] = BEGINS_S
    return state


def flying_start(course: Course, setup: Setup, pace: float) -> RaceState:
    """A lone car runs up to the line. Its race is to be watched by `time_from_the_line`."""
    run_up_m = min(RUN_UP_M, course.road.length_m / 2)
    return staged_state(course, setup, np.array([-run_up_m]), pace)


def time_from_the_line(race: Race) -> None:
    """The run-up is no part of the first lap."""
    timing = race.state.timing
    if timing.lap_began_s.item(0) == BEGINS_S and timing.first_through_s:
        timing.lap_began_s[0] = timing.sector_began_s[0] = timing.first_through_s[0]


def _gates_passed(course: Course, station_m: Floats, points: Points) -> Ints:
    """Right by a gate, the station cannot say which side of it a car is."""
    gates, lap_m, count = course.gates, course.road.length_m, len(course.gates.left)
    laps, along_m = np.divmod(station_m - NEAR_A_GATE_M, lap_m)
    further, gate = np.divmod(np.searchsorted(gates.station_m, along_m), count)
    near = gates.station_m[gate] + further * lap_m - along_m < 2 * NEAR_A_GATE_M
    beyond = ((points - gates.left[gate]) / (gates.right - gates.left)[gate]).imag <= 0
    passed: Ints = np.maximum((laps + further) * count + gate + (near & beyond), 0).astype(np.intp)
    return passed


def _place(course: Course, car: CarSpec, station_m: float) -> _Place:
    lanes, (laps, along_m) = _lanes(course, car), divmod(station_m, course.road.length_m)
    route, gates_m = lanes.route, np.append(course.gates.station_m, course.road.length_m)
    route_m = np.interp([along_m], gates_m, np.append(lanes.gate_station_m, route.length_m))
    here = SAFE_LANE, route.index(route_m)[0]
    safe_mps, running_m = lanes.speeds(car, car).flying_mps[here], laps * route.length_m + route_m
    return _Place(lanes.points[here], lanes.directions[here], safe_mps, running_m.item())


@remembered(16)
def _lanes(course: Course, car: CarSpec) -> Lanes:
    return Lanes(course, course.ground.route_for(car), [car])
