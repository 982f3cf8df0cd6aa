import numpy as np
import pytest

from game.input import rumble
from maps.road.corners import find_corners
from maps.scenery.bends import edge_m, kerbs
from rules.events import Contact
from rules.motion import Motion
from rules.terrain import Gear, Surface
from sprites.surfaces.table import STYLES
from tests.sprites.scenes import course_named, frame_of


def on_road(offset_share=0.0, **values):
    """Beside the middle of a kerb, this share of the way to it."""
    road = course_named().road
    samples, side = kerbs(road, find_corners(road))[0]
    at = samples[len(samples) // 2]
    aside = 1j * side * edge_m(road, side)[at] * offset_share
    place = {"position": road.points[at] + road.directions[at] * aside, "velocity": 40}
    return frame_of(**place | {"distance_m": at * road.step_m} | values)


@pytest.mark.parametrize(
    ("values", "strength"),
    [
        ({}, 0),
        ({"offset_share": 1}, rumble.KERB),
        ({"surface": Surface.GRAVEL}, STYLES[Surface.GRAVEL].dry.roughness),
        ({"surface": Surface.GRAVEL, "velocity": 0}, 0),
        ({"motion": Motion.SKID}, rumble.SLIDE),
        ({"skid": -1.0}, rumble.SLIDE),
        ({"grip_used": 0.8}, 0),
        ({"grip_used": 1.0}, rumble.LIMIT),
        ({"brake": 1.0}, 0),
        ({"brake": 1.0, "handling_left": -0.1}, rumble.LOCK_UP),
    ],
)
def test_the_road_is_felt(values, strength):
    assert rumble.Rumble(course_named(), 0).strength(on_road(**values), []) == pytest.approx(
        strength
    )


def test_a_hovercraft_feels_no_ground():
    feel = rumble.Rumble(course_named(), 0, Gear.HOVER)
    assert feel.strength(on_road(1, surface=Surface.GRAVEL), []) == 0


@pytest.mark.parametrize(
    ("left", "size_s", "beats"),
    [
        (0.8, 2.0, [rumble.SLIDE] * 2),
        (0.2, 2.0, [rumble.ALARM, rumble.LULL]),
        (0.0, 2.0, [rumble.ALARM] * 2),
        (0.0, 0.0, [rumble.SLIDE] * 2),
    ],
)
def test_the_last_of_the_gauge_throbs(left, size_s, beats):
    feel, gauge = rumble.Rumble(course_named(), 0), {"push_left": left, "push_size_s": size_s}
    frames = [on_road(time_s=at, push=True, skid=1.0, **gauge) for at in (1, 1.1, 1.2, 1.3)]
    assert [feel.strength(frame, []) for frame in frames] == beats * 2


def test_the_road_does_not_cut_a_jolt_short():
    feel, hit = rumble.Rumble(course_named(), 0), Contact(10.0, 0, "front", 1300, 90, 0.0, 0.0)
    assert feel.strength(on_road(1), [hit]) == 1
    later = [feel.strength(on_road(1, time_s=at), []) for at in 10 + np.array([0.1, 0.2, 0.4])]
    assert later == [0, 0, rumble.KERB]
