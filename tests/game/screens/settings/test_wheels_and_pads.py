"""SDL's own virtual devices, so that plugging in and out is real."""

import ctypes
import os
import sys
from pathlib import Path

import pygame
import pytest

from game.input.actions import Action
from game.input.layouts import UNSET
from game.input.names import name_of, names_on
from game.input.pads import BLUETOOTH_RUMBLE
from game.input.signals import Pad
from game.screens.dialogs.pause import PAD_BACK, PAD_LOST
from game.screens.race.screen import RaceScreen
from game.screens.settings.menu import SettingsScreen
from physics.controls import TICK_S
from tests.game.screens.monkey import DATA
from tests.game.screens.player import Player
from tests.sprites.text_checks import assert_text_is_clear

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds SDL through /proc")

GAMEPAD, WHEEL, UNKNOWN = 1, 2, 0
SONY, MICROSOFT = 0x054C, 0x045E
STEER, GAS, BRAKE = range(3)


class Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        ("numbers", ctypes.c_uint16 * 8),
        ("masks", ctypes.c_uint32 * 2),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


class Virtual:
    plugged = []  # noqa: RUF012

    def __init__(self, player, kind=GAMEPAD, name="Pad", vendor=0, rests=(0, 0, 0, 0, -1, -1)):
        loaded = Path("/proc/self/maps").read_text().split()
        self.sdl = ctypes.CDLL(next(path for path in loaded if "/libSDL2-2" in path))
        self.sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
        self.sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
        self.player = player
        numbers = (1, kind, len(rests), 15, kind == WHEEL, vendor, bool(vendor), 0)
        described = Description(numbers, name=name.encode())
        index = self.sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(described))
        self.id = self.sdl.SDL_JoystickGetDeviceInstanceID(index)
        self.plugged.append(self)
        self.pump()
        self.handle = ctypes.c_void_p(self.sdl.SDL_JoystickFromInstanceID(self.id))
        for axis, rest in enumerate(rests):
            self.sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, round(32767 * rest))
        self.pump()

    def pump(self):
        kinds = range(pygame.JOYAXISMOTION, pygame.CONTROLLERDEVICEREMAPPED)
        self.player.send(*(event for event in pygame.event.get() if event.type in kinds))

    def move(self, axis, *positions):
        for position in positions:
            self.sdl.SDL_JoystickSetVirtualAxis(self.handle, axis, round(32767 * position))
            self.pump()

    def tap(self, *buttons):
        for button in buttons:
            for down in (1, 0):
                self.sdl.SDL_JoystickSetVirtualButton(self.handle, button, down)
                self.pump()

    def nudge(self, way):
        for hat in (way, pygame.HAT_CENTERED):
            self.sdl.SDL_JoystickSetVirtualHat(self.handle, 0, hat)
            self.pump()

    def unplug(self):
        ids = map(self.sdl.SDL_JoystickGetDeviceInstanceID, range(self.sdl.SDL_NumJoysticks()))
        self.sdl.SDL_JoystickDetachVirtual(list(ids).index(self.id))
        self.plugged.remove(self)
        self.pump()


@pytest.fixture(autouse=True)
def tidy(monkeypatch):
    monkeypatch.setattr("sprites.view.RaceView.draw", lambda *_, **__: None)
    yield
    while Virtual.plugged:
        Virtual.plugged[0].unplug()


def wheel_for(player):
    """Its pedals rest at one end of their axes."""
    return Virtual(player, WHEEL, "Test Wheel", rests=(0, 1, 1))


def set_up(player, wheel, pedals):
    player.pick("settings", "wheels")
    wheel.tap(4)
    wheel.move(STEER, -0.1, -0.4, 0.15, 0, 0.4, 0)
    for pedal in (GAS, BRAKE):
        pedals.move(pedal, 0.7, 1, 0, -1, 1)
    wheel.tap(4, 9)
    wheel.nudge(pygame.HAT_UP)
    wheel.nudge(pygame.HAT_DOWN)
    wheel.nudge(pygame.HAT_UP)
    assert any("is taken for Menu up" in line for line in player.read())
    player.shell.messages.waiting.clear()
    player.read()
    assert_text_is_clear(player.canvas)
    wheel.tap(9)
    assert isinstance(player.screen, SettingsScreen)


def test_a_real_pad_plugs_in_and_out_and_is_analogue(start):
    player = start(dead_zone=0.0)
    pad = Virtual(player)
    pad.tap(0, 0)
    assert isinstance(player.screen, RaceScreen)
    pad.unplug()
    assert player.screen.reason == PAD_LOST
    pad = Virtual(player)
    assert player.screen.reason == PAD_BACK
    pad.tap(0)
    assert isinstance(player.screen, RaceScreen)
    pad.move(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 0)
    pad.move(pygame.CONTROLLER_AXIS_LEFTX, -0.25)
    controls = player.shell.seats[0].controls(TICK_S)
    assert (controls.throttle, controls.steer) == pytest.approx((0.5, -0.25), abs=0.01)
    assert not player.shell.messages.waiting


