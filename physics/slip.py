"""Slip: steering swings the nose, and the path turns toward the nose in proportion, up to the grip.

Angles are in radians and positive to the right. A turn is the path's, in radians a second.
"""

from typing import NamedTuple

import numpy as np
from numpy import maximum, minimum

from physics.controls import TICK_S
from physics.limits import Limits
from rules.arrays import ONE, ZERO, Floats, any_of, constant

NOSE_RETURN = constant(7.0 * TICK_S)
"""The share of a knock that the nose makes good each tick, at speed."""
NOSE_RETURN_FROM_MPS = constant(20.0)
"""Below this speed the tyres do more of that work, by bringing the path to the nose."""
_TICK_S, _AT_REST_MPS, _ROUNDING = constant(TICK_S), constant(0.01), constant(1e-4)


class Tyres(NamedTuple):
    """What the tyres do in one tick."""

    turn: Floats
    swing: Floats
    """The change of slip that the nose makes."""
    pull: Floats | None = None
    """After a knock, the further angle by which the path comes to the nose."""
    scrub_mps2: Floats | None = None
    """What slip past the limit costs. Both are None while no car has any."""


def steer(
    limits: Limits,
    grip_mps2: Floats,
    pace_mps: Floats,
    slip: Floats,
    asked: Floats,
    most: Floats,
    tuck: Floats,
) -> Tyres:
    """The driver has `asked` for a turn, and the car can give the `most`.

    `tuck` is the share of its slip that the tail gives up by itself: throttle lowers it from 1.
    """
    pace_mps = pace_mps + _AT_REST_MPS
    slip_per_turn = pace_mps * limits.slip / grip_mps2
    pointing = slip / slip_per_turn  # The turn that this slip would give, were grip endless.
    if not any_of(abs(pointing) > most + _ROUNDING):
        change = (asked - pointing * tuck) * limits.steering_response
        return Tyres(minimum(maximum(pointing + change, -most), most), change * slip_per_turn)

    widest = most / (ONE - limits.swing)
    held = minimum(maximum(pointing, -widest), widest)
    change = (asked - held * tuck) * limits.steering_response
    turn = minimum(maximum(held + change, -most), most)
    past_limit = maximum(abs(pointing) - most, ZERO) * slip_per_turn
    knock = (pointing - held) * slip_per_turn
    spare = maximum(grip_mps2 / pace_mps - abs(turn), ZERO) * _TICK_S
    pull = minimum(maximum(knock, -spare), spare)
    returned = (
        (knock - pull) * NOSE_RETURN * np.square(minimum(pace_mps / NOSE_RETURN_FROM_MPS, ONE))
    )
    scrub_mps2 = grip_mps2 * minimum(np.sin(past_limit) * limits.scrub, ONE)
    return Tyres(turn, change * slip_per_turn - returned, pull, scrub_mps2)
