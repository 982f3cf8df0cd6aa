from itertools import product

import pytest

from rules.derby.dice import throw
from rules.derby.game import Derby
from rules.derby.moves import Aim, Pace, Pick
from rules.derby.preview import preview, speed_options
from rules.derby.state import AgendaItem
from tests.rules.derby.straight import EAST, FASTER, SLOWER, YES, StraightRace, d20
from tests.rules.dice import scripted


def test_the_highest_roll_picks_first_and_starts_last():
    game: Derby = StraightRace(("bull", 0, 0)).game
    state, _ = game.start(scripted(4, 6, 4, 2, 5), [None] * 3)
    assert [racer.grid for racer in state.racers] == [1, 3, 2]
    for seat, animal in ((1, 5), (2, 0), (0, 3)):
        assert game.to_move(state) == seat
        game.apply(state, Pick(animal))
        assert Pick(animal) not in game.legal_moves(state)
    assert state.agenda[0] == AgendaItem("pace", 0)
    assert [racer.points for racer in state.racers] == [3, 3, 4]


def test_the_d4_and_the_d20_are_fair():
    assert [throw(scripted(6, 5, face), 4) for face in range(1, 5)] == [1, 2, 3, 4]
    pairs = product(range(1, 6), range(1, 5))
    assert [throw(scripted(*pair), 20) for pair in pairs] == list(range(1, 21))
    assert throw(scripted(*d20(5)), 20) == 5


def test_a_racer_accelerates_or_brakes_and_then_runs():
    race = StraightRace(("mustang", 0, 12))
    assert [option.speed for option in speed_options(race.play)] == [6, 22]
    race.do(FASTER, EAST, SLOWER, EAST)
    assert (race[0].speed, race.x(0)) == (16, 38)
    assert StraightRace(("mustang", 0, 4)).do(SLOWER)[0].speed == 0


@pytest.mark.parametrize("move", [EAST, YES, Pace(True, 0), Pick(0)])
def test_an_illegal_move_changes_nothing(move):
    race = StraightRace(("mustang", 0, 12))
    with pytest.raises(ValueError, match="not legal"):
        race.do(move)
    assert (race.asked, race[0].speed) == (("pace", 0), 12)


@pytest.mark.parametrize("aim", [Aim(float("nan")), Aim(0, 3), FASTER])
def test_an_illegal_aim_is_refused(aim):
    with pytest.raises(ValueError, match="not legal"):
        StraightRace(("mustang", 0, 12)).do(FASTER, aim)


def test_optional_dice_on_acceleration_and_braking():
    race = StraightRace(("mustang", 0, 10), dice=(3, 2), derby_acceleration_dice=True)
    assert speed_options(race.play)[1].speeds == dict.fromkeys((21, 22, 23, 24), 0.25)
    assert race.do(FASTER, EAST)[0].speed == 23
    assert race.do(SLOWER)[0].speed == 17
    assert (
        StraightRace(("mustang", 0, 10), dice=(2,), derby_braking_dice=True).do(SLOWER)[0].speed
        == 2
    )


def test_an_obstacle_stuns_for_this_turn_and_the_next():
    race = StraightRace(("mustang", 150, 10))
    assert preview(race.play, 0, 20).path.stop == "obstacle"
    race.do(FASTER, EAST)
    assert (race.x(0), race[0].speed, race.state.turn) == (160, 0, 3)
    assert [turn.hindrance for turn in race.told("turn")] == [None, "stunned", None]


def test_a_wall_on_another_deck_is_no_obstacle():
    assert StraightRace(("mustang", 165, 0)).do(FASTER, EAST).x(0) == 175


def test_leaving_the_track_loses_all_speed_and_limits_it_to_3():
    race = StraightRace(("mustang", 0, 20)).do(FASTER, Aim(90))
    assert (race[0].speed, race[0].spot.zone, race[0].spot.y_m) == (0, "off", 8)
    race.do(FASTER, Aim(270))
    assert (race[0].speed, race[0].spot.zone) == (3, "road")
    assert race.do(FASTER)[0].speed == 13


def test_a_move_that_would_miss_a_gate_ends_before_it():
    race = StraightRace(("mustang", 178, 3, 8)).do(FASTER, EAST)
    assert (race.told("stopped")[0].by, race.x(0)) == ("gate", 179.5)
    assert not race.state.stunned(0)


def test_the_pit_lane_limits_speed_to_6_restores_points_and_repairs():
    race = StraightRace(("mustang", 100, 20, 4.9))
    race[0].points = 0
    race.do(FASTER, Aim(20))
    assert (race[0].speed, race[0].points, race[0].spot.zone) == (6, 4, "pit")
    assert race.do(FASTER, EAST)[0].speed == 6
    assert race[0].pit_stops == 1
    hurt = StraightRace(("mustang", 100, 6, 4.9))
    hurt[0].damaged = True
    assert not hurt.do(FASTER, Aim(20))[0].damaged


def test_the_flag_ends_the_race_for_each_racer_at_the_line():
    race = StraightRace(("mustang", 795, 0), ("mustang", 392, 0))
    race[0].lap_turns = [0]
    race.do(FASTER, EAST, FASTER, EAST)
    assert [(event.car, event.place) for event in race.told("finish")] == [(0, 1), (1, 2)]
    assert race.game.to_move(race.state) is None


def test_the_course_closes_on_a_racer_who_never_moves():
    race = StraightRace(("mustang", 395, 0), ("mustang", 0, 0), laps=1).do(FASTER, EAST)
    race.do(*[SLOWER] * 21)
    assert (race[1].status, race.state.agenda) == ("retired", [])
