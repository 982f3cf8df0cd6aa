"""Keeps every pad and wheel open, since SDL sends events only from open ones."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from game.input.layouts import Layout, Readings, names_in, readings_in, readings_of
from game.input.names import PadNames, names_on
from game.input.signals import BUTTONS, PRESSED, SIGNAL, Signal

SHORTEST_RUMBLE_MS, LONGEST_RUMBLE_MS = 70, 380
BLUETOOTH_RUMBLE = ("SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", "SDL_JOYSTICK_HIDAPI_PS5_RUMBLE")
HOW_TO_SET_UP = "To use it, choose Settings, then Wheels and other pads."


class _Device(NamedTuple):
    """All is read on opening, as the index that SDL opens it by changes when another goes."""

    joystick: pygame.joystick.JoystickType
    mapped: controller.Controller | None
    model: str
    name: str


class Pads:
    """The open pads, by SDL's instance id. A device with a layout is a pad like any other."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.layouts: Mapping[str, Layout] = {}
        """The layouts are kept by model."""
        self._tell = tell
        self._open: dict[int, _Device] = {}
        for hint in BLUETOOTH_RUMBLE:
            os.environ.setdefault(hint, "1")
        controller.init()
        for index in range(controller.get_count()):
            self._plug_in(index)

    @property
    def plugged(self) -> list[int]:
        return [
            pad for pad, each in self._open.items() if each.mapped or each.model in self.layouts
        ]

    @property
    def unmapped(self) -> dict[int, str]:
        """The names of those that SDL has no mapping for, whether they have a layout or not."""
        return {pad: each.name for pad, each in self._open.items() if not each.mapped}

    def translated(self, event: pygame.Event) -> list[pygame.Event]:
        """The event, or what it would be from a mapped pad."""
        if event.type == pygame.JOYDEVICEADDED:
            return self._welcome(event.device_index)
        readings = readings_in(event)
        device = self._open.get(event.instance_id) if readings else None
        if device is None or device.mapped or (pad := self._worked_by(event.instance_id)) is None:
            return [event]
        events = []
        for control, source in self.layouts[self.model(pad)].items():
            if source.model == device.model and (source.kind, source.index) in readings:
                travel = source.travel(readings[source.kind, source.index])
                travel = float(travel > PRESSED) if control in BUTTONS else travel
                events.append(pygame.Event(SIGNAL, signal=Signal(control, travel, pad)))
        return events

    def handle(self, event: pygame.Event) -> int | None:
        """Returns the pad that has just been plugged in, if one has."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            return self._plug_in(event.device_index)
        if event.type == pygame.CONTROLLERDEVICEREMOVED and event.instance_id in self._open:
            device = self._open.pop(event.instance_id)
            if device.mapped:
                device.mapped.quit()
        return None

    def model(self, pad: int) -> str:
        """Unlike its id, this is the same when a pad is plugged in again."""
        return self._open[pad].model if pad in self._open else ""

    def names(self, pad: int | None) -> PadNames:
        """What is printed on it or, if no pad is in use, on the first that is plugged in."""
        pad = next(iter(self.plugged), None) if pad is None else pad
        if pad is None or pad not in self._open:
            return {}
        device = self._open[pad]
        if device.mapped or device.model not in self.layouts:
            return names_on(device.model, device.name)
        return names_in(self.layouts[device.model])

    def readings(self) -> dict[int, Readings]:
        """The present readings of the unmapped devices."""
        return {pad: readings_of(self._open[pad].joystick) for pad in self.unmapped}

    def rumble(self, pad: int | None, strength: float) -> None:
        """A harder jolt, up to 1, is deeper and longer. A pad with no motors does nothing."""
        if pad in self._open:
            lasts_ms = SHORTEST_RUMBLE_MS + (LONGEST_RUMBLE_MS - SHORTEST_RUMBLE_MS) * strength
            with suppress(pygame.error):
                self._open[pad].joystick.rumble(strength, min(0.2 + strength, 1), round(lasts_ms))

    def _welcome(self, index: int) -> list[pygame.Event]:
        """SDL announces a mapped pad by itself."""
        if (pad := self._plug_in(index)) is None or (device := self._open[pad]).mapped:
            return []
        if device.model in self.layouts:
            return [pygame.Event(pygame.CONTROLLERDEVICEADDED, device_index=index)]
        if not any(_uses(layout, device.model) for layout in self.layouts.values()):
            self._tell(f"{device.name} is not set up. {HOW_TO_SET_UP}")
        return []

    def _worked_by(self, unmapped: int) -> int | None:
        """The device itself, or the wheel that these are the pedals of."""
        model = self.model(unmapped)
        pads = (unmapped, *self.unmapped)
        return next(
            (pad for pad in pads if _uses(self.layouts.get(self.model(pad), {}), model)), None
        )

    def _plug_in(self, index: int) -> int | None:
        """A device that has gone again already is passed over."""
        with suppress(pygame.error):
            joystick = pygame.Joystick(index)
            if (pad := joystick.get_instance_id()) not in self._open:
                mapped = controller.Controller(index) if controller.is_controller(index) else None
                name = f"{joystick.get_name() or 'A device'}".strip()
                self._open[pad] = _Device(joystick, mapped, joystick.get_guid(), name)
            return pad
        return None


def _uses(layout: Layout, model: str) -> bool:
    return any(source.model == model for source in layout.values())
