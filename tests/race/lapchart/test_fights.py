"""Fights on the chart."""

import pytest

from race.lapchart.combat import Combat
from race.lapchart.state import Fight
from rules.dice import Dice
from rules.lapchart.fights import Answer
from rules.pits import Service
from rules.weather import Rain, TimeOfDay
from tests.race.lapchart.charts import chart_of, distances, gaps, spread
from tests.race.scenes import of_kind
from tests.rules.dice import scripted


def two_people(gap=5, cars=("mclaren", "mclaren"), **terms):
    chart = spread(chart_of(cars, people=[0, 1], **terms), gap, 0)
    chart.play_lap()
    return chart


def joined(**terms):
    chart = two_people(**terms)
    chart.answer(0, Answer.DEFEND), chart.answer(1, Answer.ATTACK)
    return chart


def test_cars_may_fight_within_ten_inches():
    assert two_people(10).fight.cars == (0, 1)
    assert two_people(11).fight is None


def test_a_beaten_faster_car_drops_to_twelve_behind_however_far_it_had_passed():
    chart = spread(chart_of(count=2, people=[0, 1], weapons=False), 0, 5)
    chart.state.runners[1].owed = 100
    chart.play_lap()
    assert (chart.fight.cars, gaps(chart)) == ((0, 1), [0, 95])
    chart.answer(0, Answer.DEFEND), chart.answer(1, Answer.ATTACK)
    slower, chart.state.dice = distances(chart)[1], scripted(3, 5)
    assert of_kind(chart.settle(), "fight")[0].car == 1
    assert distances(chart) == [slower - 12, slower]
    assert [row.position for row in chart.state.sheet if row.car == 1] == [1]


def test_nothing_changes_if_the_car_ahead_wins():
    chart = joined(weapons=False)
    chart.state.dice = scripted(3, 4)
    assert not of_kind(chart.settle(), "shot")
    assert gaps(chart) == [0, 5]


def test_yielding_costs_twenty_on_the_next_lap_or_at_the_flag():
    for laps in (5, 1):
        chart = two_people(laps=laps)
        chart.answer(1, Answer.ATTACK)
        assert of_kind(chart.answer(0, Answer.YIELD), "yield")
        if not chart.over:
            assert gaps(chart) == [0, 5]
            chart.play_lap(fights=False)
        assert gaps(chart) == [15, 0]


def test_there_is_no_fight_unless_one_attacks_and_no_lap_until_it_is_settled():
    chart = two_people()
    with pytest.raises(ValueError, match="waiting"):
        chart.play_lap()
    assert chart.answer(0, Answer.YIELD) == chart.answer(1, Answer.DEFEND) == []
    assert (chart.fight, len(chart.state.sheet)) == (None, 2)


def test_standing_answers_and_ai_pairs_ask_nobody():
    ai, person = (spread(chart_of(count=2, laps=3, people=people), 5, 0) for people in ([], [0]))
    person.choices(0).standing = Answer.DEFEND
    for chart in (ai, person):
        assert of_kind(chart.play_lap(), "fight")
        assert chart.fight is None


def test_lapped_cars_and_cars_that_stop_never_fight():
    lapped = spread(chart_of(count=3, people=[0, 1, 2]), 941, 5, 0)
    stopping = spread(chart_of(count=2, people=[0, 1]), 50, 0)
    stopping.choices(0).service = Service()
    for chart in (lapped, stopping):
        chart.play_lap()
        assert chart.fight is None


def test_a_double_is_a_ram_by_the_real_rules():
    chart = joined(weapons=False, damage=1)
    chart.state.dice = scripted(2, 2, 6)
    assert of_kind(chart.settle(), "contact")[0].closing_mph == 20
    ahead, behind = (runner.condition.parts for runner in chart.state.runners)
    assert (ahead["armour.back"].left, behind["armour.front"].left) == (24 - 4, 20 - 4)


def test_shots_spend_ammunition_and_do_damage_unless_it_is_off():
    for damage in (1, 0):
        chart = joined(cars=("ferrari", "ferrari"), damage=damage)
        shots = of_kind(chart.settle(), "shot")
        runner = chart.state.runners[0]
        assert runner.arsenal.guns[0].shots == 20 - sum(shot.car == 0 for shot in shots) < 20
        assert any(p.left < p.full for p in runner.condition.parts.values()) == bool(damage)


def test_the_odds_shown_are_those_that_are_rolled():
    chart = joined(cars=("arrows", "mclaren"), damage=0, gap=10)
    odds, fight, wins = chart.fight_odds(), Fight(0, 1, 0, {}), 0
    assert odds.pass_modifiers == {"rating": 3, "firepower": 1}
    for seed in range(60):
        chart.state.dice = Dice(seed)
        chart.state.runners[0].arsenal.guns[1].shots = chart.state.runners[1].arsenal.charge = 20
        winner, events = Combat(chart.cars, fight, Rain.NONE, 0.0).play(odds)
        wins += winner
        for car in fight.cars:
            taken = [shot.chance for shot in of_kind(events, "shot") if shot.car == car]
            assert taken == [shot.chance for shot in odds.shots[car]]
    assert wins / 60 == pytest.approx(odds.pass_chance, abs=0.1)


def test_a_fight_at_night_has_the_night_s_modifier():
    day, night = (joined(time=time) for time in (TimeOfDay.DAY, TimeOfDay.NIGHT))
    assert night.fight_odds().shots[1][0].chance < day.fight_odds().shots[1][0].chance
    assert {shot.modifiers["night"] for shot in of_kind(night.settle(), "shot")} == {-3}


def test_a_car_that_is_shot_out_loses():
    chart = joined(damage=10)
    events = chart.settle()
    (out, *_), (fought,) = of_kind(events, "retirement"), of_kind(events, "fight")
    assert out.cause in ("gunfire", "fire")
    assert chart.state.runners[fought.other].out
