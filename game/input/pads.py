"""Keeps every plugged-in pad open, since SDL sends events only from open ones."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller


class Pads:
    def __init__(self) -> None:
        self._open: dict[int, controller.Controller] = {}
        controller.init()
        for index in range(controller.get_count()):
            self._plug_in(index)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug_in(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED and event.instance_id in self._open:
            self._open.pop(event.instance_id).quit()

    def _plug_in(self, index: int) -> None:
        """A device that is no pad, or has gone again already, is passed over."""
        with suppress(pygame.error):
            if controller.is_controller(index):
                pad = controller.Controller(index)
                self._open[pad.as_joystick().get_instance_id()] = pad
