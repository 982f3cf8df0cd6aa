"""Turns SDL's key and controller events into one kind of signal."""

from dataclasses import dataclass
from enum import Enum, StrEnum

import pygame

AXIS_FULL = 32767
PRESSED = 0.6
"""From this share of its travel, a stick or trigger counts as a pressed button."""
RELEASED = 0.4
SIGNAL = pygame.event.custom_type()
"""The type of an event that holds a `signal` ready made."""


class Device(StrEnum):
    KEYBOARD = "keyboard"
    PAD = "pad"


class Pad(Enum):
    """A button, a trigger, or one direction of a stick. Buttons come first, in SDL's order.

    It is not text, or `BACK` would equal the action of that name.
    """

    A = "a"
    B = "b"
    X = "x"
    Y = "y"
    BACK = "back"
    GUIDE = "guide"
    START = "start"
    LEFT_CLICK = "left_click"
    RIGHT_CLICK = "right_click"
    LEFT_SHOULDER = "left_shoulder"
    RIGHT_SHOULDER = "right_shoulder"
    DPAD_UP = "dpad_up"
    DPAD_DOWN = "dpad_down"
    DPAD_LEFT = "dpad_left"
    DPAD_RIGHT = "dpad_right"
    STICK_LEFT = "stick_left"
    STICK_RIGHT = "stick_right"
    STICK_UP = "stick_up"
    STICK_DOWN = "stick_down"
    RIGHT_STICK_LEFT = "right_stick_left"
    RIGHT_STICK_RIGHT = "right_stick_right"
    RIGHT_STICK_UP = "right_stick_up"
    RIGHT_STICK_DOWN = "right_stick_down"
    LEFT_TRIGGER = "left_trigger"
    RIGHT_TRIGGER = "right_trigger"


Control = int | Pad
"""A key is its scancode: its position, whatever is printed on it."""

BUTTONS = tuple(Pad)[: pygame.CONTROLLER_BUTTON_DPAD_RIGHT + 1]
AXES: dict[int, dict[Pad, int]] = {
    pygame.CONTROLLER_AXIS_LEFTX: {Pad.STICK_LEFT: -1, Pad.STICK_RIGHT: 1},
    pygame.CONTROLLER_AXIS_LEFTY: {Pad.STICK_UP: -1, Pad.STICK_DOWN: 1},
    pygame.CONTROLLER_AXIS_RIGHTX: {Pad.RIGHT_STICK_LEFT: -1, Pad.RIGHT_STICK_RIGHT: 1},
    pygame.CONTROLLER_AXIS_RIGHTY: {Pad.RIGHT_STICK_UP: -1, Pad.RIGHT_STICK_DOWN: 1},
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: {Pad.LEFT_TRIGGER: 1},
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: {Pad.RIGHT_TRIGGER: 1},
}
ANALOGUE = frozenset(Pad) - frozenset(BUTTONS)
TRIGGERS = frozenset({Pad.LEFT_TRIGGER, Pad.RIGHT_TRIGGER})


@dataclass(frozen=True)
class Signal:
    control: Control
    travel: float
    """0 released, 1 fully pressed."""
    pad: int | None = None
    """SDL's instance id, or None for the keyboard."""


def device_of(control: Control) -> Device:
    return Device.PAD if isinstance(control, Pad) else Device.KEYBOARD


def signals(event: pygame.Event) -> list[Signal]:
    if event.type == SIGNAL:
        return [event.signal]
    if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.scancode:
        return [Signal(event.scancode, float(event.type == pygame.KEYDOWN))]
    if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
        travel = float(event.type == pygame.CONTROLLERBUTTONDOWN)
        known = 0 <= event.button < len(BUTTONS)
        return [Signal(BUTTONS[event.button], travel, event.instance_id)] if known else []
    if event.type == pygame.CONTROLLERAXISMOTION:
        return [
            Signal(control, min(max(sign * event.value / AXIS_FULL, 0.0), 1.0), event.instance_id)
            for control, sign in AXES.get(event.axis, {}).items()
        ]
    return []
