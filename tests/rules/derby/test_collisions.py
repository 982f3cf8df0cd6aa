from itertools import product

import pytest

from rules.derby.preview import collision_odds, preview
from rules.derby.wording import question
from tests.rules.derby.straight import EAST, FASTER, NO, SLOWER, YES, StraightRace


def showdown(speed, defender="wolf", attacker="mustang", **more):
    """The attacker, at 0 and braking to `speed`, meets a defender at 10 who is doing 18."""
    return StraightRace((attacker, 0, speed + 6), (defender, 10, 18), **more).do(SLOWER, EAST)


def collision(own, rival, **more):
    """The attacker gets past, tries a collision and wins the contest, 6 against 1 and 1."""
    return showdown(30, **more, dice=(6, 1, 1, own, rival)).do(YES, YES)


@pytest.mark.parametrize(("speed", "margin", "x"), [(21, 1, 21), (20, 0, 9.5)])
def test_a_showdown_needs_1_or_more(speed, margin, x):
    race = showdown(speed)
    assert question(race.state.agenda[0], "AB").startswith("B: defend against A?")
    race.do(YES, NO, NO)
    assert (race.told("showdown")[0].margin, race.x(0), race[0].speed) == (margin, x, speed)
    assert len(race.told("overtake")) == margin


def test_a_defender_may_let_the_attacker_by():
    race = showdown(15).do(NO)
    assert (race.x(0), race.asked) == (15, ("pace", 1))


def test_nobody_defends_from_the_grass_or_while_stunned():
    race = StraightRace(("mustang", 0, 5), ("wolf", 5, 3, 7), ("wolf", 10, 0))
    race[2].stunned_until = 1
    assert len(race.do(FASTER, EAST).told("overtake")) == 2


def test_the_preview_gives_the_exact_odds_of_a_showdown_with_dice():
    through = 0
    for dice in product(range(1, 5), repeat=2):
        race = showdown(20, dice=dice, derby_showdown_dice=True, derby_collisions=False).do(YES)
        through += race.x(0) == 20
    race = StraightRace(("mustang", 0, 26), ("wolf", 10, 18), derby_showdown_dice=True)
    (duel,) = preview(race.play, 0, 20).duels
    assert duel.chance == through / 16 == 6 / 16
    assert duel.stuck.x_m == 9.5


@pytest.mark.parametrize("dice", [(4, 4), (4, 3, 5)])
def test_whoever_matches_the_die_in_two_chances_chooses(dice):
    race = showdown(30, dice=dice).do(YES, YES)
    assert race.asked == ("allow", 1)
    assert not race.do(NO).told("contact")
    assert showdown(30, dice=(*dice, 1, 1)).do(YES, YES, YES).told("contact")


def test_the_defender_may_start_a_collision_too():
    race = showdown(30, dice=(4, 3, 3, 1, 1)).do(YES, NO, YES)
    assert race.told("contact")[0].car == 1
    wins = sum(a > max(b, c) for a, b, c in product(range(6), repeat=3))
    assert collision_odds(race.play, 0, 1).contest == pytest.approx(wins / 216)


@pytest.mark.parametrize("die", [1, 2])
def test_results_1_and_2_do_nothing(die):
    race = collision(die, 1)
    assert (race.x(0), race[0].speed, race.told("suffered")) == (30, 30, [])


@pytest.mark.parametrize(("die", "strides"), [(3, [12, 18, 12]), (4, [12, 9, 12])])
def test_results_3_and_4_halve_the_speed_for_one_turn_and_two(die, strides):
    race = collision(die, 1)
    race[1].status = "retired"
    race.do(SLOWER, EAST, *[SLOWER, EAST] * 3)
    assert [pace.stride for pace in race.told("pace") if pace.car == 0][1:] == strides


def test_result_5_throws_a_racer_off_the_track():
    race = collision(5, 1)
    assert (race[0].spot.zone, race[0].speed, race.x(0)) == ("off", 0, 9.5)
    assert not race.told("overtake")


def test_result_6_holds_a_racer_to_6():
    race = collision(6, 1)
    race[1].status = "retired"
    assert race.do(SLOWER, EAST, FASTER)[0].speed == 6


@pytest.mark.parametrize(("die", "total"), [(5, 7), (6, 8)])
def test_results_7_and_8_end_the_race(die, total):
    race = collision(die, 1, defender="bull")
    assert (race.told("collision_roll")[0].total, race[0].status) == (total, "destroyed")
    assert race.state.standings() == [1, 0]


def test_a_modified_roll_stays_between_1_and_8():
    race = showdown(30, attacker="bull", defender="ostrich", dice=(1, 6)).do(YES, YES)
    assert [roll.total for roll in race.told("collision_roll")] == [1, 8]
