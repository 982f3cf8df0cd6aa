from functools import cache

import numpy as np
import pytest

from ai.aid_cues import RED
from ai.levels import Level
from physics.controls import Controls
from rules.house import DEFAULT
from tests.race.ideal import ideal_lap_s
from tests.race.measures import observe
from tests.race.scenes import (
    GRIP_ALONE,
    ai_race,
    course_named,
    drive,
    lights_out,
    of_kind,
    own_race,
    place,
    spec_named,
    write_map,
)


@cache
def best_lap(level, push=False):
    rules = DEFAULT if push else GRIP_ALONE
    race = ai_race(course_named("meadow"), levels=[level], cars=["mclaren"], rules=rules)
    seen = observe(race)
    assert seen.on_road[0] == 1 and not seen.events["control_roll"]
    return race.results()[0].best_lap


def test_an_ace_is_near_the_ideal_lap_and_the_other_levels_are_slower():
    laps, road = {level: best_lap(level) for level in Level}, course_named("meadow").road
    assert 0.98 < laps["ace"] / ideal_lap_s(road, spec_named("mclaren")) < 1.005
    assert laps["pro"] / laps["ace"] == pytest.approx(1.04, abs=0.01)
    assert laps["club"] / laps["ace"] == pytest.approx(1.10, abs=0.015)
    assert laps["rookie"] / laps["ace"] == pytest.approx(1.15, abs=0.025)


def test_an_ace_is_two_to_five_percent_quicker_with_push_and_throws_no_dice():
    assert 0.02 <= 1 - best_lap(Level.ACE, push=True) / best_lap(Level.ACE) <= 0.05


@pytest.mark.parametrize("station_m", [250, 480, 620])
def test_the_field_goes_round_a_parked_car(stadium, station_m):
    race, car = own_race(stadium, count=9, grid=1)
    line = stadium.ground.route_for(race.setup.entrants[car].car)
    _, offset_m = stadium.road.locate(
        line.points[line.index(np.array([station_m]))], np.array([station_m])
    )
    place(lights_out(race), car, station_m, offset_m[0])
    assert not of_kind(drive(race, 25), "contact")
    assert race.frame().place[car] == 9


def test_an_ace_passes_rookies_without_touching_them():
    levels = [Level.ROOKIE] * 3 + [Level.ACE]
    race = ai_race(course_named("meadow"), levels=levels, count=4, cars=["ferrari"])
    assert not observe(race).events["contact"]
    assert race.results()[0].ai == "ace"


def test_the_ai_s_pace_ignores_where_the_player_is(stadium):
    distances = []
    for station_m in (1900, -200):
        race, car = own_race(stadium, count=2, grid=2)
        place(lights_out(race), car, station_m)
        drive(race, 15)
        distances.append(race.frame().distance_m[0])
    assert distances[0] == distances[1]


def test_the_cue_comes_a_second_before_the_line_turns_red(stadium):
    race, car = own_race(stadium)
    place(lights_out(race), car, 30, -8, speed_mps=96)
    assert race.guidance(car).urgency.max() < RED
    while not (cue := race.guidance(car).cue):
        drive(race, 0.05, car, throttle=1)
    assert cue.turn > 0.5 and 80 < cue.speed_mph < 130
    cued_s = race.time_s
    while race.braking_help(car, Controls(throttle=1)).brake == 0:
        assert race.braking_help(car, Controls(steer=0.3)).steer == 0.3
        drive(race, 0.05, car, throttle=1)
    assert race.guidance(car).urgency[0] >= RED
    assert race.time_s - cued_s >= 1
    assert race.braking_help(car, Controls(throttle=1, push=True)).brake == 0


def test_a_car_pulls_away_on_ice(tmp_path):
    ice = (
        '<object id="2" type="patch" x="400" y="-50" width="200" height="100"><properties>'
        '<property name="surface" value="ice"/></properties></object>'
    )
    race = lights_out(ai_race(write_map(tmp_path / "ice.tmx", objects=ice), cars=["gecko"]))
    assert not of_kind(drive(race, 7), "recovery")
    assert race.frame().distance_m[0] > 30
