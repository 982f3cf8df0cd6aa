"""How fast a car can take a line. Arrays have a row for each line and a column for each sample."""

import numpy as np

from physics.drive import brake_limit_mps2, budget_at, envelope, turn_limit
from physics.limits import Limits, LimitTable
from rules.arrays import Floats, Ints
from rules.cars.spec import CarSpec
from rules.handling import difficulty
from rules.units import MPS_PER_MPH

GRIP_SHARE = 0.985
BRAKE_SHARE = 0.97
"""What is left over goes to steering and braking corrections."""
SLOWEST_MPS = 4.0
_SPEEDS_MPS = np.arange(SLOWEST_MPS, 150.0, 0.25)
_PASSES = 4


def speed_profiles(
    car: CarSpec, curvature: Floats, length_m: Floats, surfaces: Ints
) -> tuple[Floats, Floats]:
    """The most that is safe at each sample, for the corners to come; and a flying lap's speed."""
    table, first, bend = LimitTable([car]), np.zeros(1, np.intp), np.abs(curvature)
    kinds = np.bincount(surfaces.ravel()).nonzero()[0]
    limits = table.on(first, kinds if len(kinds) == 1 else surfaces)
    corner = np.empty_like(bend)
    for surface in kinds[:, None]:
        here = surfaces == surface
        corner[here] = _corner_speeds(table.on(first, surface), bend[here])

    safe = corner
    for _ in range(_PASSES):
        left = _budget_left(limits, np.minimum(safe, limits.top_mps), bend)
        brake = np.minimum(brake_limit_mps2(limits, left), limits.full_brake_mps2) * BRAKE_SHARE
        gain = 2 * brake * length_m
        safe = within_reach(corner[:, ::-1], gain[:, ::-1])[:, ::-1]

    flying = most = np.minimum(safe, limits.top_mps)
    for _ in range(2):
        drive = difficulty.acceleration_within(_budget_left(limits, flying, bend)) * MPS_PER_MPH
        flying = within_reach(most, 2 * np.minimum(drive, limits.drive_mps2) * length_m)
    return np.ascontiguousarray(safe), flying


def _corner_speeds(limits: Limits, bend: Floats) -> Floats:
    has = envelope(limits, _SPEEDS_MPS)
    tightest = turn_limit(limits, has.full_turn, has.budget) * GRIP_SHARE / _SPEEDS_MPS
    # Wings make a car turn tighter just above their speed than just below it.
    at_or_above = np.maximum.accumulate(tightest[::-1])
    return _SPEEDS_MPS[::-1].take(np.searchsorted(at_or_above, bend), mode="clip")


def _budget_left(limits: Limits, speed_mps: Floats, bend: Floats) -> Floats:
    turning = difficulty.of_turn(speed_mps * bend, limits.surface_d)
    return budget_at(limits, speed_mps) - turning


def within_reach(cap_mps: Floats, gain: Floats) -> Floats:
    """Speeds under the cap whose square grows by at most `gain` a sample, round a closed lap."""
    gained = np.cumsum(gain, axis=1)
    slack = cap_mps**2 - gained
    from_last_lap = slack.min(axis=1, keepdims=True) + gained[:, -1:]
    speed_mps: Floats = np.sqrt(
        np.minimum(np.minimum.accumulate(slack, axis=1), from_last_lap) + gained
    )
    return speed_mps