def test_pads_keep_their_models_and_seats_when_one_before_them_is_unplugged(start):
    player = start()
    spare, *pads = (Virtual(player, name=name) for name in ("Spare", "First", "Second"))
    spare.unplug()
    player.pick("split_screen", "start")
    for pad in pads * 2:
        pad.tap(0)
    player.wait(1.3)
    for pad in pads:
        pad.unplug()
    second, first = (Virtual(player, name=name) for name in ("Second", "First"))
    assert [member.pad for member in player.shell.party.members] == [first.id, second.id]


def test_each_person_is_prompted_with_the_names_on_their_own_pad(start):
    player = start()
    sony, xbox = Virtual(player, vendor=SONY), Virtual(player, vendor=MICROSOFT)
    player.pick("split_screen", "start")
    sony.tap(0)
    assert {"R2", "R1"} <= set(shown := player.read()) and not {"RT", "A", "B"} & set(shown)
    xbox.tap(0, 0)
    sony.tap(0)
    player.wait(1.3)
    player.read()
    across = {drawn.text: drawn.rect.x for drawn in player.canvas.text_log}
    assert across["R2"] < 640 < across["RT"]


@pytest.mark.parametrize(
    ("vendor", "name", "called"),
    [
        ("4c05", "Wireless Controller", "Cross R1 Share"),
        ("4c05", "DualSense Wireless Controller", "Cross R1 Create"),
        ("0d0f", "HORI Mini PS4 Controller", "Cross R1 Share"),
        ("4c05", "Sony PLAYSTATION(R)3 Controller", "Cross R1 Select"),
        ("7e05", "Pro Controller", "A R Minus"),
        ("5e04", "Xbox Series X Controller", "A RB Back"),
    ],
)
def test_a_pad_is_known_by_its_maker_or_its_name(vendor, name, called):
    names = names_on(f"03000000{vendor}0000{'0' * 16}", name)
    assert [
        name_of(each, names) for each in (Pad.A, Pad.RIGHT_SHOULDER, Pad.BACK)
    ] == called.split()


def test_sdl_is_asked_for_rumble_over_bluetooth_unless_the_player_says_not(monkeypatch):
    ps4, ps5 = BLUETOOTH_RUMBLE
    monkeypatch.delenv(ps4, raising=False)
    monkeypatch.setenv(ps5, "0")
    sdl = Virtual(Player()).sdl
    assert os.environ[ps5] == "0" and sdl.SDL_GetHintBoolean(b"SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", 0)


def test_a_wheel_is_told_of_set_up_and_remembered_and_then_works_like_a_pad(start):
    player = start(dead_zone=0.0)
    wheel = wheel_for(player)
    assert "Test Wheel is not set up" in player.shell.messages.waiting[0]
    set_up(player, wheel, wheel)
    wheel.unplug()
    player = Player()
    wheel = wheel_for(player)
    assert not player.shell.messages.waiting
    wheel.nudge(pygame.HAT_DOWN)
    assert player.screen.menu.focus == 1
    wheel.nudge(pygame.HAT_UP)
    wheel.tap(4, 4)
    assert player.shell.control_name(Action.FIRE) == "B5"
    assert {"B5", UNSET} <= set(player.read())
    assert_text_is_clear(player.canvas)
    wheel.move(STEER, 0.19)
    wheel.move(GAS, -0.9)
    wheel.move(BRAKE, 0.525)
    asked = player.shell.seats[0].controls(TICK_S)
    assert (asked.steer, asked.throttle, asked.brake) == pytest.approx((0.5, 1, 0.25), abs=0.01)
    wheel.unplug()
    assert player.screen.reason == PAD_LOST
    wheel_for(player)
    assert player.screen.reason == PAD_BACK


@pytest.mark.parametrize("kind", [GAMEPAD, WHEEL])
def test_a_playstation_pad_s_and_a_wheel_s_names_fit_the_fullest_bar_of_prompts(start, kind):
    player = start()
    device = wheel_for(player) if kind == WHEEL else Virtual(player, vendor=SONY)
    if kind == WHEEL:
        set_up(player, device, device)
    player.shell.uncover(player.shell.stack[0])
    player.send(pygame.Event(pygame.DROPFILE, file=str(DATA / "v2.hairpin")))
    device.nudge(pygame.HAT_UP) if kind == WHEEL else device.tap(pygame.CONTROLLER_BUTTON_DPAD_UP)
    player.shell.messages.waiting.clear()
    assert {"Highlights", "B10" if kind == WHEEL else "Share"} <= set(player.read())
    assert_text_is_clear(player.canvas)


def test_pedals_with_a_plug_of_their_own_work_the_seat_of_their_wheel(start):
    player = start(dead_zone=0.0)
    wheel, pedals = wheel_for(player), Virtual(player, UNKNOWN, "Pedals", rests=(0, 1, 1))
    set_up(player, wheel, pedals)
    wheel.move(STEER, -1)
    pedals.move(GAS, -1)
    seat = player.shell.seats[0]
    asked = seat.controls(TICK_S)
    assert (seat.pad, asked.steer, asked.throttle) == (wheel.id, -1, 1)
    assert player.shell.pads.plugged == [wheel.id]


def test_a_set_up_that_is_left_before_the_pedals_keeps_nothing(start):
    player = start()
    wheel = wheel_for(player)
    player.pick("settings", "wheels")
    wheel.tap(0)
    player.keys("RETURN " * 9 + "ESCAPE")
    assert isinstance(player.screen, SettingsScreen) and not player.shell.settings.layouts
