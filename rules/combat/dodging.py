"""The house rule `dodging`: what lining up and swerving do to the roll to hit."""

import math

import numpy as np
from msgspec import Struct

from rules.arrays import ONE, Floats, constant
from rules.combat.arcs import Bearing
from rules.combat.figures import LINING_UP, SWERVE
from rules.units import CAR_LENGTH_M, nearest

LINED_UP, SWERVED = "lining up", "target's swerve"
"""The modifiers' names."""
_AXES = {"front": 0.0, "right": math.pi / 2, "back": math.pi, "left": -math.pi / 2}
_GRIP_S, _LEAST_MPS, _SKID = map(constant, (SWERVE.grip_s, SWERVE.least_mps, SWERVE.skid))


def in_line(lie: Bearing, mounts: frozenset[str]) -> float:
    """How squarely a weapon points at the target, from 0 to 1. A turret goes by the car's nose."""
    if lie.arc not in mounts and not (lie.arc == "front" and "turret" in mounts):
        return 0.0
    aside_m = (lie.range_m + CAR_LENGTH_M) * abs(math.sin(lie.angle - _AXES[lie.arc]))
    within_m = LINING_UP.within_m + LINING_UP.wider_per_m * lie.range_m
    return min(max(2 - aside_m / within_m, 0.0), 1.0)


def settled(lined_up: float, squarely: float, seconds: float) -> float:
    """How well a crew is lined up, once the target has been `in_line` so squarely for a while."""
    least, most = lined_up - seconds / LINING_UP.lost_in_s, lined_up + seconds / LINING_UP.takes_s
    return min(max(squarely, least), most)


def modifiers(lined_up: float, swerve: float) -> dict[str, int]:
    steps, telling = LINING_UP.modifiers, max(swerve - SWERVE.slack, 0.0) / (1 - SWERVE.slack)
    return {
        LINED_UP: steps[nearest(lined_up * (len(steps) - 1))],
        SWERVED: -nearest(-SWERVE.modifier * telling),
    }


class Swerves(Struct):
    """What gunners make of each car's driving. Only a swerve that surprises them spoils a shot."""

    trend_mps: Floats
    """The car's recent speed across the racing line."""
    sharpest: Floats
    """Its latest swerve, from 0 to 1, as that fades."""
    habit: Floats
    """How much it has been swerving, on the same scale."""

    @staticmethod
    def none(count: int) -> "Swerves":
        return Swerves(*np.zeros((3, count)))

    def of(self, car: int) -> float:
        return max(self.sharpest.item(car) - self.habit.item(car), 0.0)

    def watch(self, across_mps: Floats, skid: Floats, grip_mps2: Floats, seconds: float) -> None:
        """Take in each car's speed across the racing line, `seconds` after the last time."""
        change_mps = across_mps - self.trend_mps
        now = abs(change_mps) / np.maximum(grip_mps2 * _GRIP_S, _LEAST_MPS)
        now = np.minimum(np.maximum(now, abs(skid) * _SKID), ONE)
        self.trend_mps = self.trend_mps + change_mps * (seconds / SWERVE.trend_s)
        self.sharpest = np.maximum(now, self.sharpest - seconds / SWERVE.fades_s)
        self.habit = self.habit + (self.sharpest - self.habit) * (seconds / SWERVE.habit_s)
