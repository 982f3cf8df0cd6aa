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
    speed = abs(bodies.velocity)
    deck = deck * (speed > _FROM_MPS)
    # Arrays are [car ahead, follower], measured along the follower's path.
    apart = (bodies.position[:, None] - bodies.position) * (
        bodies.velocity.conj() / (speed + _TINY_MPS)
    )
    near = (abs(apart.imag) < _HOLDS_M) & (apart.real > _AHEAD_M) & (apart.real < speed * _LENGTH_S)
    ahead, follower = near.nonzero()
    same_way = (bodies.velocity[ahead] * bodies.velocity[follower].conj()).real > ZERO
    holding = same_way & (deck[ahead] & deck[follower] > 0)
    change = np.full(len(tow), -since_s / SLIPSTREAM.fades_s)
    change[follower[holding]] = 0.0
    change[follower[holding & (abs(apart.imag[near]) < _WAKE_M)]] = since_s / SLIPSTREAM.builds_s
    share: Floats = minimum(maximum(tow + change, ZERO), ONE)
    return share


def towed(limits: Limits, tow: Floats) -> Limits:
    """The tow is not the pedals' work, so it has no difficulty."""
    return limits._replace(
        top_mps=limits.top_mps + (limits.towed_top_mps - limits.top_mps) * tow,
        tow_mps2=limits.drive_mps2 * tow * _ACCELERATION,
    )
