"""What a car has to spend at each speed: its handling, its grip and its Push gauge."""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum, where

from physics.limits import Limits
from rules.arrays import Floats, Ints, constant
from rules.handling import difficulty
from rules.handling.control import SAFE_STEPS_MPH, lowest_safe_status
from rules.handling.push import gauge_size_s
from rules.units import MPS_PER_MPH

WINGS_MPS = 60 * MPS_PER_MPH
TIGHTEST_RADIUS_M = 6.0
TRIM_MARGIN = constant(1e-6)
"""The controls are trimmed to this much D short of a roll."""
_LEAST_TRIM, _CRAWL_MPS = constant(0.5), constant(0.01)
_TIGHTEST_M = constant(TIGHTEST_RADIUS_M)
BAND_ENDS_MPS = np.sort(np.append(SAFE_STEPS_MPH * MPS_PER_MPH, WINGS_MPS))
"""Within one of these bands of speed, a car's class, budget and grip stay the same."""
_JUST_IN_BAND_MPS = np.append(0.0, BAND_ENDS_MPS + 1e-9)
_WINGED = _JUST_IN_BAND_MPS > WINGS_MPS
_LOWEST_SAFE = lowest_safe_status(_JUST_IN_BAND_MPS / MPS_PER_MPH)


class Envelope(Struct):
    """What a car has to spend at one speed."""

    handling_class: Floats
    budget: Floats
    """The D that it can take on before dice are rolled."""
    grip_mps2: Floats
    full_turn: Floats
    """What full steering asks for, in radians a second."""


def envelope(limits: Limits, speed_mps: Floats) -> Envelope:
    handling, budget, grip = in_band(limits, BAND_ENDS_MPS.searchsorted(speed_mps))
    return Envelope(handling, budget, grip, minimum(*turns_at(grip, speed_mps)))


def in_band(limits: Limits, band: Ints) -> tuple[Floats, Floats, Floats]:
    """The handling class, budget and grip."""
    winged = _WINGED[band]
    handling = where(winged, limits.fast_class, limits.slow_class)
    grip = where(winged, limits.fast_grip_mps2, limits.slow_grip_mps2)
    return handling, handling - _LOWEST_SAFE[band], grip


def budget_at(limits: Limits, speed_mps: Floats) -> Floats:
    """The envelope's budget alone."""
    band = BAND_ENDS_MPS.searchsorted(speed_mps)
    return where(_WINGED[band], limits.fast_class, limits.slow_class) - _LOWEST_SAFE[band]


def turns_at(grip_mps2: Floats, speed_mps: Floats) -> tuple[Floats, Floats]:
    """The turn that takes all the grip, and the tightest that the wheels can make."""
    return grip_mps2 / (speed_mps + _CRAWL_MPS), speed_mps / _TIGHTEST_M


def safe_turn(limits: Limits, budget: Floats) -> Floats:
    """The most that needs no roll."""
    return difficulty.turn_within(budget - TRIM_MARGIN, limits.surface_d)


def trimmed_turn(full_turn: Floats, safe: Floats) -> Floats:
    """The steering trim: as much as is safe, but never less than half."""
    return minimum(maximum(safe, full_turn * _LEAST_TRIM), full_turn)


def push_gauge_s(limits: Limits, budget: Floats) -> Floats:
    """How long a full gauge lasts. Damage and speed lower the budget, and rain is a surface D."""
    return gauge_size_s(budget - limits.surface_d)
