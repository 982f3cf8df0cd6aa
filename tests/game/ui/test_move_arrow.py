import numpy as np
import pygame
import pytest

from game.input.actions import Action
from game.input.bindings import DEFAULT_BINDINGS
from game.input.signals import Device
from game.ui.move_arrow import ArrowTip, Fan, Ring
from game.ui.page import Hotspot, Page
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.overlays.move_arrow import Label, draw_arrow, draw_dots, draw_labels, draw_reach
from sprites.palette import ACCENT, NIGHT

LENS = Lens(0j, 10.0, 0.0, (640, 360))
RIGHT, UP = frozenset({Action.RIGHT}), frozenset({Action.UP})


def test_a_ring_holds_the_tip_at_its_length_in_any_direction():
    tip = ArrowTip(Ring(1 + 1j, 5, 5), 359, 2 + 1j)
    tip.press(RIGHT)
    tip.press(UP)
    assert tip.setting == 1 + 5j
    tip.move_to(1 + 90j)
    assert (tip.setting, tip.point) == pytest.approx((90 + 5j, 1 + 6j))


def test_a_fan_finds_the_setting_between_its_samples_and_stops_at_its_edge():
    across, along = np.array([-1.0, 0, 1]), np.array([10.0, 20])
    fan = Fan(across, along, along + 4j * across[:, None])
    assert fan.setting_at(15 + 2j) == pytest.approx(0.5 + 15j)
    assert fan.setting_at(99 - 99j) == -1 + 20j
    assert fan.held(3 + 0j) == 1 + 10j


def test_a_held_key_moves_the_tip_faster_than_taps():
    def turned(gap_s):
        tip = ArrowTip(Ring(0, 5, 5), 0, 1)
        for _ in range(10):
            tip.press(RIGHT)
            tip.update(gap_s)
        return tip.setting.real

    assert turned(0.3) == 10 < turned(0.08) / 2


def test_the_mouse_drags_the_tip_but_not_from_a_panel():
    page, tip = (
        Page(Canvas.hidden(LENS.size), DEFAULT_BINDINGS, Device.KEYBOARD),
        ArrowTip(Ring(0, 0, 9), 0, 1),
    )
    page.spot((0, 0, 100, 100), Hotspot())

    def mouse(kind, *at):
        return tip.drag(pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT), LENS, page)

    assert not mouse(pygame.MOUSEBUTTONDOWN, 10, 10)
    assert mouse(pygame.MOUSEBUTTONDOWN, 330, 180) and mouse(pygame.MOUSEMOTION, 320, 230)
    mouse(pygame.MOUSEBUTTONUP, 320, 230)
    assert not mouse(pygame.MOUSEMOTION, 0, 230)
    assert tip.point == pytest.approx(5j)


def test_it_is_drawn_with_labels_that_keep_apart_and_on_the_screen():
    canvas, path = Canvas.hidden(LENS.size), np.array([0, 31 + 0j])
    canvas.text_log = []
    canvas.clear()
    draw_reach(canvas, LENS, Ring(0, 9, 9).outline)
    draw_dots(canvas, LENS, path * 1j)
    draw_arrow(canvas, LENS, path)
    draw_labels(canvas, LENS, [Label(31, "One"), Label(31, "Two")], path)
    picture, (one, two) = canvas.snapshot(), (drawn.rect for drawn in canvas.text_log)
    assert picture.get_at((500, 179))[:3] == ACCENT
    assert picture.get_at((290, 150))[:3] != NIGHT == picture.get_at((100, 100))[:3]
    assert not one.colliderect(two) and canvas.rect.contains(one.union(two))
