"""The slipstream: a car in another's wake gathers a tow, and keeps it a while after pulling out."""

import numpy as np
from numpy import maximum, minimum

from physics.bodies import Bodies
from physics.limits import Limits
from rules.arrays import ONE, ZERO, Floats, Ints, constant
from rules.handling.push import SLIPSTREAM
from rules.units import CAR_LENGTH_M, MPS_PER_MPH

_FROM_MPS = constant(SLIPSTREAM.from_mph * MPS_PER_MPH)
_WAKE_M, _HOLDS_M = constant(SLIPSTREAM.width_m / 2), constant(SLIPSTREAM.holds_width_m / 2)
_AHEAD_M = constant(CAR_LENGTH_M / 2)
_LENGTH_S, _ACCELERATION = constant(SLIPSTREAM.length_s), constant(SLIPSTREAM.acceleration)
_TINY_MPS = constant(1e-9)


def next_tow(tow: Floats, bodies: Bodies, deck: Ints, since_s: float) -> Floats:
    """Each car's share of the full tow. One with no `deck` neither gives nor takes any."""
    position, speed = bodies.position, abs(bodies.velocity)
    backward = bodies.velocity.conj() / (speed + _TINY_MPS)
    # Arrays are [car ahead, follower], measured along the follower's path.
    apart = (position[:, None] - position) * backward
    across_m, ahead_m = abs(apart.imag), apart.real
    near = ((across_m < _HOLDS_M) & (ahead_m > _AHEAD_M) & (ahead_m < speed * _LENGTH_S)).ravel()
    ahead, follower = np.divmod(pairs := near.nonzero()[0], len(tow))
    deck = np.where(speed > _FROM_MPS, deck, 0)
    same_way = (bodies.velocity[ahead] * backward[follower]).real > ZERO
    holding = np.logical_and(same_way, deck[ahead] & deck[follower])
    change = np.full(len(tow), -since_s / SLIPSTREAM.fades_s)
    change[follower[holding]] = 0.0
    change[follower[holding & (across_m.take(pairs) < _WAKE_M)]] = since_s / SLIPSTREAM.builds_s
    share: Floats = minimum(maximum(tow + change, ZERO), ONE)
    return share


def towed(limits: Limits, tow: Floats) -> Limits:
    """The tow is not the pedals' work, so it has no difficulty."""
    return limits._replace(
        top_mps=limits.top_mps + (limits.towed_top_mps - limits.top_mps) * tow,
        tow_mps2=limits.drive_mps2 * tow * _ACCELERATION,
    )
