"""The house rule `dodging`: what lining up and swerving do to the roll to hit."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec import Struct

from rules.arrays import ONE, ZERO, Floats, constant
from rules.combat.arcs import ENDS, Bearing
from rules.combat.figures import LINING_UP, SWERVE, UNSETTLED
from rules.units import CAR_LENGTH_M, nearest

LINED_UP, SWERVED = "lining up", "target's swerve"
"""The modifiers' names."""
_AXES = {"front": 0.0, "right": math.pi / 2, "back": math.pi, "left": -math.pi / 2}
_TRACKS_WITHIN = math.sin(math.radians(LINING_UP.tracks_within_degrees))
_FROM_S, _SPAN_S = constant(SWERVE.from_s), constant(SWERVE.full_s - SWERVE.from_s)
_LEAST_GRIP_MPS2 = constant(SWERVE.least_grip_mps2)


def can_line_up(lie: Bearing, mounts: frozenset[str]) -> bool:
    return lie.arc in mounts or (lie.arc == "front" and "turret" in mounts)


def in_line(lie: Bearing, mounts: frozenset[str], tracks_apart_m: float, expected: float) -> float:
    """How squarely a weapon points at the target, or the two cars share a line, from 0 to 1.

    A turret goes by the car's nose. A target that weaves as `expected` is easier to keep in line.
    """
    if not can_line_up(lie, mounts):
        return 0.0
    off_axis = abs(math.sin(lie.angle - _AXES[lie.arc]))
    aside_m = (lie.range_m + CAR_LENGTH_M) * off_axis
    if lie.arc in ENDS and off_axis < _TRACKS_WITHIN:
        aside_m = min(aside_m, abs(tracks_apart_m))
    within_m = LINING_UP.within_m + LINING_UP.wider_per_m * lie.range_m
    within_m *= 1 + (LINING_UP.weaver_x - 1) * expected
    return min(max(2 - aside_m / within_m, 0.0), 1.0)


def settled(lined_up: float, squarely: float, seconds: float) -> float:
    """How well a crew is lined up, once the target has been `in_line` so squarely for a while."""
    least, most = lined_up - seconds / LINING_UP.lost_in_s, lined_up + seconds / LINING_UP.takes_s
    return min(max(squarely, least), most)


def modifiers(lined_up: float, swerve: float, skid: float) -> dict[str, int]:
    """Each is from 0 to 1: the firer's lining up, and the target's swerve and skid."""
    steps = LINING_UP.modifiers
    return {
        LINED_UP: steps[nearest(lined_up * (len(steps) - 1))],
        SWERVED: -nearest(max(-SWERVE.modifier * swerve, -SWERVE.skid * skid)),
    }


def force_of(shot_modifiers: Mapping[str, int]) -> float:
    """How hard a hit unsettles, from 0 to 1. Spraying shots protects a rival for little gain."""
    return UNSETTLED.force[LINING_UP.modifiers.index(shot_modifiers.get(LINED_UP, 0))]


def is_square(lined_up: float) -> bool:
    """A hit now would have its full force."""
    return modifiers(lined_up, 0, 0)[LINED_UP] == LINING_UP.modifiers[-1]


class Swerves(Struct):
    """What gunners make of each car's driving. Only a swerve that surprises them spoils a shot."""

    offset_m: Floats
    """How far the car is to the right of the racing line."""
    trend_mps: Floats
    """Its recent speed across that line."""
    sharpest: Floats
    """Its latest swerve, from 0 to 1, as that fades."""
    habit: Floats
    """How much it has been swerving, on the same scale."""

    @staticmethod
    def none(count: int) -> "Swerves":
        return Swerves(*np.zeros((4, count)))

    def of(self, car: int) -> float:
        return self.sharpest.item(car) * (1 - self.expected(car))

    def expected(self, car: int) -> float:
        """From 0 for a car that seldom swerves, to 1 for one that weaves all the time."""
        some, wholly = SWERVE.expected
        return min(max((self.habit.item(car) - some) / (wholly - some), 0.0), 1.0)

    def watch(
        self, offset_m: Floats, across_mps: Floats, grip_mps2: Floats, seconds: float
    ) -> None:
        """Take in each car's place and speed across the racing line, `seconds` after the last."""
        self.offset_m, change_mps = offset_m, across_mps - self.trend_mps
        at_grip_s = abs(change_mps) / np.maximum(grip_mps2, _LEAST_GRIP_MPS2)
        now = np.minimum(np.maximum((at_grip_s - _FROM_S) / _SPAN_S, ZERO), ONE)
        self.trend_mps = self.trend_mps + change_mps * (seconds / SWERVE.trend_s)
        self.sharpest = np.maximum(now, self.sharpest - seconds / SWERVE.fades_s)
        self.habit = self.habit + (self.sharpest - self.habit) * (seconds / SWERVE.habit_s)
