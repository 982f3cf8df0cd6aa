"""Single presses, with repeat, for menus and for the keys that pause and restart."""

import pygame

from game.input.signals import PRESSED, RELEASED, Control, Device, device_of, signals

REPEAT_AFTER_S = 0.35
REPEAT_EVERY_S = 0.08


class Presses:
    def __init__(self) -> None:
        self.device = Device.KEYBOARD
        """The prompts show the device last used."""
        self.pad: int | None = None
        """Which pad made the last press, if one did."""
        self._down: set[tuple[int | None, Control]] = set()
        self._latest: tuple[int | None, Control] | None = None
        self._repeat_in_s = 0.0

    def handle(self, event: pygame.Event) -> list[Control]:
        if event.type == pygame.WINDOWFOCUSLOST:
            self._down.clear()
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self.device = Device.KEYBOARD
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._down = {(pad, c) for pad, c in self._down if pad != event.instance_id}
        pressed = []
        for signal in signals(event):
            source = (signal.pad, signal.control)
            if signal.travel < RELEASED:
                self._down.discard(source)
            elif signal.travel >= PRESSED and source not in self._down:
                self._down.add(source)
                self._latest, self._repeat_in_s = source, REPEAT_AFTER_S
                self.device, self.pad = device_of(signal.control), signal.pad
                pressed.append(signal.control)
        return pressed

    def repeated(self, dt_s: float) -> Control | None:
        """The control last pressed, each time that it has been held long enough to repeat."""
        if self._latest is None or self._latest not in self._down:
            return None
        self._repeat_in_s -= dt_s
        if self._repeat_in_s > 0:
            return None
        self._repeat_in_s = REPEAT_EVERY_S
        return self._latest[1]

    def stop_repeating(self) -> None:
        """Nothing repeats until the next press, so a held throttle cannot run through a menu."""
        self._latest = None
