import math

import pytest

from physics.controls import Controls
from race.control.flags import stricken
from race.frames.frame import Notice
from tests.race.scenes import course_named, drive, lights_out, own_race, place


def notices(race, car, seconds, **controls):
    seen = set()
    for _ in range(round(seconds * 10)):
        drive(race, 0.1, car, **controls)
        seen.add(Notice(race.frame().notice[car]))
    return seen


@pytest.mark.parametrize(
    ("name", "grand_prix"), [("meadow", False), ("meadow", True), ("whiteout", False)]
)
def test_waiting_on_the_grid_and_then_driving_off_is_not_being_stuck(name, grand_prix):
    race, car = own_race(course_named(name), grand_prix=grand_prix)
    assert notices(lights_out(race), car, 5) == {Notice.NONE}
    assert stricken(race.state, race.time_s)[car]
    assert notices(race, car, 2, throttle=1.0) == {Notice.NONE}


def test_nor_is_stopping_on_the_road(stadium):
    race, car = own_race(stadium)
    place(lights_out(race), car, 200)
    assert notices(race, car, 4) == {Notice.NONE}


@pytest.mark.parametrize(("offset_m", "turned"), [(13, 0), (0, math.pi / 2)])
def test_a_car_that_stands_off_the_road_or_across_it_is_offered_help(stadium, offset_m, turned):
    race, car = own_race(stadium)
    place(lights_out(race), car, 200, offset_m, turned=turned)
    assert Notice.STUCK in notices(race, car, 3)


def test_so_is_one_that_the_throttle_does_not_move(stadium):
    race, car = own_race(stadium)
    place(lights_out(race), car, 200)
    for _ in range(3 * 60):
        race.state.fleet.bodies.velocity[car] = 0
        race.step({car: Controls(throttle=1.0)})
    assert race.frame().notice[car] == Notice.STUCK
