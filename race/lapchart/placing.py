"""Sets cars down in a race as if they had driven there: on their line, at a speed that is safe."""

import cmath
import math
from collections.abc import Mapping
from copy import deepcopy
from itertools import pairwise

import numpy as np

from ai.steering import DECISION_TICKS
from maps.route import Route
from physics.controls import TICKS_PER_S
from race.bots.roster import Roster
from race.lapchart.chart import Chart
from race.lapchart.combat import rested
from race.race import Race
from race.setup import Setup
from race.state import RaceState
from race.timing import Timekeeper
from rules.arrays import Floats

ROOM_M = 11.0
"""From one car's centre to the next. Cars that are closer on the chart are moved back to this."""
SETTLING = 0.93
"""A car starts at this share of the speed that it would have, since its wheels are straight."""
FOLLOWING_MPS2 = 4.0
"""No car starts so fast that it must brake harder than this for the one ahead."""


def spaced(wanted_m: Mapping[int, float], lap_m: float) -> dict[int, float]:
    """Running distances, given in race order, with room round each car, whatever lap it is on."""
    room_m = min(ROOM_M, lap_m / (2 * len(wanted_m) + 1))
    placed: dict[int, float] = {}
    last_m = math.inf
    for car, at_m in wanted_m.items():
        at_m = min(at_m, last_m - room_m)
        while any(
            abs(math.remainder(at_m - other_m, lap_m)) < room_m for other_m in placed.values()
        ):
            at_m -= 0.5
        placed[car] = last_m = at_m
    return placed


def with_cars(chart: Chart, setup: Setup, cars: list[int]) -> RaceState:
    """On the grid, with these of the chart's cars as they are now."""
    real, runners = RaceState.on_grid(chart.course, setup), chart.state.runners
    real.unofficial = bool(chart.state.lap or chart.state.driven)
    real.dice.thrown = max(real.dice.thrown, chart.state.dice.thrown)
    for seat, car in enumerate(cars):
        runner = runners[car]
        real.harm.conditions[seat] = deepcopy(runner.condition)
        real.sights.arsenals[seat] = rested(runner.arsenal)
        if car in chart.cars.ailing:
            real.harm.blame[seat] = runner.blame if setup is chart.setup else ("gunfire", None)
        if runner.choices.by_ai == (setup.entrants[seat].level is None):
            real.swapped.append(seat)
    return real


def rolling(
    chart: Chart,
    setup: Setup,
    real: RaceState,
    stations_m: dict[int, float],
    time_s: float,
    roster: Roster,
) -> Race:
    course, timing = chart.course, real.timing
    real.tick = max(math.ceil(time_s * TICKS_PER_S / DECISION_TICKS), 1) * DECISION_TICKS
    real.wear.renewed_s[:] = real.tick / TICKS_PER_S
    race = Race(course, setup, real, roster)
    _set_rolling(race, stations_m)
    lead_m = max(stations_m.values())
    per_m = chart.clock.inch_s * chart.clock.lap_inches / course.road.length_m
    gates_m = Timekeeper(course, setup.laps, timing).gate_station_m(
        np.arange(timing.gates_passed.max())
    )
    timing.first_through_s[:] = (race.time_s - (lead_m - gates_m) * per_m).tolist()
    for car, at_m in stations_m.items():
        timing.gap_s[car] = (lead_m - at_m) * per_m
    real.sights.free[:] = timing.gates_passed > course.gates.sectors[0]
    return race


def _set_rolling(race: Race, stations_m: Mapping[int, float]) -> None:
    """The stations are running distances, in race order. The race's clock is already set."""
    course, state, lap_m = race.course, race.state, race.course.road.length_m
    keeper = Timekeeper(course, race.setup.laps, state.timing)
    speeds_mps = {car: _put(race, keeper, car, at_m) for car, at_m in stations_m.items()}
    round_the_lap = sorted(stations_m, key=lambda car: -(stations_m[car] % lap_m)) * 2
    for ahead, car in pairwise(round_the_lap):
        spare_m = max((stations_m[ahead] - stations_m[car]) % lap_m - ROOM_M, 0.0)
        safe_mps = math.sqrt(speeds_mps[ahead] ** 2 + 2 * FOLLOWING_MPS2 * spare_m)
        speeds_mps[car] = min(speeds_mps[car], safe_mps)
    bodies, timing = state.fleet.bodies, state.timing
    for car, speed_mps in speeds_mps.items():
        bodies.velocity[car] = cmath.rect(speed_mps, bodies.heading[car])
        state.wear.speed_mps[car] = speed_mps
    timing.station_m, timing.offset_m = course.road.locate(bodies.position, timing.station_m)
    timing.checked_at = bodies.position.copy()
    surface = course.ground.surface_at(bodies.position, timing.station_m, timing.offset_m)
    race.fleet.stand_on(surface, course.decks[course.road.index(timing.station_m)], race.time_s)


def _put(race: Race, keeper: Timekeeper, car: int, station_m: float) -> float:
    """The car's speed there, if the road were clear."""
    gates, timing, lap_m = race.course.gates, keeper.timing, keeper.lap_m
    lanes, row = race.pilots.lanes_of(car)
    route, (lap, along_m) = lanes.route, divmod(station_m, lap_m)
    passed = int(lap) * len(gates.left) + int(np.searchsorted(gates.station_m, along_m, "right"))
    ends_m = np.append(gates.station_m, lap_m), np.append(lanes.gate_station_m, route.length_m)
    sample = int(np.interp(along_m, *ends_m) / route.step_m) % len(route)
    for _ in route.points:
        if keeper.across(route.points[[sample]], np.array([passed])).imag[0] > 0:
            break
        sample = (sample - 1) % len(route)
    race.fleet.put(car, complex(route.points[sample]), cmath.phase(route.directions[sample]))
    race.pilots.restart(car, sample * route.step_m)
    flying_mps = lanes.flying_mps[row, 0] * race.state.minds.pace[car] * SETTLING
    timing.station_m[car], timing.gates_passed[car] = station_m, max(passed, 0)
    timing.gate_time_s[car] = race.time_s
    marks_m = np.append(0.0, lanes.gate_station_m[list(gates.sectors)])
    sector_m = marks_m[np.searchsorted(gates.station_m[list(gates.sectors)], along_m, "right")]
    since_line_s: Floats = np.cumsum(route.step_m / flying_mps)
    here_s = float(np.interp(np.interp(along_m, *ends_m), _along(route), since_line_s))
    timing.lap_began_s[car] = race.time_s - here_s if lap >= 0 else 0.0
    timing.sector_began_s[car] = timing.lap_began_s[car] + np.interp(
        sector_m, _along(route), since_line_s
    )
    return float(flying_mps[sample])


def _along(route: Route) -> Floats:
    return np.linspace(0, route.length_m, len(route), endpoint=False)
