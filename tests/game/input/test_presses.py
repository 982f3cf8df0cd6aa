import pygame

from game.input.presses import Presses
from game.input.signals import Device, Pad
from tests.game.events import axis, key

STICK = pygame.CONTROLLER_AXIS_LEFTY


def test_a_trembling_stick_presses_once():
    presses = Presses()
    travels = [0.2, 0.62, 0.58, 0.63, 1.0, 0.1, 0.9]
    pressed = [control for t in travels for control in presses.handle(axis(STICK, t))]
    assert pressed == [Pad.STICK_DOWN] * 2


def test_a_held_key_repeats_after_a_wait_until_it_is_let_go():
    presses = Presses()
    presses.handle(key(pygame.KSCAN_DOWN))
    repeats = [presses.repeated(0.01) for _ in range(100)]
    presses.handle(key(pygame.KSCAN_DOWN, down=False))
    assert not any(repeats[:30])
    assert 7 <= repeats.count(pygame.KSCAN_DOWN) <= 10
    assert presses.repeated(1) is None


def test_the_device_follows_presses_and_ignores_drift():
    presses = Presses()
    presses.handle(axis(STICK, 0.2))
    assert presses.device is Device.KEYBOARD
    presses.handle(axis(STICK, 1))
    assert presses.device is Device.PAD
    presses.handle(key(pygame.KSCAN_A))
    assert presses.device is Device.KEYBOARD
