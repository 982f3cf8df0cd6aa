"""Keeps every plugged-in pad open, since SDL sends events only from open ones."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

SHORTEST_RUMBLE_MS, LONGEST_RUMBLE_MS = 70, 380


class Pads:
    def __init__(self) -> None:
        self._open: dict[int, controller.Controller] = {}
        controller.init()
        for index in range(controller.get_count()):
            self._plug_in(index)

    @property
    def plugged(self) -> list[int]:
        return list(self._open)

    def handle(self, event: pygame.Event) -> int | None:
        """Returns the pad that has just been plugged in, if one has."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            return self._plug_in(event.device_index)
        if event.type == pygame.CONTROLLERDEVICEREMOVED and event.instance_id in self._open:
            self._open.pop(event.instance_id).quit()
        return None

    def model(self, pad: int) -> str:
        """Unlike its id, this is the same when a pad is plugged in again."""
        with suppress(pygame.error, KeyError):
            return str(self._open[pad].as_joystick().get_guid())
        return ""

    def rumble(self, pad: int | None, strength: float) -> None:
        """A harder jolt, up to 1, is deeper and longer. A pad with no motors does nothing."""
        if pad in self._open:
            lasts_ms = SHORTEST_RUMBLE_MS + (LONGEST_RUMBLE_MS - SHORTEST_RUMBLE_MS) * strength
            with suppress(pygame.error):
                self._open[pad].rumble(strength, min(0.2 + strength, 1), round(lasts_ms))

    def _plug_in(self, index: int) -> int | None:
        """A device that is no pad, or has gone again already, is passed over."""
        with suppress(pygame.error):
            if controller.is_controller(index):
                pad = controller.Controller(index)
                instance: int = pad.as_joystick().get_instance_id()
                self._open[instance] = pad
                return instance
        return None
