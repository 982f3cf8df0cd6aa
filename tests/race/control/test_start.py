import pytest

from physics.controls import Controls
from race.control.jump_starts import BOGGED_S, JUMP_PENALTY_S
from race.frames.frame import START_LIGHTS, Notice
from tests.race.scenes import course_named, drive, of_kind, own_race

GO = Controls(throttle=1.0)


def start(presses, grand_prix=True):
    """`presses` is asked, with the lights that are on, whether the throttle is down."""
    race, car = own_race(course_named("meadow"), count=3, grand_prix=grand_prix)
    events, notices, lights = [], set(), 0
    while race.state.tick < 0:
        events += (now := race.step({car: GO if presses(lights) else Controls()}))
        lights = max([lights, *(event.lit for event in of_kind(now, "light"))])
        notices.add(race.state.marshals.told[car])
    return race, car, of_kind(events, "penalty"), notices


def test_pressing_under_five_lights_rolls_the_car_and_costs_five_seconds_once():
    race, car, penalties, _ = start(lambda lights: lights == START_LIGHTS)
    assert [(each.car, each.seconds) for each in penalties] == [(car, JUMP_PENALTY_S)]
    assert race.frame().penalty_s[car] == JUMP_PENALTY_S
    assert 0 < abs(race.frame().position[car] - race.course.grid.points[car]) < 4


@pytest.mark.parametrize("from_light", [0, 3])
def test_a_throttle_held_from_earlier_is_warned_of_and_only_bogs_down(from_light):
    race, car, penalties, notices = start(lambda lights: lights >= from_light)
    assert not penalties and Notice.EARLY_THROTTLE in notices
    drive(race, BOGGED_S - 0.1, car, throttle=1.0)
    assert abs(race.frame().velocity[car]) == 0 and race.frame().notice[car] == Notice.NONE
    drive(race, 0.3, car, throttle=1.0)
    assert abs(race.frame().velocity[car]) > 1


def test_a_person_who_waits_may_beat_the_reactions_of_the_ai():
    race, car, penalties, notices = start(lambda lights: False)
    drive(race, 0.15, car, throttle=1.0)
    assert not penalties and notices == {Notice.NONE}
    assert abs(race.frame().velocity).nonzero()[0].tolist() == [car]
    drive(race, 0.5, car, throttle=1.0)
    assert abs(race.frame().velocity).all()


def test_a_quick_race_cannot_be_jumped():
    race, _, penalties, notices = start(lambda lights: lights == START_LIGHTS, grand_prix=False)
    assert not penalties and notices == {Notice.NONE} and not race.state.marshals.released_s.any()
