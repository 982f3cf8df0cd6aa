"""Expected values are the tabletop's tables and worked examples."""

from collections import Counter

import numpy as np
import pytest

from rules.dice import Dice
from rules.handling import difficulty
from rules.handling.control import band_at, control_roll, lowest_safe_status, safe_speed_mph
from rules.handling.crash import ControlLoss, crash_roll
from tests.rules.dice import scripted


def test_dice_are_fair_and_repeat_with_their_seed():
    faces = Dice(7).roll(6000)
    assert faces == Dice(7).roll(6000) != Dice(8).roll(6000)
    assert sorted(Counter(faces)) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in Counter(faces).values())


@pytest.mark.parametrize(
    ("mph", "needs"),
    [
        (200, {3: 1, 2: 3, 1: 4, 0: 6, -1: None}),
        (200.5, {4: 1, 3: 2, 0: 6, -1: None}),
        (5, {-5: 1, -6: 2, -9: 2}),
        (60, {-1: 1, -2: 2, -5: 4, -6: 5}),
        (110, {0: 1, -1: 3, -3: 6, -4: 6, -5: None}),
        (320, {7: 1, 6: 3}),
    ],
)
def test_control_table(mph, needs):
    assert {status: band_at(mph).need(status) for status in needs} == needs


def test_status_rounds_to_nearest():
    assert lowest_safe_status(np.array([0, 200, 210 + 1e-9, 215])).tolist() == [-5.5, 2.5, 3.5, 3.5]


def test_a_poor_handling_class_has_a_safe_speed():
    assert [safe_speed_mph(handling) for handling in (0, 1, 3, 7)] == [110, 140, 200, 300]


@pytest.mark.parametrize(
    ("status", "die", "result"), [(2, 3, "kept"), (2, 2, "lost"), (0, 5, "lost")]
)
def test_control_roll(status, die, result):
    assert control_roll(scripted(die), 0, 0, 200, status, {}).result == result


def test_past_the_end_of_the_table_control_is_lost_with_no_roll():
    roll = control_roll(scripted(), 0, 0, 200, -1, {})
    assert (roll.result, roll.dice, roll.needs) == ("lost", (), None)


def test_acceleration_table():
    mph = np.array([10, 15, 20, 25, 27.5, 30, 35])
    assert difficulty.of_acceleration(mph).tolist() == [0, 0, 1, 2, 2.5, 3, 4]


@pytest.mark.parametrize(
    ("safe_mph", "column"),
    [
        (10, {10: 0, 15: 1, 20: 2, 25: 3, 30: 5, 35: 7, 40: 9, 45: 11}),
        (15, {15: 0, 20: 1, 30: 3, 35: 5, 50: 11}),
        (20, {10: 0, 20: 0, 25: 1, 40: 5, 45: 7, 55: 11}),
        (25, {25: 0, 30: 1, 35: 2, 40: 3, 45: 5, 50: 7, 55: 9, 60: 11}),
    ],
)
def test_combined_braking_table(safe_mph, column):
    assert difficulty.of_braking(np.array([*column]) - safe_mph).tolist() == [*column.values()]


def test_a_bend_is_d1_for_15_degrees_and_the_surface_phases_in():
    turn, surface_d = np.radians([90, 0, 7.5, 15, 45]), np.array([0, 2, 2, 2, 2])
    cost = difficulty.of_turn(turn, surface_d)
    assert cost == pytest.approx([6, 0, 1.5, 3, 5])
    assert difficulty.turn_within(cost, surface_d) == pytest.approx(turn)


@pytest.mark.parametrize(
    ("closing", "change", "sideswipe", "hazard"),
    [(9, 5, True, 0), (10, 5, True, 1), (25, 5, True, 3), (5, 2, False, 1), (90, 41, False, 5)],
)
def test_collision_hazard(closing, change, sideswipe, hazard):
    assert difficulty.of_collision(closing, change, sideswipe=sideswipe) == hazard


def test_skill_makes_hazards_fade_sooner():
    assert difficulty.hazard_fade_s(6) < difficulty.hazard_fade_s(4) == 1


def outcome_of(total, table):
    """At 40 mph, where the speed adds nothing."""
    return crash_roll(scripted(3, 4), 0, 0, ControlLoss(40, total, 4), table)[1]


def test_crash_table_1():
    results = [outcome_of(total, 1).result for total in (-3, 8, 9, 10, 11, 14, 15, 30)]
    assert results == ["skid", "skid", "spin", "spin", "roll", "roll", "vault", "vault"]
    assert [outcome_of(total, 1).loses_mph for total in (2, 3, 6, 7)] == [0, 5, 10, 20]


def test_crash_table_2():
    rows = [outcome_of(total, 2) for total in (4, 5, 8, 9, 11, 14, 15)]
    assert [row.degrees for row in rows] == [15, 30, 30, 15, 30, 30, 45]
    assert [row.then_table_1 for row in rows] == [False] * 3 + [True] * 4


def test_a_crash_roll_shows_its_working():
    event, _ = crash_roll(scripted(2, 5), 1.5, 3, ControlLoss(200, 4, 4), 1)
    assert event.modifiers == {"speed": 6, "difficulty": 1, "driver skill": -4}
    assert (event.dice, event.result, event.rule) == ((2, 5), "spin", "crash table 1")
