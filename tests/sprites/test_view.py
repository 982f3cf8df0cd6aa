import math
from dataclasses import replace

import numpy as np
import pytest

from ai.aid_cues import RED, Guidance
from maps.course import Deck
from sprites.camera import Camera, Lens
from sprites.canvas import Canvas
from sprites.overlays.driving_aids import RacingLine
from sprites.view import RaceView
from tests.sprites.scenes import course_named, frame_of, pixels_of, procession, setup_for

SIZE = (640, 360)


class Studio:
    """Two cars, the second followed."""

    def __init__(self, course):
        self.course, self.canvas = course, Canvas.hidden(SIZE)
        self.view = RaceView(self.canvas, course, setup_for(course, 2))

    def shoot(self, frame, **options):
        camera = Camera()
        camera.follow(frame, 1)
        self.canvas.clear()
        self.view.draw(frame, camera, **options)
        return pixels_of(self.canvas)


@pytest.fixture(scope="module")
def studio():
    return Studio(course_named("bowtie"))


def changed(one, other):
    return (np.abs(one - other).max(axis=2) > 12).sum()


@pytest.mark.parametrize(
    "state",
    [
        {"brake": 1.0},
        {"ghost": True},
        {"roll": math.pi / 2},
        {"roll": math.pi},
        {"height_m": 3.0},
    ],
    ids=str,
)
def test_what_a_car_is_doing_shows(studio, state):
    calm = studio.shoot(procession(studio.course, 2, 100, 0))
    assert changed(calm, studio.shoot(procession(studio.course, 2, 100, 0, **state))) > 30


def test_the_marker_can_be_left_off(studio):
    frame = procession(studio.course, 2, 100, 0)
    assert changed(studio.shoot(frame), studio.shoot(frame, marker=False)) > 50


def test_a_bridge_hides_cars_below_it_but_for_the_followed_one(studio):
    road, decks = studio.course.road, studio.course.decks
    over, under = road.points[decks == Deck.BRIDGE], road.points[decks == Deck.GROUND]
    crossing = over[np.abs(over[:, None] - under).min(axis=1).argmin()]

    def seen(car, deck):
        frame = frame_of(2, position=[crossing + 3j, crossing - 3j], deck=deck)
        turned = replace(frame, roll=np.where(np.arange(2) == car, math.pi, 0))
        return changed(studio.shoot(frame, marker=False), studio.shoot(turned, marker=False))

    assert seen(0, Deck.GROUND) == 0
    assert min(seen(0, Deck.BRIDGE), seen(0, Deck.RAMP), seen(1, Deck.GROUND)) > 30


def test_a_view_keeps_to_its_viewport(studio):
    frame, camera, canvas = procession(studio.course, 2, 900, 30), Camera(), studio.canvas
    camera.follow(frame, 1)
    canvas.clear((255, 0, 255))
    with canvas.viewport((320, 0, 320, 360)):
        studio.view.draw(frame, camera)
    untouched = (pixels_of(canvas) == (255, 0, 255)).all(axis=2)
    assert untouched[:320].all() and not untouched[320:].any()


def line_pictures(urgency, starts_m=(0,)):
    canvas = Canvas.hidden(SIZE)
    line = RacingLine(canvas)
    for start_m in starts_m:
        points = start_m + np.arange(0, 200, 2.0) + 0j
        canvas.clear((0, 0, 0))
        line.draw(Guidance(points, np.full(100, urgency), None), Lens(80 + 0j, 10, 0, SIZE))
        yield pixels_of(canvas)


def test_the_line_runs_from_green_to_red_and_changes_shape_too():
    go, lift, brake = (next(line_pictures(urgency)) for urgency in (0, RED - 0.01, RED))
    red_to_green = [each[..., 0].sum() / each[..., 1].sum() for each in (go, lift, brake)]
    assert red_to_green[0] < 0.5 < red_to_green[1] < 2 < red_to_green[2]
    go, lift, brake = (each.max(axis=2) > 100 for each in (go, lift, brake))
    assert min((go ^ lift).sum(), (lift ^ brake).sum()) > 0.3 * lift.sum()


def test_the_marks_leave_a_gap_round_each_car():
    canvas, lens = Canvas.hidden(SIZE), Lens(80 + 0j, 10, 0, SIZE)
    canvas.clear((0, 0, 0))
    line = Guidance(np.arange(0, 200, 2.0) + 0j, np.full(100, RED), None)
    RacingLine(canvas).draw(line, lens, np.array([80 + 0j]))
    marked = pixels_of(canvas).any(axis=(1, 2))
    assert not marked[320 - 30 : 320 + 30].any() and marked[:200].any()


def test_the_marks_lie_still_as_the_line_moves_on():
    first, *later = line_pictures(0, (0, 2, 4, 10))
    assert first.any() and all(changed(first, picture) == 0 for picture in later)
