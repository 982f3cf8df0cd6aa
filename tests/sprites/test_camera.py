import cmath
import math
from itertools import pairwise

import numpy as np
import pytest

from rules.motion import Motion
from sprites.camera import Camera
from tests.sprites.scenes import frame_of

HD = (1280, 720)
CAR_M = 4.572


def drive(camera, velocity_at, seconds, *, hz=30, size=HD, **values):
    """Yields the position, velocity and lens of each frame. A value may be a function of time."""
    position = 0j
    for step in range(round(seconds * hz) + 1):
        time_s = step / hz
        velocity = velocity_at(time_s)
        position += velocity / hz if step else 0
        now = {"heading": cmath.phase(velocity)} | {k: at(time_s) for k, at in values.items()}
        camera.follow(frame_of(1, time_s, position=position, velocity=velocity, **now), 0)
        yield position, velocity, camera.lens(size)


@pytest.mark.parametrize("size", [HD, (1024, 640), (640, 720), (3840, 2160)])
@pytest.mark.parametrize("car_up", [False, True])
def test_a_second_and_a_half_is_in_view_flat_out_in_any_direction(size, car_up):
    for degrees in range(0, 360, 45):

        def launch(time_s, degrees=degrees):
            return cmath.rect(min(11 * time_s, 105), math.radians(degrees))

        for position, velocity, lens in drive(Camera(car_up=car_up), launch, 12, hz=10, size=size):
            assert lens.shows(lens.to_screen(np.array([position, position + 1.5 * velocity]))).all()


@pytest.mark.parametrize("speed", [15, 30, 45, 60, 96])
@pytest.mark.parametrize("car_up", [False, True])
def test_a_second_and_a_half_is_in_view_cornering_at_three_g(speed, car_up):
    def circling(time_s):
        return cmath.rect(speed, time_s * 29.4 / speed)

    for position, velocity, lens in drive(Camera(car_up=car_up), circling, 20, hz=15):
        assert lens.shows(lens.to_screen(np.array([position + 1.5 * velocity]))).all()


def test_it_zooms_out_with_speed_but_the_car_stays_fourteen_pixels_long():
    lengths = [lens.px_per_m * CAR_M for *_, lens in drive(Camera(), lambda t: 10j * t, 16)]
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[0] > 40 and lengths[-1] == pytest.approx(14)


def test_report_1_north_is_up_by_default():
    assert {lens.angle for *_, lens in drive(Camera(), lambda t: cmath.rect(40, t), 4)} == {0}


def test_report_1_car_up_turns_gently_until_the_nose_points_up():
    lenses = [lens for *_, lens in drive(Camera(car_up=True), lambda t: 30 if t < 1 else 30j, 5)]
    assert max(abs(b.angle - a.angle) for a, b in pairwise(lenses)) < math.radians(4)
    assert cmath.phase(1j * lenses[-1].gain) == pytest.approx(-math.pi / 2, abs=0.01)


@pytest.mark.parametrize("car_up", [False, True])
def test_a_spin_does_not_swing_the_picture(car_up):
    spin = {"heading": lambda t: 9 * t, "motion": lambda t: Motion.SPIN}
    shots = list(drive(Camera(car_up=car_up), lambda t: 40, 3, **spin))
    places = np.array([lens.to_screen(position) for position, _, lens in shots])
    assert np.abs(places - places[0]).max() < 1
    assert len({lens.angle for *_, lens in shots}) == 1


def test_a_crash_does_not_jerk_the_picture():
    shots = list(drive(Camera(), lambda t: 90 if t < 1 else -15, 4, hz=60))
    places = np.array([lens.to_screen(position) for position, _, lens in shots])
    assert np.abs(np.diff(places, 2)).max() < 2
    assert max(b[2].px_per_m / a[2].px_per_m for a, b in pairwise(shots)) < 1.01


def test_the_frame_rate_does_not_change_the_shot():
    def ending(hz):
        *_, (position, _, lens) = drive(Camera(), lambda t: cmath.rect(20 + 15 * t, t), 2, hz=hz)
        return lens.to_screen(position), lens.px_per_m

    (slow_place, slow_zoom), (quick_place, quick_zoom) = ending(30), ending(240)
    assert abs(slow_place - quick_place) < 6
    assert slow_zoom == pytest.approx(quick_zoom, rel=0.01)


def test_it_glides_after_a_recovery_and_cuts_to_another_car():
    camera = Camera()
    camera.follow(frame_of(2, 0.0, position=[0, 900]), 0)
    before = camera.lens(HD).centre
    camera.follow(frame_of(2, 0.016, position=[30j, 900]), 0)
    assert abs(camera.lens(HD).centre - before) < 3
    camera.follow(frame_of(2, 0.032, position=[30j, 900]), 1)
    assert abs(camera.lens(HD).centre - before - 900) < 0.01
