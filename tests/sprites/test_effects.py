from itertools import combinations

import numpy as np
import pytest

from rules.events import Contact
from rules.motion import Motion
from rules.terrain import Gear, Surface
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.effects.marks_and_particles import MARKS, PARTICLES
from sprites.effects.slipstream import draw_slipstream
from sprites.effects.trails import Trails
from tests.game.sound.recording import setup_of
from tests.sprites.scenes import frame_of, pixels_of

GREY = (128, 128, 128)
AT_LIMIT = {"grip_used": 1.0, "heading": np.radians(7)}
SIDEWAYS = {"grip_used": 1.0, "heading": np.radians(25)}
LENS = Lens(9.97 + 0j, 10, 0, (400, 200))
"""After a second at the usual speed, the car is at pixel (300, 100)."""


@pytest.fixture(scope="module")
def canvas():
    return Canvas.hidden(LENS.size)


def driven(count=1, seconds=1, gear=Gear.WHEELED, mps=20, frames_per_s=20, **values):
    trails = Trails(setup_of(count, gear=gear))
    for time_s in np.linspace(0, seconds, seconds * frames_per_s + 1):
        trails.update(frame_of(count, time_s, position=mps * time_s, velocity=mps, **values), [])
    return trails


def alive(trails, time_s=1):
    return trails.marks.alive(time_s).sum(), trails.particles.alive(time_s).sum()


def picture(canvas, *pools, time_s=1):
    canvas.clear(GREY)
    for pool in pools:
        pool.draw(canvas, LENS, time_s, raised=False)
    return pixels_of(canvas)


def covered(pixels):
    return (pixels != GREY).any(axis=2)


def test_calm_driving_leaves_nothing_the_limit_leaves_rubber_and_only_a_skid_smokes():
    assert alive(driven(grip_used=0.85, heading=np.radians(6))) == (0, 0)
    marks, smoke = alive(driven(**AT_LIMIT))
    assert marks > 0 == smoke
    for skid in ({"skid": 1.0}, {"motion": Motion.SKID}, {"grip_used": 1.3}):
        assert min(alive(driven(**skid))) > 0


@pytest.mark.parametrize(("degrees", "tracks"), [(0, 2), (15, 4)])
def test_the_front_and_back_tracks_part_in_a_slide(canvas, degrees, tracks):
    trails = driven(surface=Surface.OIL, heading=np.radians(degrees))
    across = covered(picture(canvas, trails.marks))[200]
    assert np.count_nonzero(across[1:] & ~across[:-1]) == tracks


@pytest.mark.parametrize("frames_per_s", [10, 60, 144])
def test_a_mark_is_unbroken_and_ends_at_its_wheel_at_any_frame_rate(canvas, frames_per_s):
    trails = driven(surface=Surface.OIL, frames_per_s=frames_per_s)
    along = covered(picture(canvas, trails.marks)).any(axis=1).nonzero()[0]
    assert (np.diff(along) == 1).all()
    assert along[-1] == pytest.approx(300 - 14, abs=2)


def test_as_much_is_thrown_at_any_frame_rate():
    slow, fast = (alive(driven(skid=1.0, frames_per_s=rate))[1] for rate in (10, 144))
    assert slow == pytest.approx(fast, rel=0.2)


def test_each_ground_has_its_own_look(canvas):
    rigs = [{"surface": surface} for surface in set(Surface) - {Surface.WALL}]
    rigs += [{"wetness": 2}, {"gear": Gear.HOVER}]
    slides = (driven(**SIDEWAYS, **rig) for rig in rigs)
    pictures = [picture(canvas, trails.marks, trails.particles) for trails in slides]
    assert all((np.abs(a - b) > 8).sum() > 1000 for a, b in combinations(pictures, 2))


@pytest.mark.parametrize("surface", [Surface.PAVEMENT, Surface.MUD, Surface.WATER])
def test_a_hovercraft_blows_a_skirt_and_leaves_no_mark(surface):
    marks, blown = alive(driven(gear=Gear.HOVER, surface=surface, **SIDEWAYS))
    assert marks == 0 < blown


