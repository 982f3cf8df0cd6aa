"""The modelled people on the first circuit: quick cases of benchmarks/players.py."""

from functools import cache

from msgspec.structs import replace

from ai.levels import Level
from maps.catalogue import FIRST_MAP
from physics.controls import Controls
from tests.race.measures import observe, own_outing
from tests.race.players import Beginner, GreedyPlayer, KeyboardPlayer, PushingPlayer
from tests.race.scenes import GRIP_ALONE, ai_race, course_named, lights_out, own_race, place


@cache
def lap_alone(model, *, braking_help=False):
    race, car = own_race(course_named(FIRST_MAP), car="ferrari", laps=1)
    return own_outing(model(race, car, braking_help=braking_help))


def test_a_keyboard_player_stays_on_the_road_and_beats_a_rookie():
    rookie = ai_race(course_named(FIRST_MAP), levels=[Level.ROOKIE], cars=["ferrari"], laps=1)
    observe(rookie)
    lap = lap_alone(KeyboardPlayer)
    assert lap.off_road_s <= 0.03 * lap.seconds
    assert lap.seconds < rookie.results()[0].time


def test_pushing_within_the_gauge_gains_time_with_no_dice():
    pushed = lap_alone(PushingPlayer)
    assert pushed.seconds < lap_alone(KeyboardPlayer).seconds * 0.99 and not pushed.rolls


def test_holding_push_all_lap_loses_time():
    assert lap_alone(GreedyPlayer).seconds > lap_alone(KeyboardPlayer).seconds


def test_braking_help_keeps_out_of_a_competent_drivers_way():
    for model in (KeyboardPlayer, PushingPlayer):
        assert lap_alone(model, braking_help=True).seconds < lap_alone(model).seconds * 1.005


def test_braking_help_halves_a_beginners_time_off_the_road():
    helped, alone = lap_alone(Beginner, braking_help=True), lap_alone(Beginner)
    assert helped.off_road_s < alone.off_road_s / 2


def test_a_beginner_finishes_the_first_race_and_is_not_last():
    race, car = own_race(course_named(FIRST_MAP), count=12)
    outing = own_outing(Beginner(race, car, braking_help=True), limit_s=200)
    assert outing.finished and outing.place < 12


def test_push_overrides_braking_help_only_where_the_rules_have_push(stadium):
    def braked(rules):
        race, car = own_race(stadium, rules=rules)
        place(lights_out(race), car, 480, speed_mps=90)
        return race.braking_help(car, Controls(throttle=1, push=True)).brake > 0

    assert braked(GRIP_ALONE) and not braked(replace(GRIP_ALONE, push=True))
