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
_SHARP_FROM, _SHARP_SPAN = constant(SWERVE.sharp[0]), constant(SWERVE.sharp[1] - SWERVE.sharp[0])
_ANSWER_S = constant(SWERVE.answer_s)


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
    steps, skid = LINING_UP.modifiers, min(skid / SWERVE.full_skid, 1.0)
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
    left: Floats
    right: Floats
    """Its hardest turns of late, as shares of its grip."""
    sharpest: Floats
    """Its latest swerve, from 0 to 1, as that fades."""
    habit: Floats
    """How much it has been swerving with nobody aiming at it, on the same scale."""

    @staticmethod
    def none(count: int) -> "Swerves":
        return Swerves(*np.zeros((5, count)))

    def of(self, car: int) -> float:
        return self.sharpest.item(car) * (1 - self.expected(car))

    def expected(self, car: int) -> float:
        """From 0 for a car that seldom swerves, to 1 for one that weaves all the time."""
        some, wholly = SWERVE.expected
        return min(max((self.habit.item(car) - some) / (wholly - some), 0.0), 1.0)

    def watch(self, offset_m: Floats, turn: Floats, since_aim_s: Floats, seconds: float) -> None:
        """Take in each car's place and its `turn`, from -1 to 1, `seconds` after the last."""
        self.offset_m, forgotten = offset_m, seconds / SWERVE.forgets_s
        self.left = np.maximum(self.left - forgotten, -turn)
        self.right = np.maximum(self.right - forgotten, turn)
        now = (np.minimum(self.left, self.right) - _SHARP_FROM) / _SHARP_SPAN
        now = np.minimum(np.maximum(now, ZERO), ONE)
        self.sharpest = np.maximum(now, self.sharpest - seconds / SWERVE.fades_s)
        learnt = (self.sharpest - self.habit) * (seconds / SWERVE.habit_s)
        self.habit = self.habit + learnt * (since_aim_s > _ANSWER_S)
