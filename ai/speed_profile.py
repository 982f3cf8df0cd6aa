"""How fast a car can take a line. Arrays have a row for each line and a column for each sample."""

from functools import cached_property

import numpy as np

from physics.envelope import budget_at, envelope, push_gauge_s, safe_turn, trimmed_turn
from physics.limits import Limits, limits_on
from physics.pedals import brake_limit_mps2
from rules.arrays import Flags, Floats, Ints
from rules.cars.spec import CarSpec
from rules.handling import difficulty
from rules.handling.push import PUSH
from rules.units import MPS_PER_MPH

GRIP_SHARE = 0.985
PUSH_SHARE = 0.95
BRAKE_SHARE = 0.97
"""What is left over goes to steering and braking corrections."""
SKID_MPS2 = PUSH.loses_mph * MPS_PER_MPH
SLOWEST_MPS = 4.0
_SPEEDS_MPS = np.arange(SLOWEST_MPS, 150.0, 0.25)
_PASSES = 3
"""Braking and speed depend on each other. An odd number of passes errs on the slow side."""
_ALL = slice(None)


class SpeedProfile:
    """One car's speeds along some lines."""

    def __init__(self, car: CarSpec, curvature: Floats, length_m: Floats, surfaces: Ints) -> None:
        self.length_m, self._bend, self._surfaces = length_m, np.abs(curvature), surfaces
        self._kinds = np.bincount(surfaces.ravel()).nonzero()[0]
        self._by_kind = limits_on(car, self._kinds)
        limits = self._by_kind if len(self._kinds) == 1 else limits_on(car, surfaces)
        self.limits, self.top_mps = limits, np.broadcast_to(limits.top_mps, length_m.shape)
        self.corner_mps = safe = self._corner_mps(_ALL, 1.0)
        """What grip allows at each sample."""
        for _ in range(_PASSES):
            left = _budget_left(limits, np.minimum(safe, limits.top_mps), self._bend)
            brake = np.minimum(brake_limit_mps2(limits, left), limits.full_brake_mps2) * BRAKE_SHARE
            self.braking = 2 * brake * length_m
            """What the brakes can take off the square of the speed, over each sample."""
            safe = self._braked(self.corner_mps)
        self.safe_mps = np.ascontiguousarray(safe)
        """The most that is safe at each sample, for the corners to come."""
        flying = most = np.minimum(safe, limits.top_mps)
        for _ in range(2):
            drive_mph = difficulty.acceleration_within(_budget_left(limits, flying, self._bend))
            self.driving = 2 * np.minimum(drive_mph * MPS_PER_MPH, limits.drive_mps2) * length_m
            """What the throttle can add to that square."""
            flying = within_reach(most, self.driving)
        self.flying_mps = flying
        """The speed at each sample on a flying lap."""

    @cached_property
    def pushed_mps(self) -> Floats:
        """Roughly the speed at each sample, if it is pushed through."""
        speed_mps: Floats = np.minimum(self.flying_mps * (1 + PUSH.grip) ** 0.25, self.top_mps)
        return speed_mps

    @cached_property
    def gauge_s(self) -> Floats:
        """How long a full Push gauge lasts at that speed."""
        return push_gauge_s(self.limits, budget_at(self.limits, self.pushed_mps))

    def pushed_corner_mps(self, samples: Flags | slice = _ALL) -> Floats:
        return self._corner_mps(samples, 1 + PUSH.grip * PUSH_SHARE)

    def pushed_safe_mps(self, samples: Flags) -> Floats:
        """The safe speeds for a driver who holds Push over these samples."""
        corner_mps = self.corner_mps.copy()
        corner_mps[:, samples] = self.pushed_corner_mps(samples)
        return self._braked(corner_mps)

    def pushed_flying_mps(self, samples: Flags) -> Floats:
        """The speeds on a flying lap for a driver who holds Push over these samples."""
        driving = np.where(samples, -2 * SKID_MPS2 * self.length_m, self.driving)
        return within_reach(np.minimum(self.pushed_safe_mps(samples), self.top_mps), driving)

    def _braked(self, corner_mps: Floats) -> Floats:
        return within_reach(corner_mps[:, ::-1], self.braking[:, ::-1])[:, ::-1]

    def _corner_mps(self, samples: Flags | slice, grip_x: float) -> Floats:
        bend, surfaces = self._bend[:, samples] / grip_x, self._surfaces[:, samples]
        corner = np.empty(bend.shape)
        for kind, surface in enumerate(self._kinds):
            here = surfaces == surface
            corner[here] = _corner_speeds(self._by_kind.of(slice(kind, kind + 1)), bend[here])
        return corner


def _corner_speeds(limits: Limits, bend: Floats) -> Floats:
    has = envelope(limits, _SPEEDS_MPS)
    tightest = trimmed_turn(has.full_turn, safe_turn(limits, has.budget)) * GRIP_SHARE / _SPEEDS_MPS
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
    squared = np.minimum(np.minimum.accumulate(slack, axis=1), from_last_lap) + gained
    speed_mps: Floats = np.sqrt(np.maximum(squared, 1.0))
    return speed_mps
