"""From the chart to a race in real time: the whole field, or the two cars of a fight."""

import math
from copy import deepcopy

import msgspec
import numpy as np
from msgspec.structs import replace

from ai.steering import DECISION_TICKS
from physics.controls import TICKS_PER_S
from race.bots.roster import NO_BOTS, Roster
from race.estimate import at_wear, estimate
from race.frame import Out
from race.lapchart.chart import Chart
from race.lapchart.combat import rested
from race.lapchart.leaving import to_chart as to_chart
from race.lapchart.placing import set_rolling, spaced
from race.lapchart.state import Fight
from race.race import Race
from race.scars import why_out
from race.setup import Setup
from race.state import RaceState
from race.timing import Timekeeper
from race.wrecks import Wreck
from rules.damage.effects import ability
from rules.events import Event
from rules.lapchart.fights import FIGHTS
from rules.units import INCH_M

FUEL_MARGIN_LAPS = 0.3
"""Beyond the lap: a car may start just past the pit entry."""
FIRED_AGO_S = (0.5, 1.0, 1.5, 2.0)
"""The crews start as if they had just fired, in turn, so that the race opens with no volley."""
SHORTEST_FIGHT_SHARE = 0.5
"""On a short sector the gap is at most this share of it."""


def to_race(chart: Chart, fight: Fight | None = None, roster: Roster = NO_BOTS) -> Race:
    """The chart is left as it is. With a `fight`, the race has its two cars, the one ahead first.

    It raises ValueError if the race is over, or if a fight waits and is not the one given.
    """
    if chart.over or fight != chart.fight:
        raise ValueError("the race is over" if chart.over else "a fight is waiting")
    return _whole_field(chart, roster) if fight is None else _duel(chart, fight, roster)


def fight_winner(chart: Chart, race: Race) -> int | None:
    """The chart's car that has won, once either is out or has ended the sector."""
    fight, timing = chart.waiting(), race.state.timing
    gates = race.course.gates
    last_gate = (chart.state.lap - 1) * len(gates.left) + gates.sectors[fight.sector]
    if timing.retired.any():
        return fight.cars[int(timing.retired.argmin())]
    first = int(np.lexsort((timing.gate_time_s, -timing.gates_passed))[0])
    return fight.cars[first] if timing.gates_passed[first] > last_gate else None


def fight_line_m(chart: Chart) -> float:
    """The distance from the start of the race at which the fight that waits ends."""
    gates, lap_m = chart.course.gates, chart.course.road.length_m
    return (chart.state.lap - 1) * lap_m + gates.station_m.item(
        gates.sectors[chart.waiting().sector]
    )


def end_fight(chart: Chart, race: Race) -> list[Event]:
    """Its winner and its damage go to the chart. If it was left early, the car ahead wins."""
    fight, real, winner = chart.waiting(), race.state, fight_winner(chart, race)
    events: list[Event] = []
    for seat, car in enumerate(fight.cars):
        runner = chart.state.runners[car]
        runner.condition = deepcopy(real.harm.conditions[seat])
        runner.arsenal = rested(real.sights.arsenals[seat])
        chart.cars.changed(car)
        if seat in real.harm.blame:
            runner.blame = real.harm.blame[seat][0], fight.rival_of(car)
        if wreck := real.wrecks.wrecks.get(seat):
            by = None if wreck.retirement.by is None else fight.cars[wreck.retirement.by]
            events += chart.cars.retire(replace(wreck.retirement, car=car, by=by))
    chart.state.dice = replace(real.dice)
    winner = fight.cars[real.timing.order[0]] if winner is None else winner
    return chart.end_fight([*events, chart.fights.award(fight, winner, driven=True)])


def _whole_field(chart: Chart, roster: Roster) -> Race:
    course, setup, state, clock = chart.course, chart.setup, chart.state, chart.clock
    started = bool(state.lap or state.driven)
    real = _with_cars(chart, setup, list(range(len(setup.entrants))))
    real.charted = msgspec.msgpack.encode(state)
    if not started:
        return Race(course, setup, real, roster)
    lap_m, runners = course.road.length_m, state.runners
    left = {car: runners[car].inches - runners[car].owed for car in state.running()}
    lead, at_m = max(left.values()), (state.lap + state.driven) * lap_m
    wanted_m = {
        car: max(at_m - (lead - left[car]) * lap_m / clock.lap_inches, course.grid.station_m.min())
        for car in sorted(left, key=lambda car: -left[car])
    }
    for car, runner in enumerate(runners):
        real.pits.stops[car], real.control.fines[car] = runner.pit_stops, runner.fines
        real.control.penalty_s[car] = runner.penalty_s
        real.timing.best_s[car, -1] = runner.best_lap_s or math.nan
        if runner.out:
            _park(chart, real, car)
        else:
            _fuel_to_reach_the_box(chart, real, car)
    real.timing.order = np.array([*wanted_m, *(c for c in state.order if runners[c].out)], np.intp)
    race = _rolling(chart, setup, real, spaced(wanted_m, lap_m), chart.time_s, roster)
    for car in wanted_m:
        acted_s = real.sights.arsenals[car].acted_s
        acted_s[:] = [race.time_s - FIRED_AGO_S[car % len(FIRED_AGO_S)]] * len(acted_s)
        if service := runners[car].choices.service:
            race.pits.call(car, service)
    if state.safety_laps:
        race.control.call_out()
    return race


def _duel(chart: Chart, fight: Fight, roster: Roster) -> Race:
    """The lap's fuel and wear are on the sheet already, so the fight takes none."""
    course, whole = chart.course, chart.setup
    entrants, rules = tuple(whole.entrants[car] for car in fight.cars), replace(whole.rules, wear=0)
    setup = replace(whole, entrants=entrants, rules=rules, grand_prix=False)
    real = _with_cars(chart, setup, list(fight.cars))
    real.pits.weigh_m[:] = whole.laps * course.road.length_m
    from_m, to_m = course.gates.station_m[[0, *course.gates.sectors]][fight.sector :][:2]
    at_m = (chart.state.lap - 1) * course.road.length_m + from_m
    gap_m = min(FIGHTS.within * INCH_M, (to_m - from_m) * SHORTEST_FIGHT_SHARE)
    stations_m = {0: at_m + gap_m, 1: at_m}
    race = _rolling(chart, setup, real, stations_m, chart.fights.time_s(fight), roster)
    race.state.sights.free[:] = True
    return race


def _with_cars(chart: Chart, setup: Setup, cars: list[int]) -> RaceState:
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


def _rolling(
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
    set_rolling(race, stations_m)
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


def _fuel_to_reach_the_box(chart: Chart, real: RaceState, car: int) -> None:
    """The chart rounds its fuel. A car that had enough there for the next lap has enough here."""
    course, setup, lap = chart.course, chart.setup, chart.next_lap()
    condition, built = real.harm.conditions[car], setup.entrants[car].car
    if setup.rules.wear and condition.fuel_gal > lap.lap_use(car).fuel_gal:
        use = at_wear(estimate(course, built).use, setup.rules.wear, course, setup.laps, built)
        needs_gal = use.fuel_gal * (lap.share + FUEL_MARGIN_LAPS)
        tank_gal = float(chart.cars.designs[car].tank.gallons)
        condition.fuel_gal = max(condition.fuel_gal, min(needs_gal, tank_gal))