def test_throttle_and_slip_each_throw_more_dirt():
    cases = ({}, {"throttle": 1.0}, {"throttle": 1.0} | SIDEWAYS)
    thrown = [alive(driven(surface=Surface.GRAVEL, **case))[1] for case in cases]
    assert 0 < thrown[0] < thrown[1] < thrown[2]


@pytest.mark.parametrize("side", [1, -1])
def test_dirt_flies_to_the_outside_of_the_turn(canvas, side):
    trails = driven(surface=Surface.MUD, heading=side * 0.5)
    rows = covered(picture(canvas, trails.particles)).nonzero()[1]
    assert side * (100 - rows.mean()) > 15


def test_spray_grows_with_speed_and_with_the_wet():
    cases = ((0, 60), (0.5, 60), (2, 60), (2, 25))
    dry, damp, soaked, slow = (alive(driven(wetness=wet, mps=mps))[1] for wet, mps in cases)
    assert 0 == dry < damp < soaked > slow > 0


def test_more_streaks_show_as_the_tow_builds(canvas):
    def streaked(tow):
        canvas.clear(GREY)
        draw_slipstream(canvas, LENS, frame_of(position=10, velocity=80, tow=tow), 0)
        return covered(pixels_of(canvas)).sum()

    assert 0 == streaked(0.0) < streaked(0.3) < streaked(0.6) < streaked(1.0)


def test_a_harder_hit_throws_more_sparks():
    def sparks(closing_mph):
        trails = Trails(setup_of())
        trails.update(frame_of(1, 1.0), [Contact(1.0, 0, "front", 1400, closing_mph, 0, 0)])
        return alive(trails)[1]

    assert 0 < sparks(3) < sparks(60)


def test_a_pile_up_fills_the_pools_and_then_it_all_fades(canvas):
    trails = driven(40, 3, motion=Motion.SPIN, surface=Surface.GRAVEL, mps=40)
    assert np.greater(alive(trails, 3), (0.9 * MARKS, 0.8 * PARTICLES)).all()
    assert alive(trails, 30) == (0, 0)


def test_in_a_crowd_the_followed_car_keeps_the_longest_trail(canvas):
    trails, lanes = Trails(setup_of(6)), 3j * np.arange(6) - 8j
    for time_s in np.linspace(0, 1, 21):
        trails.update(frame_of(6, time_s, position=lanes + 20 * time_s, velocity=20, skid=1.0), [])
    for pool in (trails.marks, trails.particles):
        lengths = []
        for followed in (5, 0):
            canvas.clear(GREY)
            pool.draw(canvas, LENS, 1, raised=False, followed=followed)
            lengths.append(covered(pixels_of(canvas))[:, :20].any(axis=1).sum())
        assert lengths[0] < lengths[1]


def test_no_mark_joins_a_car_to_where_it_was_taken_from():
    trails = driven(skid=1.0)
    before = alive(trails, 1.1)[0]
    trails.update(frame_of(1, 1.1, position=300j, velocity=20, skid=1.0), [])
    assert alive(trails, 1.1)[0] == before


def test_going_back_keeps_the_marks_from_before_and_a_restart_keeps_none(canvas):
    trails = driven(skid=1.0)
    trails.update(frame_of(1, 0.5, position=10, velocity=20), [])
    along = covered(picture(canvas, trails.marks)).any(axis=1).nonzero()[0]
    assert 200 < along[-1] < 260
    trails.update(frame_of(1, -4.0), [])
    assert alive(trails) == (0, 0)


def test_nothing_shows_before_it_happens():
    trails = Trails(setup_of())
    trails.update(frame_of(1, 1.0), [Contact(1.0, 0, "front", 1400, 50, 0, 0)])
    assert alive(trails, 0.99) == (0, 0)


@pytest.mark.parametrize("leaking", [False, True])
def test_a_leak_leaves_a_trail_of_fuel(leaking):
    trails = Trails(setup_of())
    for time_s in (10.0, 10.1, 10.2):
        state = {"position": 30 * time_s, "velocity": 30, "leaking": leaking}
        trails.update(frame_of(1, time_s, **state), [])
    assert trails.marks.alive(10.2).any() == leaking
