"""Sets cars down in a race as if they had driven there: on their line, at a speed that is safe."""

import cmath
import math
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from ai.steering import DECISION_TICKS
from maps.road.route import Route
from physics.controls import TICKS_PER_S
from race.bots.roster import BotRoster
from race.lapchart.chart import Chart
from race.lapchart.combat import rested
from race.lapchart.spacing import ROOM_M, RoadSlot, on_route_m, spaced
from race.race import Race
from race.setup import Setup
from race.state import RaceState
from race.timing.timekeeper import Timekeeper
from rules.arrays import Floats
from rules.lapchart.tanks import chart_gal_per_gal, regauged

SETTLING = 0.93
"""A car starts at this share of the speed that it would have, since its wheels are straight."""
FOLLOWING_MPS2 = 4.0
"""No car starts so fast that it must brake harder than this for the one ahead."""


def with_cars(chart: Chart, setup: Setup, cars: list[int]) -> RaceState:
    """A race's state on the grid, with these of the chart's cars as they are now."""
    real, runners = RaceState.on_grid(chart.course, setup), chart.state.runners
    real.dice.thrown = max(real.dice.thrown, chart.state.dice.thrown)
    for seat, car in enumerate(cars):
        runner = runners[car]
        times = chart_gal_per_gal(setup.entrants[seat].car)
        real.damage.conditions[seat] = regauged(runner.condition, 1 / times)
        real.targeting.arsenals[seat] = rested(runner.arsenal)
        if car in chart.cars.ailing:
            real.damage.blame[seat] = runner.blame if setup is chart.setup else ("gunfire", None)
        if runner.choices.by_ai == (setup.entrants[seat].level is None):
            real.swapped.append(seat)
    real.unofficial = chart.state.started or bool(real.swapped)
    return real


def rolling(
    chart: Chart,
    setup: Setup,
    real: RaceState,
    wanted_m: Mapping[int, float],
    time_s: float,
    roster: BotRoster,
) -> Race:
    """The cars are as near as there is room to these running distances, given in race order."""
    course, timing = chart.course, real.timing
    real.tick = max(math.ceil(time_s * TICKS_PER_S / DECISION_TICKS), 1) * DECISION_TICKS
    real.wear.renewed_s[:] = real.tick / TICKS_PER_S
    race = Race(course, setup, real, roster)
    slots = spaced(race, wanted_m)
    _set_rolling(race, slots)
    lead_m = max(wanted_m.values())
    per_m = chart.clock.inch_s * chart.clock.lap_inches / course.road.length_m
    gates_m = Timekeeper(course, setup.laps, timing).gate_station_m(
        np.arange(timing.gates_passed.max())
    )
    timing.first_through_s[:] = (race.time_s - (lead_m - gates_m) * per_m).tolist()
    for car, slot in slots.items():
        timing.gap_s[car] = (lead_m - slot.station_m) * per_m
    real.targeting.free[:] = timing.gates_passed > course.gates.sectors[0]
    return race


def _set_rolling(race: Race, slots: Mapping[int, RoadSlot]) -> None:
    """The race's clock is already set."""
    course, state, lap_m = race.course, race.state, race.course.road.length_m
    timekeeper = Timekeeper(course, race.setup.laps, state.timing)
    speeds_mps = {car: _put(race, timekeeper, car, *slot) for car, slot in slots.items()}
    stations_m = {car: slot.station_m for car, slot in slots.items()}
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


def _put(race: Race, timekeeper: Timekeeper, car: int, station_m: float, lane: int) -> float:
    """The car's speed there, if the road were clear."""
    gates, timing, lap_m = race.course.gates, timekeeper.timing, timekeeper.lap_m
    lanes, speeds = race.ai_drivers.lanes_of(car)
    route, (lap, along_m) = lanes.route, divmod(station_m, lap_m)
    passed = int(lap) * len(gates.left) + int(np.searchsorted(gates.station_m, along_m, "right"))
    route_m = on_route_m(race.course, lanes, station_m)
    sample = int(route_m / route.step_m) % len(route)
    for _ in route.points:
        if timekeeper.across(lanes.points[lane, [sample]], np.array([passed])).imag[0] > 0:
            break
        sample = (sample - 1) % len(route)
    race.fleet.put(
        car, lanes.points.item(lane, sample), cmath.phase(lanes.directions[lane, sample])
    )
    race.ai_drivers.restart(car, lap * route.length_m + sample * route.step_m)
    race.state.driver_state.lane[car] = lane
    flying_mps = speeds.flying_mps[lane] * race.state.driver_state.pace[car] * SETTLING
    timing.station_m[car], timing.gates_passed[car] = station_m, max(passed, 0)
    timing.gate_time_s[car] = race.time_s
    marks_m = np.append(0.0, lanes.gate_station_m[list(gates.sectors)])
    sector_m = marks_m[np.searchsorted(gates.station_m[list(gates.sectors)], along_m, "right")]
    since_line_s: Floats = np.cumsum(route.step_m / flying_mps)
    here_s = float(np.interp(route_m, _along(route), since_line_s))
    timing.lap_began_s[car] = race.time_s - here_s if lap >= 0 else 0.0
    timing.sector_began_s[car] = timing.lap_began_s[car] + np.interp(
        sector_m, _along(route), since_line_s
    )
    return float(flying_mps[sample])


def _along(route: Route) -> Floats:
    return np.linspace(0, route.length_m, len(route), endpoint=False)
