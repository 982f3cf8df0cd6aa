"""Fights and driven crashes on the chart under the Standard rules."""

import pytest
from msgspec.structs import replace

from race.lapchart.chart import Chart
from race.lapchart.dogfight import Dogfight
from race.lapchart.duel import duel, end_fight, note_crashes, set_aside
from race.lapchart.from_race import to_chart
from race.lapchart.to_race import to_race
from rules.dice import Dice
from rules.lapchart.fights import Answer
from rules.lapchart.figures import Pace
from rules.weather import Rain
from tests.race.lapchart.charts import STANDARD, chart_of, distances, spread
from tests.race.scenes import course_named, drive, of_kind, place, spec_named

GRAVEL = 4 * 3.5 * 10
"""The printed table's mean loss for the gravel, which also takes the lap's rating."""
RATING = 52


def joined(cars=("mclaren", "mclaren"), **terms):
    chart = spread(chart_of(cars, people=[0, 1], map_="comet", **STANDARD | terms), 5, 0)
    for car in (0, 1):
        chart.choices(car).pace = Pace.NORMAL
    chart.play_lap()
    chart.answer(0, Answer.DEFEND), chart.answer(1, Answer.ATTACK)
    return chart


def unarmed(name):
    spec = spec_named(name)
    crew = tuple(replace(seat, computer=None, computer_mount=None) for seat in spec.design.crew)
    return replace(spec, design=replace(spec.design, weapons=(), crew=crew))


def beach(race, car):
    """It stands off the road, on the side away from the pits."""
    at_m = race.state.timing.station_m[car]
    place(race, car, at_m, -race.course.road.left_m.max() - 3)
    drive(race, 0.2, car, brake=0.1)


@pytest.mark.parametrize(("dogfights", "firers"), [(True, {0, 1}), (False, {1})])
def test_cars_with_guns_only_in_front_both_fire(dogfights, firers):
    chart = joined(("jordan", "jordan"), lapchart_dogfights=dogfights, damage=0)
    assert {shot.car for shot in of_kind(chart.settle(), "shot")} == firers


@pytest.mark.parametrize(("teams", "fights"), [(("Tern", "Tern"), 0), (("Tern", "Skua"), 1)])
def test_team_mates_do_not_fight(teams, fights):
    setup = chart_of(("mclaren",) * 2, people=[0, 1], map_="comet", **STANDARD).setup
    entrants = tuple(replace(e, team=team) for e, team in zip(setup.entrants, teams, strict=True))
    chart = spread(Chart(course_named("comet"), replace(setup, entrants=entrants)), 5, 0)
    for car in (0, 1):
        chart.choices(car).pace = Pace.NORMAL
    chart.play_lap()
    assert len(chart.state.fights) == fights


def test_hits_win_ground_and_the_place_as_often_as_the_odds_say():
    chart = joined((unarmed("mclaren"), "mclaren"), damage=0)
    odds, wins, gained, count = chart.fight_odds(), 0, 0, 150
    assert not odds.shots[0]
    for seed in range(count):
        chart.state.dice, chart.state.runners[1].arsenal.charge = Dice(seed), 20
        winner, events = Dogfight(spread(chart, 0, 0).cars, chart.fight, Rain.NONE, 0.0).play(odds)
        hits = sum(shot.result == "hit" for shot in of_kind(events, "shot"))
        assert distances(chart) == [-6 * hits, 6 * hits]
        wins, gained = wins + winner, gained + 6 * hits
    assert wins / count == pytest.approx(odds.pass_chance, abs=0.08)
    assert gained / count == pytest.approx(odds.swing, abs=0.8)


def test_the_ai_does_not_attack_a_car_that_outguns_it():
    for cars, answer in (
        (("mclaren", unarmed("mclaren")), Answer.DEFEND),
        (("mclaren", "mclaren"), Answer.ATTACK),
    ):
        chart = joined(cars)
        assert chart.fights.ai_answer(chart.fight, 1) is answer


@pytest.mark.parametrize(
    ("rules", "lost"),
    [
        ({}, GRAVEL / 2),
        ({"lapchart_balance": False}, GRAVEL + RATING),
        ({"lapchart_dogfights": False}, 5 + 12),
    ],
)
def test_the_gravel_in_a_driven_fight_costs_what_the_table_s_does(rules, lost):
    chart = joined(weapons=False, **rules)
    race, before = duel(chart), distances(chart)
    beach(race, 0)
    while race.state.timing.order[0] == 0:
        drive(race, 0.1, 1, throttle=0.2)
    end_fight(chart, race)
    assert distances(chart) == [before[0] - lost, before[1]]


def test_a_crash_is_paid_for_though_the_car_rejoins_and_the_fight_is_set_aside():
    chart = joined(weapons=False)
    race, before = duel(chart), distances(chart)
    beach(race, 1)
    note_crashes(chart, race)
    place(race, 1, race.state.timing.station_m[0] - 30, speed_mps=50)
    drive(race, 0.2)
    set_aside(chart, race)
    assert of_kind(end_fight(chart, duel(chart)), "fight")[0].cost == GRAVEL / 2
    assert distances(chart) == [before[0], before[1] - GRAVEL / 2]


def test_leaving_for_the_chart_is_no_way_out_of_the_gravel():
    chart = spread(chart_of(count=2, people=[0], map_="comet", **STANDARD), 50, 0)
    chart.play_lap(fights=False)
    race = to_race(chart)
    drive(race, 3, 0, brake=0.1)
    assert not to_chart(race).state.runners[0].owed
    beach(race, 0)
    assert [runner.owed for runner in to_chart(race).state.runners] == [GRAVEL / 2, 0]
