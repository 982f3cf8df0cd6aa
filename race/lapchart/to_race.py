"""From the chart to a race in real time, with the whole field."""

import math
from copy import deepcopy

import msgspec
import numpy as np

from race.bots.roster import NO_BOTS, BotRoster
from race.damage.visible import why_out
from race.damage.wrecks import Wreck
from race.frames.frame import Out
from race.lapchart.chart import Chart
from race.lapchart.fuel_rounding import lent_gal
from race.lapchart.placing import rolling, with_cars
from race.race import Race
from race.state import RaceState
from rules.damage.effects import ability
from rules.lapchart.tanks import chart_gal_per_gal, regauged_service

FIRED_AGO_S = (0.5, 1.0, 1.5, 2.0)
"""The crews start as if they had just fired, in turn, so that the race opens with no volley."""


def to_race(chart: Chart, roster: BotRoster = NO_BOTS) -> Race:
    """The chart is left as it is. It raises ValueError if the race is over or a fight waits."""
    if chart.over or chart.fight:
        raise ValueError("the race is over" if chart.over else "a fight is waiting")
    course, setup, state, clock = chart.course, chart.setup, chart.state, chart.clock
    real = with_cars(chart, setup, list(range(len(setup.entrants))))
    real.charted, real.wrecks.replaced = msgspec.msgpack.encode(state), state.replaced.copy()
    real.incidents = deepcopy(state.incidents)
    for car, runner in enumerate(state.runners):
        real.pits.stops[car], real.control.fines[car] = runner.pit_stops, runner.fines
        real.control.penalty_s[car] = runner.penalty_s
    if not state.started:
        return Race(course, setup, real, roster)
    lap_m, runners = course.road.length_m, state.runners
    left = {car: runners[car].inches - runners[car].owed for car in state.running()}
    lead, at_m = max(runners[car].inches for car in left), (state.lap + state.driven) * lap_m
    wanted_m = {
        car: max(at_m - (lead - left[car]) * lap_m / clock.lap_inches, course.grid.station_m.min())
        for car in sorted(left, key=lambda car: -left[car])
    }
    for car, runner in enumerate(runners):
        real.timing.best_s[car, -1] = runner.best_lap_s or math.nan
        if runner.out:
            _park(chart, real, car)
        else:
            real.damage.conditions[car].fuel_gal += lent_gal(chart, car)
    real.timing.order = np.array([*wanted_m, *(c for c in state.order if runners[c].out)], np.intp)
    race = rolling(chart, setup, real, wanted_m, chart.time_s, roster)
    for car in wanted_m:
        acted_s = real.targeting.arsenals[car].acted_s
        acted_s[:] = [race.time_s - FIRED_AGO_S[car % len(FIRED_AGO_S)]] * len(acted_s)
        if service := runners[car].choices.service:
            times = chart_gal_per_gal(setup.entrants[car].car)
            race.pits.call(car, regauged_service(service, 1 / times))
    if state.safety_laps:
        race.control.call_out()
    return race


def _park(chart: Chart, real: RaceState, car: int) -> None:
    """A car that is out has been cleared away."""
    runner, timing, course = chart.state.runners[car], real.timing, chart.course
    assert runner.out
    real.wrecks.wrecks[car] = Wreck(runner.out, False, runner.out.time_s)
    wrecked = ability(runner.condition, chart.setup.rules).out
    real.wrecks.out[car] = why_out(runner.condition) if wrecked else Out.STRANDED
    real.wrecks.cleared[car] = real.fleet.ghost[car] = timing.retired[car] = True
    timing.done_s[car] = runner.out.time_s
    timing.reached_m[car] = runner.laps_when_out * course.road.length_m
    timing.gates_passed[car] = runner.laps_when_out * len(course.gates.left) + 1
