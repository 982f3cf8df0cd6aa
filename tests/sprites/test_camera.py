import cmath
import math
from itertools import pairwise

import numpy as np
import pytest

from rules.cars.catalogue import shipped_specs
from rules.motion import Motion
from sprites.camera import Camera, Distance
from tests.sprites.scenes import frame_of

HD = (1280, 720)
CAR_M = 4.572
TOP_MPS = max(car.top_speed_mph for car in shipped_specs("f1")) * 0.44704
TOWED_MPS = 1.08 * TOP_MPS
AHEAD_S = {Distance.STANDARD: 1.1, Distance.FAR: 1.5}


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
@pytest.mark.parametrize(("distance", "ahead_s"), AHEAD_S.items())
def test_the_road_ahead_is_in_view_flat_out_in_any_direction(size, car_up, distance, ahead_s):
    for degrees in (0, 20, 45, 80, 90, 135, 180, 270):

        def launch(time_s, degrees=degrees):
            """To the top speed, and then on in a tow."""
            speed = np.interp(time_s, [0, 6, 7, 8], [0, TOP_MPS, TOP_MPS, TOWED_MPS])
            return cmath.rect(speed, math.radians(degrees))

        camera = Camera(distance, car_up=car_up)
        for position, velocity, lens in drive(camera, launch, 9, hz=5, size=size):
            assert lens.shows(lens.to_screen(position + np.array([0, ahead_s]) * velocity)).all()


@pytest.mark.parametrize("speed", [15, 45, 70, TOP_MPS])
@pytest.mark.parametrize("car_up", [False, True])
@pytest.mark.parametrize(("distance", "ahead_s"), AHEAD_S.items())
def test_the_road_ahead_is_in_view_cornering_at_three_g(speed, car_up, distance, ahead_s):
    def circling(time_s):
        return cmath.rect(speed, time_s * 29.4 / speed)

    for position, velocity, lens in drive(Camera(distance, car_up=car_up), circling, 20, hz=8):
        assert lens.shows(lens.to_screen(np.array([position + ahead_s * velocity]))).all()


@pytest.mark.parametrize("degrees", range(0, 360, 15))
@pytest.mark.parametrize("speed", [TOP_MPS, TOWED_MPS])
def test_at_top_speed_the_standard_camera_has_26_pixels_of_car_and_1_1_s_of_road(degrees, speed):
    velocity = cmath.rect(speed, math.radians(degrees))
    *_, (position, _, lens) = drive(Camera(), lambda t: velocity, 1, hz=2)
    assert lens.px_per_m * CAR_M >= 26
    assert lens.shows(lens.to_screen(np.array([position + 1.1 * velocity])))
    assert lens.shows(lens.to_screen(np.array([position])), -60), "the gauge fits behind the car"


@pytest.mark.parametrize("distance", Distance)
def test_it_zooms_out_with_speed_and_yet_the_ground_goes_by_ever_faster(distance):
    shots = list(drive(Camera(distance), lambda t: 8j * t, 12, hz=5))
    zooms = [lens.px_per_m for *_, lens in shots]
    rushes = [abs(velocity) * lens.px_per_m for _, velocity, lens in shots]
    assert zooms == sorted(zooms, reverse=True) and rushes == sorted(rushes)


def test_each_camera_is_closer_than_the_next():
    for speed in (0, 50, TOP_MPS):
        shots = (next(drive(Camera(each), lambda t, v=speed: v, 0)) for each in Distance)
        close, standard, far = (lens.px_per_m for *_, lens in shots)
        assert close > 1.2 * standard > 1.2**2 * far


@pytest.mark.parametrize("car_up", [False, True])
@pytest.mark.parametrize("speed", [12, 30, 80])
def test_a_sliding_nose_does_not_move_the_picture(car_up, speed):
    def lenses(slip):
        nose = {"heading": lambda t: slip * math.sin(3 * t)}
        return [lens for *_, lens in drive(Camera(car_up=car_up), lambda t: speed, 2, **nose)]

    assert lenses(math.radians(50)) == lenses(0)


def test_car_up_does_not_turn_over_in_reverse():
    shots = drive(Camera(car_up=True), lambda t: 10 - 8 * t, 3, heading=lambda t: 0)
    assert {lens.angle for *_, lens in shots} == {-math.pi / 2}


def test_north_is_up_by_default():
    assert {lens.angle for *_, lens in drive(Camera(), lambda t: cmath.rect(40, t), 4)} == {0}


def test_car_up_turns_gently_until_the_nose_points_up():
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
