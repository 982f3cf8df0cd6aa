from dataclasses import replace

import numpy as np
import pytest

from race.frames.frame import PitPhase
from sprites.broadcast.captions import fight_caption
from sprites.broadcast.tower import gap_words
from tests.race.replay.films import RING
from tests.race.scenes import ai_race, write_map


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    return ai_race(write_map(tmp_path_factory.mktemp("map") / "ring.tmx", RING), count=3)


@pytest.fixture
def close(race):
    """Three cars 10 m apart at 50 m/s, which were timed further apart at the last gate."""
    return replace(
        race.frame(),
        time_s=25.0,
        distance_m=np.array([520.0, 510.0, 500.0]),
        velocity=np.full(3, 50 + 0j),
        gap_s=np.array([0.0, 0.4, 1.1]),
    )


def caption(race, frame, car, rival):
    return fight_caption(frame, race.course, race.setup, car, rival)


def test_a_battle_has_the_towers_gap(race, close):
    _, second, third = (entrant.driver for entrant in race.setup.entrants)
    said = caption(race, close, 2, 1)
    assert (said.tag, said.words) == ("BATTLE FOR 2ND", f"{second}  +0.7  {third}")
    assert gap_words(close, race.course, 2, 1) == "+0.7"


def test_first_and_third_are_not_battling_for_the_lead(race, close):
    assert caption(race, close, 0, 1).tag == "BATTLE FOR THE LEAD"
    assert caption(race, close, 0, 2) is None


def test_a_car_in_the_pit_lane_is_in_no_battle(race, close):
    assert caption(race, replace(close, pit=np.array([0, PitPhase.LANE_IN, 0])), 0, 1) is None


def test_two_cars_with_the_leader_between_them_are_not_a_lap_apart(race, close):
    lead_m = 505 + race.course.road.length_m
    frame = replace(close, distance_m=np.array([lead_m, 510, 500]), laps_down=np.array([0, 0, 1]))
    assert gap_words(frame, race.course, 2, 1) == "+0.7"
    assert gap_words(frame, race.course, 2, 0) == "+1 lap"
