"""Push, the controlled skid: how far out the tail is, and the gauge that keeps the dice away."""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum, putmask

from physics.controls import TICK_S, lag_share
from rules.arrays import MINUS_ONE, ONE, ZERO, Floats, constant
from rules.handling.push import PUSH
from rules.units import MPS_PER_MPH

ROLLS_FROM_SKID = 0.3
"""With the gauge empty, a skid of this much is past safe."""
REFILL = constant(TICK_S / PUSH.refill_s)
"""What a gauge gains in a tick of clean driving."""
_FULL_FROM_GRIP = constant(PUSH.full_from_grip)
_RESPONSE = constant(lag_share(PUSH.delay_s))
_LEAST_SKID = constant(0.01)
_LOSES_MPS2 = constant(PUSH.loses_mph * MPS_PER_MPH)


class Skids(Struct):
    """An entry for each car."""

    amount: Floats
    """From -1, a full skid through a left turn, to 1 through a right turn."""
    gauge: Floats
    """The share that is left."""
    overdrawn_s: Floats
    """How long Push has been held with the gauge empty."""

    @staticmethod
    def none(count: int) -> "Skids":
        return Skids(np.zeros(count), np.ones(count), np.zeros(count))


def full_skid(grip_asked: Floats) -> Floats:
    """The skid that Push builds to in a turn that asks this share of grip: none on a straight."""
    turning = minimum(maximum(grip_asked / _FULL_FROM_GRIP, MINUS_ONE), ONE)
    skid: Floats = turning * turning * turning
    return skid


def next_amount(
    amount: Floats, push: Floats | None, asked: Floats, at_grip: Floats
) -> tuple[Floats, Floats]:
    """The skid after this tick, and its size whichever way. The last two arguments are turns."""
    goal = ZERO if push is None else full_skid(asked / at_grip) * push
    amount = amount + (goal - amount) * _RESPONSE
    size = abs(amount)
    putmask(amount, size <= _LEAST_SKID, ZERO)
    return amount, size


def less_skid(change_mps2: Floats, size: Floats) -> Floats:
    """A skid takes the drive away from a change of speed, and loses some speed besides."""
    return change_mps2 - size * (maximum(change_mps2, ZERO) + _LOSES_MPS2)
