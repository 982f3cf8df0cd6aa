"""Slip: steering swings the nose, and the path turns toward the nose in proportion, up to the grip.

Angles are in radians and positive to the right. A turn is the path's, in radians a second.
"""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum

from physics.controls import TICK_S
from physics.limits import Limits
from rules.arrays import ONE, ZERO, Floats, any_of, constant

NOSE_RETURN = constant(7.0 * TICK_S)
"""The share of a knock that the nose makes good each tick, at speed."""
NOSE_RETURN_FROM_MPS = constant(20.0)
"""Below this speed the tyres do more of that work, by bringing the path to the nose."""
_TICK_S, _ROUNDING = constant(TICK_S), constant(1e-4)


class TyreResponse(Struct):
    """What the tyres do in one tick."""

    turn: Floats
    bend: Floats
    """The size of that turn, whichever way it goes."""
    swing: Floats
    """The change of slip that the nose makes."""
    pull: Floats | None = None
    """After a knock, the further angle by which the path comes to the nose."""
    scrub_mps2: Floats | None = None
    """What slip past the limit costs. Both are None while no car has any."""


def steer(
    limits: Limits,
    grip_mps2: Floats,
    at_grip: Floats,
    pace_mps: Floats,
    slip: Floats,
    asked: Floats,
    most: Floats,
    tuck: Floats,
) -> TyreResponse:
    """The driver has `asked` for a turn, and the car can give the `most`.

    `at_grip` is the turn that takes all the grip, and `tuck` is as in `Pedals`.
    """
    slip_per_turn = limits.slip / at_grip
    held = pointing = slip / slip_per_turn  # The turn that this slip would give, were grip endless.
    excess = abs(pointing) - most
    if past_limit := any_of(excess > _ROUNDING):
        widest = most / (ONE - limits.swing)
        held = minimum(maximum(pointing, -widest), widest)
    change = (asked - held * tuck) * limits.steering_response
    aimed, swing = held + change, change * slip_per_turn
    bend = minimum(abs(aimed), most)
    turn = np.copysign(bend, aimed)
    if not past_limit:
        return TyreResponse(turn, bend, swing)

    knock, spare = (pointing - held) * slip_per_turn, (at_grip - bend) * _TICK_S
    pull = minimum(maximum(knock, -spare), spare)
    returns = NOSE_RETURN * np.square(minimum(pace_mps / NOSE_RETURN_FROM_MPS, ONE))
    scrub = minimum(np.sin(maximum(excess, ZERO) * slip_per_turn) * limits.scrub, ONE)
    return TyreResponse(turn, bend, swing - (knock - pull) * returns, pull, scrub * grip_mps2)
