"""Push, the controlled skid: how far out the tail is, and the gauge that keeps the dice away."""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum

from physics.controls import TICK_S, lag_share
from rules.arrays import MINUS_ONE, ONE, ZERO, Flags, Floats, constant
from rules.handling.push import PUSH

ROLLS_FROM_SKID = 0.3
"""With the gauge empty, a skid of this much is past safe."""
_FULL_FROM_GRIP = constant(PUSH.full_from_grip)
_RESPONSE = constant(lag_share(PUSH.delay_s))
_LEAST_SKID = constant(0.01)
_REFILL = constant(TICK_S / PUSH.refill_s)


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


def next_amount(amount: Floats, push: Flags, grip_asked: Floats) -> Floats:
    amount = amount + (full_skid(grip_asked) * push - amount) * _RESPONSE
    settled: Floats = amount * (abs(amount) > _LEAST_SKID) + ZERO  # Adding 0 leaves no -0.
    return settled


def next_gauge(gauge: Floats, skid: Floats, drain: Floats, clean: Flags) -> Floats:
    """`drain` is what a tick of full skid takes. Only `clean` driving refills it."""
    return minimum(maximum(gauge - skid * drain + clean * _REFILL, ZERO), ONE)
