"""What a driver hands in each tick, person or AI."""

import math

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from rules.arrays import Flags, Floats

TICKS_PER_S = 60
TICK_S = 1 / TICKS_PER_S


def lag_share(delay_s: float) -> float:
    """How much of the way to its goal a thing goes each tick, to trail it by `delay_s`."""
    return TICK_S / (TICK_S + delay_s)


class Controls(Struct, frozen=True):
    steer: float = 0.0
    """-1 is full left and 1 is full right: the tightest turn that grip allows at this speed."""
    throttle: float = 0.0
    """0 to 1."""
    brake: float = 0.0
    """0 to 1. It overrides the throttle, and reverses a car that has stopped."""
    push: bool = False
    recover: bool = False
    """Asks to be put back on the road."""
    fire: bool = False
    """While it is held, the driver fires at the marked target as often as the rules allow."""
    next_target: bool = False
    """Each press marks the next car within reach. Holding it counts once."""
    next_aim: bool = False
    """Each press moves the aim on: body, tyres, top. Holding it counts once."""
    use: bool = False
    """A press uses the selected thing once. While it is held, a dropped weapon is on automatic."""
    next_use: bool = False
    """Each press selects the next thing to use. Holding it counts once."""


class ControlBank(Struct):
    """The `Controls` of every car, as arrays."""

    steer: Floats
    throttle: Floats
    brake: Floats
    push: Flags
    recover: Flags

    @staticmethod
    def idle(count: int) -> "ControlBank":
        steer, throttle, brake = np.zeros((3, count))
        push, recover = np.zeros((2, count), bool)
        return ControlBank(steer, throttle, brake, push, recover)

    def without(self, cars: list[int]) -> "ControlBank":
        """A copy in which these cars do nothing."""
        copy = ControlBank(*(array.copy() for array in astuple(self)))
        copy.steer[cars] = copy.throttle[cars] = copy.brake[cars] = copy.push[cars] = False
        return copy

    def hand_in(self, car: int, controls: Controls) -> None:
        self.steer[car] = _within(controls.steer, -1.0)
        self.throttle[car] = _within(controls.throttle, 0.0)
        self.brake[car] = _within(controls.brake, 0.0)
        self.push[car] = controls.push
        self.recover[car] = controls.recover


def _within(value: float, lowest: float) -> float:
    return 0.0 if math.isnan(value) else min(max(value, lowest), 1.0)
