"""SDL's own virtual pad, so that plugging in and out is real."""

import ctypes
import sys
from pathlib import Path

import pygame
import pytest

from game.screens.pause import PAD_BACK, PAD_LOST
from game.screens.racing import Racing
from physics.controls import TICK_S

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds SDL through /proc")


class VirtualPad:
    def __init__(self, player):
        loaded = Path("/proc/self/maps").read_text().split()
        self.sdl = ctypes.CDLL(next(path for path in loaded if "/libSDL2-2" in path))
        self.sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
        self.sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
        self.player = player
        self.index = self.sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
        self.pump()
        instance = self.sdl.SDL_JoystickGetDeviceInstanceID(self.index)
        self.handle = ctypes.c_void_p(self.sdl.SDL_JoystickFromInstanceID(instance))
        for trigger in (pygame.CONTROLLER_AXIS_TRIGGERLEFT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT):
            self.move(trigger, -32768)

    def pump(self):
        kinds = range(pygame.CONTROLLERAXISMOTION, pygame.CONTROLLERDEVICEREMAPPED)
        self.player.send(*(event for event in pygame.event.get() if event.type in kinds))

    def move(self, axis, value):
        self.sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, value)
        self.pump()

    def tap_a(self):
        for down in (1, 0):
            self.sdl.SDL_JoystickSetVirtualButton(self.handle, pygame.CONTROLLER_BUTTON_A, down)
            self.pump()

    def unplug(self):
        self.sdl.SDL_JoystickDetachVirtual(self.index)
        self.pump()


def test_report_5_a_real_pad_plugs_in_and_out_and_is_analogue(start):
    player = start(dead_zone=0.0)
    pad = VirtualPad(player)
    pad.tap_a()
    pad.tap_a()
    assert isinstance(player.screen, Racing)
    pad.unplug()
    assert player.screen.reason == PAD_LOST
    pad = VirtualPad(player)
    assert player.screen.reason == PAD_BACK
    pad.tap_a()
    assert isinstance(player.screen, Racing)
    pad.move(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 0)
    pad.move(pygame.CONTROLLER_AXIS_LEFTX, -8192)
    controls = player.shell.seats[0].controls(TICK_S)
    pad.unplug()
    assert (controls.throttle, controls.steer) == pytest.approx((0.5, -0.25), abs=0.01)
