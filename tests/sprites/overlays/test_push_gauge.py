import numpy as np
import pytest
from msgspec.structs import replace

from sprites.camera import Camera, Lens
from sprites.canvas import Canvas
from sprites.overlays.push_gauge import Gauge, draw_gauge
from sprites.palette import AMBER, CYAN, RED
from sprites.view import RaceView
from tests.sprites.scenes import course_named, pixels_of, procession, setup_for

SIZE = (1280, 720)
CAR_M = 4.572


def picture(gauge, px_per_m=8.0):
    """The 200 pixels round a car that is going to the right."""
    canvas = Canvas.hidden(SIZE)
    canvas.clear((0, 0, 0))
    draw_gauge(canvas, Lens(0j, px_per_m, 0, SIZE), gauge, 0j, 1 + 0j)
    return pixels_of(canvas)[540:740, 260:460]


def amount(colour, gauge):
    return (np.abs(picture(gauge) - colour).max(axis=2) < 30).sum()


def test_it_drains_and_is_as_long_as_it_lasts():
    full, half, small = (Gauge(*each, True, 1.0) for each in ((1, 2.4), (0.5, 2.4), (1, 1.2)))
    assert amount(CYAN, half) == pytest.approx(amount(CYAN, full) / 2, rel=0.15)
    whole = [picture(each).any(axis=2).sum() for each in (full, half, small)]
    assert whole[0] == whole[1] == pytest.approx(2 * whole[2], rel=0.15)


def test_it_warns_and_then_shows_the_dice():
    for left, size_s, colour in ((0.5, 2, CYAN), (0.2, 2, AMBER), (0, 2, RED), (1, 0, RED)):
        gauge = Gauge(left, size_s, True, 1.0)
        assert [each for each in (CYAN, AMBER, RED) if amount(each, gauge) > 30] == [colour]


@pytest.mark.parametrize("px_per_m", [4, 8, 14])
@pytest.mark.parametrize("left", [0, 1])
def test_it_covers_neither_the_car_nor_the_road_ahead(px_per_m, left):
    xs, ys = picture(Gauge(left, 3.2, True, 1.0), px_per_m).any(axis=2).nonzero()
    drawn = (xs - 100 + 1j * (ys - 100)) / px_per_m
    assert np.abs(drawn).min() > 0.56 * CAR_M and drawn.real.max() < 0.7 * CAR_M


@pytest.mark.parametrize("push", [True, False])
def test_it_shows_only_while_in_use_and_where_the_rules_have_push(push):
    course, canvas, camera = course_named(), Canvas.hidden((320, 200)), Camera()
    setup = setup_for(course, 1)
    view = RaceView(canvas, course, replace(setup, rules=replace(setup.rules, push=push)))
    pictures = []
    for time_s, left in ((10, 1.0), (11, 0.5), (11.1, 1.0), (12, 1.0)):
        frame = procession(course, 1, 100, 0, time_s=time_s, push_left=left, push_size_s=2.0)
        camera.follow(frame, 0)
        view.draw(frame, camera)
        pictures.append(pixels_of(canvas))
    assert [(each != pictures[0]).any() for each in pictures[1:]] == [push, push, False]
