import msgspec
import numpy as np
import pytest

from ai.levels import Level
from race.frames.frame import Notice
from race.race import Race
from race.simulate import run
from race.state import RaceState
from race.timing.telemetry import recording
from tests.race.measures import limits_used, read_telemetry
from tests.race.scenes import (
    GRIP_ALONE,
    ai_race,
    course_named,
    drive,
    lights_out,
    of_kind,
    own_race,
    place,
)


def test_five_lights_come_on_and_nobody_moves_until_they_go_out(stadium):
    race, car = own_race(stadium, count=4)
    events = []
    while not of_kind(events, "start"):
        assert (race.frame().position == stadium.grid.points[:4]).all()
        events += drive(race, 1 / 60, car, throttle=1)
    assert [light.lit for light in of_kind(events, "light")] == [1, 2, 3, 4, 5]
    drive(race, 1, car, throttle=1)
    assert (np.abs(race.frame().velocity) > 5).all()


def test_laps_sectors_gaps_and_results_agree():
    race = ai_race(course_named("comet"), levels=[Level.ROOKIE, Level.ACE], count=2, laps=2)
    events = []
    while not race.over:
        events += race.step({})
    winner, second = race.results()
    assert (winner.ai, winner.grid, winner.laps, winner.status) == ("ace", 2, 2, "finished")
    laps = [lap.seconds for lap in of_kind(events, "lap") if lap.car == winner.index]
    sectors = [split.seconds for split in of_kind(events, "sector") if split.car == winner.index]
    assert sum(laps) == pytest.approx(sum(sectors)) == pytest.approx(winner.time, abs=1e-3)
    assert (len(sectors), winner.best_lap) == (6, round(min(laps), 3))
    assert race.frame().gap_s[second.index] == pytest.approx(second.time - winner.time, abs=2e-3)
    assert [(e.car, e.other) for e in of_kind(events, "overtake")] == [(1, 0)]
    assert [(e.car, e.place) for e in of_kind(events, "finish")] == [(1, 1), (0, 2)]


def test_a_lapped_car_takes_the_flag_the_next_time_round():
    race = ai_race(course_named("comet"), count=2, laps=2)
    race.state.driver_state.pace[0] = 0.45
    run(race)
    assert [(r.index, r.laps, r.status) for r in race.results()] == [
        (1, 2, "finished"),
        (0, 1, "finished"),
    ]


def test_a_race_written_to_plain_data_and_rebuilt_twice_is_one_race():
    race = lights_out(ai_race(course_named("bowtie"), levels=list(Level), count=12))
    drive(race, 6)
    race.state.fleet.control_checks.add_hazard(0, 20)
    bodies = race.state.fleet.bodies
    race.fleet.put(3, bodies.position[4] + 2, bodies.heading[4] + 1)
    race.step({})
    assert race.state.fleet.touches
    assert race.state.fleet.control_checks.crashes
    saved = race.snapshot()
    assert isinstance(msgspec.msgpack.decode(saved), dict)
    twins = [Race(race.course, race.setup, RaceState.from_bytes(saved)) for _ in range(2)]
    assert twins[0].snapshot() == saved
    assert drive(twins[0], 10) == drive(twins[1], 10)
    assert twins[0].snapshot() == twins[1].snapshot() != saved


def test_looking_at_a_race_leaves_it_alone(stadium):
    watched, left = (own_race(stadium, count=4)[0] for _ in range(2))
    for _ in range(400):
        watched.frame(), watched.guidance(0), watched.results()
        watched.step({}), left.step({})
    assert watched.snapshot() == left.snapshot()


def test_telemetry_shows_no_car_past_its_limits(tmp_path):
    race = ai_race(course_named("meadow"), levels=[Level.ACE], count=6, laps=1, rules=GRIP_ALONE)
    with recording(race, tmp_path / "race.csv"):
        assert not run(race)["contact"]
    cars = read_telemetry(tmp_path / "race.csv")
    assert np.diff(cars[1]["time_s"]) == pytest.approx(0.1)
    for entrant in race.setup.entrants:
        used = limits_used(cars[entrant.number], entrant.car)
        assert 0.85 < min(used.values()) <= max(used.values()) < 1.05


def test_driving_the_wrong_way_is_noticed(stadium):
    race, car = own_race(stadium)
    place(lights_out(race), car, 300, speed_mps=20, turned=np.pi)
    drive(race, 1.5, car, throttle=0.3)
    assert race.frame().notice[car] == Notice.WRONG_WAY


def test_nonsense_controls_do_no_harm(stadium):
    race, car = own_race(stadium)
    drive(lights_out(race), 1, car, steer=float("nan"), throttle=1e9, brake=-3)
    assert abs(race.frame().velocity[car]) == pytest.approx(35 * 0.44704)
