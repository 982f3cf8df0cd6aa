"""How the AI uses Push, the slipstream and the start."""

import numpy as np
import pytest
from msgspec.structs import replace

from ai.characters import Character
from ai.levels import Level
from ai.start import start_of
from race.frames.frame import Out
from race.lapchart.from_race import to_chart
from race.lapchart.to_race import to_race
from rules.events import Retirement
from rules.house import DEFAULT, TABLETOP
from rules.phrases import phrase
from tests.ai.duels import Car, record, staged
from tests.race.measures import getaway
from tests.race.scenes import ai_race, course_named, drive, lights_out, of_kind


def test_better_and_bolder_drivers_push_more():
    def pushed_s(level, character):
        car = Car(100, 0.0, level, character, speed_mps=60)
        return record(staged(course_named("harbour"), car), 30).push.sum() / 10

    careful, bold = pushed_s(Level.PRO, Character.CAREFUL), pushed_s(Level.PRO, Character.BOLD)
    assert 0 == pushed_s(Level.ROOKIE, Character.BOLD) < careful < bold


def test_as_printed_an_ace_alone_leaves_push_alone(stadium):
    assert not record(staged(stadium, Car(250, level=Level.ACE), rules=TABLETOP), 7).push.any()


@pytest.mark.parametrize("slipstream", [True, False])
def test_the_slipstream_makes_a_pass_between_equals_on_a_long_straight(stadium, slipstream):
    rules = replace(DEFAULT, slipstream=slipstream)
    leader, follower = (Car(at_m, 0.0, speed_mps=92) for at_m in (-350, -372))
    race = staged(stadium, leader._replace(lap=1), follower._replace(lap=1), rules=rules)
    events = drive(race, 7.5)
    assert (np.diff(race.state.timing.station_m)[0] > 0) == slipstream
    assert not of_kind(events, "contact")


@pytest.mark.parametrize("name", ["meadow", "harbour"])
def test_twenty_cars_leave_straight_and_together_and_get_through_the_first_corner(name):
    _, lone_mps = getaway(ai_race(course_named(name), cars=["ferrari"]))
    race = lights_out(ai_race(course_named(name), cars=["ferrari"], count=20))
    widest_deg, least_mps = getaway(race)
    assert widest_deg < 10 and least_mps >= 0.8 * lone_mps
    events = drive(race, 6)
    assert len(of_kind(events, "contact")) < 2 and not of_kind(events, "crash")


def in_the_start(race):
    drivers = race.ai_drivers
    return start_of(drivers._lane_table, drivers.state.station_m, race.driver_view().out)


def test_the_start_ends_though_a_car_is_out_before_the_first_corner(stadium):
    race = lights_out(ai_race(stadium, count=5))
    race._wrecks.retire(
        Retirement(0.0, 4, "retired", phrase("out.stranded")), Out.STRANDED, steerable=False
    )
    assert in_the_start(race)
    drive(race, 22)
    assert in_the_start(race) is None


def test_neither_the_marshals_nor_the_lap_chart_bring_the_start_back(stadium):
    race = lights_out(ai_race(stadium, count=5, laps=4))
    while race.frame().lap.min() < 2:
        drive(race, 1)
    assert in_the_start(to_race(to_chart(race))) is None
    race._marshals.put_back(0, race.time_s)
    assert in_the_start(race) is None
