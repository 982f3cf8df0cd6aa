"""Wheels and pads that SDL has no mapping for: which input stands for which control of a pad."""

from collections.abc import Mapping
from typing import Annotated, Literal

import pygame
from msgspec import Meta, Struct

from game.input.signals import Pad

Kind = Literal["button", "axis", "hat_x", "hat_y"]
Position = Annotated[float, Meta(ge=-1, le=1)]
Readings = Mapping[tuple[Kind, int], float]
"""The positions of one device's inputs, each known by its kind and index."""

_SPOKEN = {
    Pad.STICK_LEFT: "Left",
    Pad.STICK_RIGHT: "Right",
    Pad.LEFT_TRIGGER: "Brake",
    Pad.RIGHT_TRIGGER: "Accel",
}
UNSET = "-"


class Input(Struct, frozen=True):
    """A button, or one way that an axis or a hat moves."""

    model: str
    """Each input names its own device, as pedals may have a plug of their own."""
    kind: Kind
    index: Annotated[int, Meta(ge=0)]
    rest: Position
    full: Position

    @property
    def name(self) -> str:
        return f"{self.kind.partition('_')[0].title()} {self.index + 1}"

    @property
    def short_name(self) -> str:
        return f"{self.kind[0].upper()}{self.index + 1}"

    def travel(self, position: float) -> float:
        span = self.full - self.rest
        return min(max((position - self.rest) / span, 0.0), 1.0) if span else 0.0

    def overlaps(self, other: "Input") -> bool:
        same = (self.model, self.kind, self.index) == (other.model, other.kind, other.index)
        return same and (self.full > self.rest) == (other.full > other.rest)


Layout = dict[Pad, Input]


def names_in(layout: Layout) -> dict[Pad, str]:
    """What prompts call the controls. A hat that stands for the D-pad keeps its arrows."""
    names = dict.fromkeys(Pad, UNSET) | {Pad.DPAD_LEFT: "Left", Pad.DPAD_RIGHT: "Right"}
    for control, source in layout.items():
        names[control] = _SPOKEN.get(control, source.short_name)
        if source.kind.startswith("hat") and control.value.startswith("dpad"):
            del names[control]
    return names


def readings_of(joystick: pygame.joystick.JoystickType) -> Readings:
    readings: dict[tuple[Kind, int], float] = {}
    for index in range(joystick.get_numbuttons()):
        readings["button", index] = float(joystick.get_button(index))
    for index in range(joystick.get_numaxes()):
        readings["axis", index] = joystick.get_axis(index)
    for index in range(joystick.get_numhats()):
        readings["hat_x", index], readings["hat_y", index] = joystick.get_hat(index)
    return readings


def readings_in(event: pygame.Event) -> Readings:
    if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
        return {("button", event.button): float(event.type == pygame.JOYBUTTONDOWN)}
    if event.type == pygame.JOYAXISMOTION:
        return {("axis", event.axis): event.value}
    if event.type == pygame.JOYHATMOTION:
        return {("hat_x", event.hat): event.value[0], ("hat_y", event.hat): event.value[1]}
    return {}
