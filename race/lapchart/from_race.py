"""From a race in real time to the chart. The cars run on to the line on paper, in its first lap."""

import math
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from statistics import fmean
from typing import TYPE_CHECKING

from msgspec.structs import replace

from race.frames.frame import PitPhase
from race.lapchart.chart import Chart
from race.lapchart.checks import read_state
from race.lapchart.combat import rested
from race.lapchart.crashes import pay_for, trouble
from race.lapchart.fuel_rounding import repaid_gal
from race.lapchart.planning import has_pits
from race.lapchart.state import ChartState, DrivenLapWork
from race.timing.timekeeper import Timekeeper
from rules import pits
from rules.damage.spares import COSTS_S
from rules.lapchart.tanks import chart_gal_per_gal, regauged, regauged_service
from rules.phrases import phrase
from rules.units import nearest
from rules.wear import WORN_OUT, shod, use_of

if TYPE_CHECKING:
    from race.race import Race


def to_chart(race: "Race", counts: Mapping[str, int] | None = None) -> Chart:
    """Turn a race into a chart at any moment. `counts` are the driven laps' events, by kind."""
    course, setup, kept = race.course, race.setup, race.state.charted
    for car in range(len(setup.entrants)):
        race.wear.settle(car, race.time_s)
    before = Chart(course, setup, read_state(course, setup, kept) if kept else None)
    state = deepcopy(before.state)
    state.counts = dict(Counter(state.counts) + Counter(counts))
    state.dice, state.replaced = replace(race.state.dice), race.state.wrecks.replaced.copy()
    state.incidents = deepcopy(race.state.incidents)
    state.verdict = race.results() if race.over else None
    _take_places(race, before, state)
    slow_laps = max(before.state.safety_laps - (state.lap - before.state.lap), 1)
    state.safety_laps = slow_laps if race.control.neutral else 0
    _take_cars(race, before, state)
    state.measured = _measure(race, before, state) or state.measured
    chart = Chart(course, setup, state)
    if state.lap > before.state.lap:
        _write_driven_lap(chart, before)
    for car in [] if chart.over else state.running():
        if wreck := race.state.wrecks.wrecks.get(car):
            chart.count(chart.cars.send_spare(wreck.retirement, COSTS_S))
        else:
            _finish_stop(race, chart, car)
            _finish_crash(race, chart, car)
    for car in state.running() if chart.over and not state.verdict else ():
        _finish_crash(race, chart, car)
    return chart


def _finish_crash(race: "Race", chart: Chart, car: int) -> None:
    """Leaving for the chart is no way out of a crash. After the flag, it comes off at once."""
    if total := trouble(race, car):
        runner, inches = chart.state.runners[car], pay_for(chart.cars, car, total)
        if chart.over:
            runner.inches -= inches
        else:
            runner.owed += inches


def _take_places(race: "Race", before: Chart, state: ChartState) -> None:
    """The leader's distance goes on from what the sheet had, and the rest keep their gaps."""
    timing, clock, was = race.state.timing, before.clock, before.state
    timekeeper, time_s = Timekeeper(race.course, race.setup.laps, timing), max(race.time_s, 0.0)
    laps, state.order = (timekeeper.distance_m() / timekeeper.lap_m).tolist(), timing.order.tolist()
    lead_laps = max(laps[state.order[0]], was.lap + was.driven)
    if timing.flag_out:
        lead_laps = race.setup.laps
    state.lap = min(int(lead_laps), race.setup.laps - (not timing.flag_out))
    state.driven = min(lead_laps - state.lap, 1.0)
    mark = was.runners[was.order[0]].inches + (lead_laps - was.lap - was.driven) * clock.lap_inches
    if race.time_s <= 0:
        return
    most = math.inf
    for car in state.order:
        runner, done_s = state.runners[car], timing.done_s.item(car)
        inches = mark - (lead_laps - laps[car]) * clock.lap_inches
        if timing.retired[car]:
            runner.laps_when_out = min(int(timekeeper.laps_done()[car]), state.lap)
        else:
            inches = most = min(inches + max(time_s - done_s, 0) / clock.inch_s, most)
        runner.inches, runner.owed = nearest(inches), 0
    state.set_clock(time_s, mark, clock.inch_s)


