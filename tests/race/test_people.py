"""Quick cases of benchmarks/players.py and benchmarks/push.py."""

from ai.levels import Level
from maps.catalogue import FIRST_MAP
from tests.race.measures import observe
from tests.race.players import Beginner, KeyboardPlayer
from tests.race.pushing import Pusher, stretch_s
from tests.race.scenes import ai_race, course_named, own_race


def test_a_keyboard_player_stays_on_the_road_and_beats_a_rookie():
    course = course_named(FIRST_MAP)
    race, car = own_race(course, car="ferrari", laps=2)
    rookie = ai_race(course, levels=[Level.ROOKIE], cars=["ferrari"])
    observe(rookie)
    assert observe(race, KeyboardPlayer(race, car)).on_road[car] >= 0.97
    assert race.results()[0].time < rookie.results()[0].time


def test_a_beginner_finishes_the_first_race_and_is_not_last():
    race, car = own_race(course_named(FIRST_MAP), count=12)
    observe(race, Beginner(race, car, braking_help=True), limit_s=200)
    own = next(result for result in race.results() if result.index == car)
    assert own.status == "finished"
    assert own.position < 12


def test_push_makes_one_hairpin_quicker_more_often_than_not():
    hairpin = course_named("tangle"), 253, 473, 35
    careful_s, _ = stretch_s(*hairpin, push=False, seed=0)
    pushed = [stretch_s(*hairpin, push=True, seed=seed)[0] for seed in range(8)]
    assert min(pushed) < careful_s - 0.15
    assert sum(seconds < careful_s for seconds in pushed) > 4


def test_a_race_held_on_push_is_slower_on_average():
    def race_s(push, seed):
        race, car = own_race(course_named(FIRST_MAP), seed=seed, laps=1)
        observe(race, Pusher(race, car, push=push))
        return race.results()[0].time

    assert sum(race_s(True, seed) for seed in range(4)) / 4 > race_s(False, 0)
