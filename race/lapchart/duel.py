"""A fight from the chart as a race in real time: two cars, one sector."""

import numpy as np
from msgspec.structs import replace

from race.bots.roster import NO_BOTS, BotRoster
from race.lapchart.chart import Chart
from race.lapchart.combat import rested
from race.lapchart.crashes import CRASHES, trouble
from race.lapchart.placing import rolling, with_cars
from race.race import Race
from race.saves.realtime import packed, unpacked
from race.timing.incidents import Incidents
from race.timing.timekeeper import Timekeeper
from rules.events import Event
from rules.lapchart.fights import FIGHTS
from rules.lapchart.tanks import chart_gal_per_gal, regauged
from rules.units import INCH_M, nearest

SHORTEST_FIGHT_SHARE = 0.5
"""On a short sector the gap is at most this share of it."""


def duel(chart: Chart, roster: BotRoster = NO_BOTS) -> Race:
    """The race for the fight that waits, with the car ahead first. The chart is left as it is.

    The lap's fuel and wear are on the sheet already, so the fight takes none. A wreck ends the
    fight, and any spare car is the chart's to send.
    """
    course, whole, fight = chart.course, chart.setup, chart.waiting()
    entrants = tuple(whole.entrants[car] for car in fight.cars)
    rules = replace(whole.rules, wear=0, spare_cars=False)
    setup = replace(whole, entrants=entrants, rules=rules, grand_prix=False)
    if fight.under_way:
        return Race(course, setup, unpacked(course, setup, *fight.under_way), roster)
    real = with_cars(chart, setup, list(fight.cars))
    real.pits.weigh_m[:] = whole.laps * course.road.length_m
    from_m, to_m = fight_stretch_m(chart)
    gap_m = min(FIGHTS.within * INCH_M, (to_m - from_m) * SHORTEST_FIGHT_SHARE)
    stations_m = {0: from_m + gap_m, 1: from_m}
    race = rolling(chart, setup, real, stations_m, chart.fights.time_s(fight), roster)
    race.state.targeting.free[:] = True
    return race


def fight_winner(chart: Chart, race: Race) -> int | None:
    """The chart's car that has won, once either is out or has ended the sector."""
    fight, timing = chart.waiting(), race.state.timing
    gates = race.course.gates
    last_gate = (chart.state.lap - 1) * len(gates.left) + gates.sectors[fight.sector]
    if timing.retired.any():
        return fight.cars[int(timing.retired.argmin())]
    first = int(np.lexsort((timing.gate_time_s, -timing.gates_passed))[0])
    return fight.cars[first] if timing.gates_passed[first] > last_gate else None


def fight_stretch_m(chart: Chart) -> tuple[float, float]:
    """The distances from the start of the race at which the fight that waits begins and ends."""
    gates, sector = chart.course.gates, chart.waiting().sector
    ends_m = gates.station_m[[0, *gates.sectors]][sector : sector + 2]
    from_m, to_m = (ends_m + (chart.state.lap - 1) * chart.course.road.length_m).tolist()
    return from_m, to_m


def note_crashes(chart: Chart, race: Race, *, ended: bool = False) -> None:
    """Call it often. A slide or a wheel on the grass counts only if the fight has `ended` in it."""
    fight = chart.waiting()
    for seat, car in enumerate(fight.cars):
        total = trouble(race, seat)
        if total > fight.crashes.get(car, 0) and (ended or total >= CRASHES.spin):
            fight.crashes[car] = total


def set_aside(chart: Chart, race: Race) -> None:
    """The fight is not over. The chart keeps it, to go on from here, and has its damage."""
    chart.waiting().under_way = packed(race)
    note_crashes(chart, race)
    _take_harm(chart, race)


def end_fight(chart: Chart, race: Race) -> list[Event]:
    """Its winner and its damage go to the chart. If it is cut short, the car ahead wins."""
    fight, real, winner = chart.waiting(), race.state, fight_winner(chart, race)
    note_crashes(chart, race, ended=True)
    _take_harm(chart, race)
    events: list[Event] = []
    for seat, wreck in sorted(real.wrecks.wrecks.items()):
        by = None if wreck.retirement.by is None else fight.cars[wreck.retirement.by]
        events += chart.cars.retire(replace(wreck.retirement, car=fight.cars[seat], by=by))
    winner = fight.cars[real.timing.order[0]] if winner is None else winner
    lost = _ground_lost(race, fight.cars.index(winner))
    verdict = chart.fights.award(fight, winner, driven=True, left_behind=lost)
    return chart.end_fight([*events, verdict])


def _ground_lost(race: Race, winner: int) -> int:
    """The inches that the loser has dropped since the start. The seats are in starting order."""
    if not race.setup.rules.lapchart_dogfights or race.state.timing.retired.any():
        return 0
    at_m = Timekeeper(race.course, race.setup.laps, race.state.timing).distance_m()
    gap = nearest((at_m.item(winner) - at_m.item(1 - winner)) / INCH_M)
    lost = gap + FIGHTS.within if winner else gap - FIGHTS.within
    return lost if gap > FIGHTS.beaten_behind else 0


def _take_harm(chart: Chart, race: Race) -> None:
    fight, real = chart.waiting(), race.state
    for seat, car in enumerate(fight.cars):
        runner = chart.state.runners[car]
        times = chart_gal_per_gal(race.setup.entrants[seat].car)
        runner.condition = regauged(real.damage.conditions[seat], times)
        runner.arsenal = rested(real.targeting.arsenals[seat])
        chart.cars.changed(car)
        if befell := real.incidents.get(seat):
            chart.state.incidents[car] = chart.state.incidents.get(car, Incidents()) + befell
        if seat in real.damage.blame:
            runner.blame = real.damage.blame[seat][0], fight.rival_of(car)
    chart.state.dice = replace(real.dice)
