import pygame
import pytest

from game.input.actions import Action
from game.input.bindings import Bindings
from game.input.driving import DrivingInput
from game.input.signals import Pad
from physics.controls import TICK_S, Controls
from tests.game.events import axis, button, focus_lost, key, unplug

STICK = pygame.CONTROLLER_AXIS_LEFTX
THROTTLE = pygame.CONTROLLER_AXIS_TRIGGERRIGHT


def fed(*events, **options):
    seat = DrivingInput(**options)
    for event in events:
        seat.handle(event)
    return seat


def seconds_until(seat, field, value):
    return TICK_S * next(t for t in range(1, 60) if getattr(seat.controls(TICK_S), field) == value)


@pytest.mark.parametrize(
    ("scancode", "field", "full"),
    [
        (pygame.KSCAN_LEFT, "steer", -1),
        (pygame.KSCAN_D, "steer", 1),
        (pygame.KSCAN_UP, "throttle", 1),
        (pygame.KSCAN_W, "throttle", 1),
        (pygame.KSCAN_S, "brake", 1),
    ],
)
def test_a_key_ramps_to_full_and_centres_faster(scancode, field, full):
    seat = fed(key(scancode))
    rise_s = seconds_until(seat, field, full)
    seat.handle(key(scancode, down=False))
    assert 0.099 <= rise_s <= 0.2
    assert seconds_until(seat, field, 0) < rise_s


def test_opposite_lock_passes_through_the_centre():
    seat = fed(key(pygame.KSCAN_LEFT))
    seconds_until(seat, "steer", -1)
    seat.handle(key(pygame.KSCAN_LEFT, down=False))
    seat.handle(key(pygame.KSCAN_RIGHT))
    assert 0.2 < seconds_until(seat, "steer", 1) < 0.3


def test_an_action_lasts_while_either_of_its_keys_is_down():
    seat = fed(key(pygame.KSCAN_UP), key(pygame.KSCAN_W), key(pygame.KSCAN_UP, down=False))
    assert [seat.controls(1).throttle for _ in range(2)] == [1, 1]


def test_a_tap_between_two_ticks_counts_once():
    seat = fed(key(pygame.KSCAN_R), key(pygame.KSCAN_R, down=False))
    assert [seat.controls(TICK_S).recover for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("travel", "steer"), [(0.19, 0), (0.6, 0.5), (-0.6, -0.5), (-1.00003, -1)])
def test_the_stick_is_analogue_beyond_its_dead_zone(travel, steer):
    seat = fed(axis(STICK, travel), dead_zone=0.2)
    assert seat.controls(TICK_S).steer == pytest.approx(steer, abs=1e-4)


def test_a_trigger_is_analogue():
    assert fed(axis(THROTTLE, 0.4), dead_zone=0).controls(TICK_S).throttle == pytest.approx(
        0.4, 1e-3
    )


def test_a_pad_button_ramps_like_a_key():
    bindings = Bindings().rebound(Action.STEER_LEFT, 0, Pad.DPAD_LEFT)
    seat = fed(button(pygame.CONTROLLER_BUTTON_DPAD_LEFT), bindings=bindings)
    assert 0.1 <= seconds_until(seat, "steer", -1) <= 0.2


def test_a_second_pad_drifting_on_the_sofa_does_not_steer():
    seat = fed(axis(STICK, 1, pad=0), axis(STICK, -0.3, pad=1))
    assert seat.controls(TICK_S).steer == 1


@pytest.mark.parametrize("loss", [focus_lost(), unplug()])
def test_nothing_stays_held_after_losing_the_focus_or_the_pad(loss):
    assert fed(axis(THROTTLE, 1), axis(STICK, 1), loss).controls(TICK_S) == Controls()


def test_losing_the_focus_releases_the_keys():
    assert fed(key(pygame.KSCAN_UP), key(pygame.KSCAN_X), focus_lost()).controls(1) == Controls()
