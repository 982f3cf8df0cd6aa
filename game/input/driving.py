"""One seat's keys and pad, as the `Controls` of each physics tick."""

import math

import pygame

from game.input.actions import Action
from game.input.bindings import DEFAULT_BINDINGS, Bindings
from game.input.signals import (
    ANALOGUE,
    PRESSED,
    TRIGGERS,
    Control,
    Device,
    Signal,
    device_of,
    signals,
)
from physics.controls import Controls

DEFAULT_DEAD_ZONE = 0.15
STEER_RAMP_S = 0.18
PEDAL_RAMP_S = 0.1
CENTRE_S = 0.07
"""A key that is let go takes this long to return from full to nothing."""
TRIGGER_DEAD_SHARE = 0.5
"""Triggers drift less than sticks, so they get this share of the dead zone."""


class DrivingInput:
    """Give it every event, and ask it for `controls` once a tick. It needs no window."""

    def __init__(
        self, bindings: Bindings = DEFAULT_BINDINGS, dead_zone: float = DEFAULT_DEAD_ZONE
    ) -> None:
        self.bindings = bindings
        self.dead_zone = dead_zone
        self.auto_throttle = False
        self.pad: int | None = None
        """The pad in the driver's hands. Another takes the seat over with a firm press."""
        self._travel: dict[Control, float] = {}
        self._bound_by: Bindings | None = None
        self._bound: dict[Action, list[Control]] = {}
        self._tapped: set[Control] = set()
        self._steer = self._throttle = self._brake = 0.0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.WINDOWFOCUSLOST:
            self._travel.clear()
            self._tapped.clear()
        elif event.type == pygame.CONTROLLERDEVICEREMOVED and event.instance_id == self.pad:
            self._take_pad(None)
        for signal in signals(event):
            self._receive(signal)

    def forget_presses(self) -> None:
        """Call this on leaving a menu, so that the button which closed it does nothing more."""
        self._tapped.clear()
        for action in (Action.RECOVER, Action.FIRE, Action.USE, Action.NEXT_USE):
            for control in self._controls(action):
                self._travel.pop(control, None)

    def controls(self, dt_s: float) -> Controls:
        wheel = self._digital(Action.STEER_RIGHT) - self._digital(Action.STEER_LEFT)
        self._steer = _ramp(self._steer, wheel, STEER_RAMP_S, dt_s)
        self._throttle = _ramp(self._throttle, self._digital(Action.THROTTLE), PEDAL_RAMP_S, dt_s)
        self._brake = _ramp(self._brake, self._digital(Action.BRAKE), PEDAL_RAMP_S, dt_s)
        stick = self._analogue(Action.STEER_RIGHT) - self._analogue(Action.STEER_LEFT)
        controls = Controls(
            steer=min(max(self._steer + stick, -1.0), 1.0),
            throttle=max(self._throttle, self._analogue(Action.THROTTLE)),
            brake=max(self._brake, self._analogue(Action.BRAKE)),
            push=self._held(Action.PUSH),
            recover=self._held(Action.RECOVER),
            fire=self._held(Action.FIRE),
            next_target=self._held(Action.NEXT_TARGET),
            next_aim=self._held(Action.AIM),
            use=self._held(Action.USE),
            next_use=self._held(Action.NEXT_USE),
        )
        self._tapped.clear()
        return controls

    def _receive(self, signal: Signal) -> None:
        if signal.pad is not None and signal.pad != self.pad:
            if signal.travel <= (self._dead(signal.control) if self.pad is None else PRESSED):
                return
            self._take_pad(signal.pad)
        self._travel[signal.control] = signal.travel
        if signal.travel and signal.control not in ANALOGUE:
            self._tapped.add(signal.control)

    def _take_pad(self, pad: int | None) -> None:
        self.pad = pad
        self._travel = {c: t for c, t in self._travel.items() if device_of(c) is Device.KEYBOARD}

    def _controls(self, action: Action) -> list[Control]:
        if self._bound_by is not self.bindings:
            self._bound_by = bindings = self.bindings
            self._bound = {
                each: [control for device in Device for control in bindings.controls(each, device)]
                for each in Action
            }
        return self._bound[action]

    def _digital(self, action: Action) -> float:
        """1 if a key or button is down, or was tapped since the last tick."""
        buttons = (control for control in self._controls(action) if control not in ANALOGUE)
        return float(any(self._travel.get(c) or c in self._tapped for c in buttons))

    def _analogue(self, action: Action) -> float:
        past_dead_zone = [
            (self._travel.get(control, 0.0) - self._dead(control)) / (1 - self._dead(control))
            for control in self._controls(action)
            if control in ANALOGUE
        ]
        return max([0.0, *past_dead_zone])

    def _held(self, action: Action) -> bool:
        return max(self._digital(action), self._analogue(action)) > PRESSED

    def _dead(self, control: Control) -> float:
        return self.dead_zone * (TRIGGER_DEAD_SHARE if control in TRIGGERS else 1.0)


def _ramp(value: float, target: float, ramp_s: float, dt_s: float) -> float:
    """Move towards -1, 0 or 1: back to the centre quickly, away from it over `ramp_s`."""
    if value and value * target <= 0:
        return math.copysign(max(abs(value) - dt_s / CENTRE_S, 0.0), value)
    return target * min(abs(value) + dt_s / ramp_s, 1.0)
