from math import radians

import numpy as np
import pytest

from rules.terrain import Gear
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.cars.car_sprites import CarSprites
from sprites.cars.posture import Postures, lock_degrees
from tests.game.sound.recording import setup_of
from tests.sprites.scenes import frame_of, pixels_of


def pulled(postures, mps2, frames_per_s=60, seconds=0.5):
    """The last frame, in which the car does 30 m/s along its nose."""
    for time_s in np.linspace(-seconds, 0, round(seconds * frames_per_s) + 1):
        postures.update(frame := frame_of(1, 5 + time_s, velocity=30 + mps2 * time_s))
    return frame


def lean_m(mps2, **options):
    postures = Postures(setup_of())
    return postures.of(pulled(postures, mps2, **options), 0).lean_m


@pytest.mark.parametrize("side", [1, -1])
def test_the_wheels_steer_into_a_corner_and_against_a_slide(side):
    assert side * lock_degrees(side, side * radians(7), Gear.WHEELED) > 15
    assert side * lock_degrees(side, side * radians(25), Gear.WHEELED) < -15
    assert side * lock_degrees(side, side * radians(40), Gear.HOVER) > 15


def test_the_body_dives_squats_and_rolls_outward():
    assert lean_m(0) == 0
    assert lean_m(-20).real > lean_m(-5).real > 0 > lean_m(10).real
    assert lean_m(25j).imag < -0.1 < 0.1 < lean_m(-25j).imag


def test_the_lean_is_the_same_at_any_frame_rate_and_ends_when_a_replay_skips():
    assert lean_m(10j, frames_per_s=10) == pytest.approx(lean_m(10j, frames_per_s=144))
    postures = Postures(setup_of())
    pulled(postures, 25j)
    postures.update(frame := frame_of(1, 60.0, velocity=-30))
    assert postures.of(frame, 0).lean_m == 0


def test_the_lean_shows():
    canvas = Canvas.hidden((80, 60))

    def paint_y(mps2):
        field = CarSprites(canvas, setup_of())
        canvas.clear()
        field.draw(pulled(field.postures, mps2), Lens(0j, 10, 0, canvas.size), [0])
        red, green, _ = pixels_of(canvas).T
        return (red - green > 100).nonzero()[0].mean()

    assert paint_y(25j) + 1 < paint_y(0) < paint_y(-25j) - 1