def _take_cars(race: "Race", before: Chart, state: ChartState) -> None:
    real, laps = race.state, _laps_driven(before, state)
    for car, runner in enumerate(state.runners):
        times = chart_gal_per_gal(race.setup.entrants[car].car)
        now, stops = regauged(real.damage.conditions[car], times), real.pits.stops.item(car)
        if real.charted and stops == runner.pit_stops:
            now.fuel_gal = repaid_gal(before, car, now.fuel_gal, laps)
        burnt_gal = max(runner.condition.fuel_gal - now.fuel_gal, 0.0)
        if stops > runner.pit_stops or not before.state.started:
            burnt_gal = laps * before.cars.lap_use(car, now.compound, 0.0).fuel_gal
        runner.fuel_used_gal += burnt_gal
        runner.condition, runner.arsenal = now, rested(real.targeting.arsenals[car])
        runner.pit_stops, runner.fines = stops, real.control.fines.item(car)
        runner.penalty_s = real.control.penalty_s.item(car)
        best_s = real.timing.best_s.item(car, -1)
        runner.best_lap_s = None if math.isnan(best_s) else best_s
        runner.out = real.wrecks.wrecks[car].retirement if real.timing.retired[car] else None
        runner.blame = real.damage.blame.get(car, runner.blame)
        call = real.pits.calls.get(car)
        runner.choices.service = (
            regauged_service(call.service, times) if call and call.asked else None
        )
        runner.choices.by_ai = car not in race.seats


def _laps_driven(before: Chart, state: ChartState) -> float:
    return state.lap + state.driven - before.state.lap - before.state.driven


def _measure(race: "Race", before: Chart, state: ChartState) -> DrivenLapWork | None:
    """The average over the cars that have driven a lap or more on the same tyres and brakes."""
    wear, lap_inches = race.setup.rules.wear, before.clock.lap_inches
    wetness, works = before.sky.wetness_at((before.time_s + race.time_s) / 2), []
    for car, entrant in enumerate(race.setup.entrants):
        then, now = before.state.runners[car], state.runners[car]
        laps, worn = (now.inches - then.inches) / lap_inches, now.condition
        spent = max(worn.tyre_wear, worn.brake_wear) >= WORN_OUT
        if wear and laps >= 1 and now.pit_stops == then.pit_stops and not (now.out or spent):
            unit = use_of(shod(entrant.car, worn.compound), 0, race.setup.tyre_x, 1, wetness)
            unit = unit.times(wear * laps)
            tyres = max(worn.tyre_wear - then.condition.tyre_wear, 0) / unit.tyre_percent
            brakes = max(worn.brake_wear - then.condition.brake_wear, 0) / unit.brake_percent
            works.append((tyres, brakes))
    return DrivenLapWork(*map(fmean, zip(*works, strict=True))) if works else None


def _write_driven_lap(chart: Chart, before: Chart) -> None:
    """One row stands for all the laps that were driven."""
    cars = {car for car, runner in enumerate(before.state.runners) if not runner.out}
    for car in cars:
        out = chart.state.runners[car].out
        retired = [phrase("sheet.out", out.reason)] if out else []
        chart.state.runners[car].notes = [phrase("sheet.driven"), *retired]
    chart.write_rows(cars)


def _finish_stop(race: "Race", chart: Chart, car: int) -> None:
    """A car in the pits, or with too little fuel to wait for the chart's line, is served now."""
    runner, visit = chart.state.runners[car], race.state.pits.visits.get(car)
    lane, times = _lane_left(race, chart, car), chart_gal_per_gal(race.setup.entrants[car].car)
    if visit and visit.job:
        job = regauged_service(visit.job, times)
        pits.serve(job, chart.cars.designs[car], runner.condition, runner.arsenal)
        left_s = max(visit.began_s + visit.seconds - race.time_s, 0.0)
        runner.owed = lane + chart.clock.pit_loss(left_s) - chart.clock.pit_loss(0)
        runner.choices.service = None
        chart.cars.changed(car)
        return
    lap, called = chart.next_lap(), race.pits.called(car)
    arriving = bool(visit and not visit.done and called)
    short = has_pits(chart.course) and runner.condition.fuel_gal <= lap.lap_use(car).fuel_gal
    if arriving or short:
        outlook = lap.outlook(car, 0.0)._replace(laps_left=chart.setup.laps - chart.state.lap)
        crew = chart.cars.strategist(car)
        service = regauged_service(called, times) if called else crew.service(outlook)
        stop, runner.owed = chart.cars.pit_stop(car, service, race.time_s)
        runner.owed -= chart.clock.pit_loss(0) - lane if arriving else 0
        runner.choices.service = None
        chart.count([stop])
    else:
        runner.owed += lane


def _lane_left(race: "Race", chart: Chart, car: int) -> int:
    """The part of the pit lane's inches that a car has yet to lose."""
    way, lap_m = race.pits.way, race.course.road.length_m
    if way is None or car not in race.state.pits.visits:
        return 0
    if race.state.pits.phase[car] < PitPhase.LANE_IN:
        return chart.clock.pit_loss(0)
    middle_m = way.road_from_m + way.road_span_m / 2
    past_m = math.remainder(race.state.timing.station_m.item(car) - middle_m, lap_m)
    along_m = (past_m / way.road_span_m + 0.5) * way.route.length_m
    share = (way.limit_to_m - along_m) / (way.limit_to_m - way.limit_from_m)
    return nearest(chart.clock.pit_loss(0) * min(max(share, 0), 1))
