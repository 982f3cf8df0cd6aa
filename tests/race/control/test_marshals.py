"""What players of other racing games complain of."""

import numpy as np
import pytest

from ai.levels import Level
from race.frames.frame import Notice
from rules.terrain import Surface
from tests.maps.shipped import F1_CIRCUITS, WIDE_HEX_MAPS
from tests.race.measures import observe
from tests.race.scenes import (
    ai_race,
    course_named,
    drive,
    lights_out,
    of_kind,
    own_race,
    place,
    write_map,
)

NO_BARRIERS = '<property name="barriers" value="false"/>'


def nose_on_to_the_wall(race, car):
    """On the street circuit's start straight, where the wall stands close."""
    place(lights_out(race), car, 60, 4, speed_mps=8, turned=np.pi / 2)
    while not race.state.fleet.touches:
        drive(race, 0.1, car, throttle=0.3)


def test_a_car_nose_on_to_a_wall_is_racing_again_in_3_s():
    race, car = own_race(course_named("harbour"))
    nose_on_to_the_wall(race, car)
    drive(race, 0.5, car, throttle=0.3)
    drive(race, 1.2, car, brake=1, steer=1)
    drive(race, 1.3, car, throttle=1, steer=-1)
    drive(race, 0.5, car, throttle=1)
    road, frame = race.course.road, race.frame()
    onward = frame.velocity[car] / road.directions[road.index(frame.distance_m)[car]]
    assert onward.real > 15
    assert abs(np.angle(onward)) < 0.6


@pytest.mark.parametrize("turned", [np.pi / 2, 2.2, np.pi, -np.pi / 2])
def test_an_ai_car_gets_itself_off_a_wall(turned):
    race = lights_out(ai_race(course_named("harbour")))
    place(race, 0, 60, np.copysign(7.5, turned), turned=turned)
    assert not of_kind(drive(race, 8), "recovery")
    assert race.frame().distance_m[0] > 120


@pytest.mark.parametrize("name", F1_CIRCUITS + WIDE_HEX_MAPS)
def test_no_car_stalls_or_passes_a_wall_on_any_map(name):
    race = ai_race(course_named(name), levels=list(Level), count=20, laps=1)
    seen = observe(race)
    assert {result.status for result in race.results()} == {"finished"}
    assert seen.longest_stall_s < 10
    assert seen.walls_passed == 0


def test_a_rejoin_is_signalled_and_causes_no_contact(stadium):
    race, car = own_race(stadium, count=12, grid=1)
    place(lights_out(race), car, 130, 14)
    drive(race, 2)
    events = drive(race, 0.1, car, recover=True)
    frame = race.frame()
    assert len(of_kind(events, "recovery")) == 1
    assert frame.ghost[car] and frame.notice[car] == Notice.REJOINING
    assert frame.surface[car] == Surface.PAVEMENT
    assert not [e for e in of_kind(drive(race, 8), "contact") if car in (e.car, e.other)]
    assert not race.frame().ghost[car]


def test_being_put_back_costs_time(stadium):
    race, car = own_race(stadium)
    place(lights_out(race), car, 200, speed_mps=50)
    drive(race, 0.1, car, recover=True)
    drive(race, 1.3, car, throttle=1)
    assert race.frame().velocity[car] == 0


def test_reversing_over_the_line_gains_nothing(stadium):
    race, car = own_race(stadium)
    events = drive(lights_out(race), 1.5, car, throttle=1)
    for _ in range(2):
        events += drive(race, 4.5, car, brake=1)
        assert race.frame().distance_m[car] < 0
        events += drive(race, 2.7, car, throttle=1)
    assert not of_kind(events, "lap") and not of_kind(events, "sector")
    assert race.frame().distance_m[car] < 50


@pytest.mark.parametrize("station_m", [-20, 3, 77, 640, 1500])
def test_a_rescue_never_gains_distance(stadium, station_m):
    race, car = own_race(stadium)
    place(lights_out(race), car, station_m)
    drive(race, 0.1, car)
    before_m = race.frame().distance_m[car]
    drive(race, 0.5, car, recover=True)
    assert before_m - 80 < race.frame().distance_m[car] <= before_m + 0.01


def test_a_cut_gains_nothing_and_is_told_at_once(tmp_path):
    """Across the infield to the back straight, and on along it."""
    race, car = own_race(write_map(tmp_path / "open.tmx", track=NO_BARRIERS))
    place(lights_out(race), car, 210, speed_mps=25, turned=np.pi / 2)
    while race.frame().position[car].imag < 157:
        drive(race, 0.1, car, throttle=1)
    race.fleet.put(car, race.frame().position[car], np.pi)
    while not of_kind(drive(race, 0.1, car, throttle=1), "short_cut"):
        assert race.frame().position[car].real > 640
    assert race.frame().notice[car] == Notice.SHORT_CUT
    assert of_kind(drive(race, 3.3, car, throttle=1), "recovery")
    assert race.frame().distance_m[car] < 215
    assert race.frame().notice[car] == Notice.REJOINING


@pytest.mark.parametrize("where", ["grass", "pit lane"])
def test_a_finish_on_the_grass_or_in_the_pit_lane_counts(stadium, where):
    race, car = own_race(stadium, laps=1)
    road = stadium.road
    pit_m = stadium.pit.points[np.abs(stadium.pit.points - road.points[0]).argmin()].imag
    offset_m = pit_m if where == "pit lane" else -np.copysign(11.5, pit_m)
    place(lights_out(race), car, road.length_m - 20, offset_m, speed_mps=20)
    drive(race, 0.2, car)
    assert (race.frame().surface[car] == Surface.GRASS) == (where == "grass")
    assert of_kind(drive(race, 1.5, car), "finish")
