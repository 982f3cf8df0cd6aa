"""The difficulty (D) of turning, accelerating, braking and colliding, and the way back from it."""

import math

import numpy as np
from msgspec import Struct

from rules.arrays import ONE, Floats, all_zero, constant
from rules.tables import load_table


class _Steps(Struct):
    mph: list[float]
    difficulty: list[float]


class _Braking(_Steps):
    harmless_mph: float


class _Collision(Struct):
    mph_per_point: float
    rubbing_mph: float
    nudge_mph: float


class _Table(Struct):
    bend_degrees: float
    reversing: int
    acceleration: _Steps
    braking: _Braking
    collision: _Collision


_TABLE = load_table(__file__, "difficulty.toml", _Table)
_BEND = constant(math.radians(_TABLE.bend_degrees))
_DRIVE_MPH, _DRIVE_D = np.array([_TABLE.acceleration.mph, _TABLE.acceleration.difficulty])
_BRAKE_MPH, _BRAKE_D = np.array([_TABLE.braking.mph, _TABLE.braking.difficulty])

REVERSING_D = _TABLE.reversing
EASY_ACCELERATION_MPH = _TABLE.acceleration.mph[0]
HARMLESS_BRAKING_MPH = _TABLE.braking.harmless_mph
HARDEST_BRAKING_MPH = _TABLE.braking.mph[-1]
"""Both are beyond the brakes' safe rate."""

DRIVER_SKILL = 4
"""The least that an F1 driver has."""


def of_turn(radians_per_s: Floats, surface_d: Floats) -> Floats:
    """The surface's D is phased in over the first bend, so a straight line costs nothing."""
    bends = radians_per_s / _BEND
    return bends if all_zero(surface_d) else bends + surface_d * np.minimum(bends, ONE)


def bends_of(turn_d: float, surface_d: float) -> float:
    """The part of a turn's D that is not the surface's."""
    return max(turn_d / (surface_d + 1), turn_d - surface_d)


def turn_within(difficulty: Floats, surface_d: Floats) -> Floats:
    if all_zero(surface_d):
        return difficulty * _BEND
    return np.maximum(difficulty / (surface_d + ONE), difficulty - surface_d) * _BEND


def of_acceleration(mph_per_s: Floats) -> Floats:
    return np.interp(mph_per_s, _DRIVE_MPH, _DRIVE_D)


def acceleration_within(difficulty: Floats) -> Floats:
    return np.interp(difficulty, _DRIVE_D, _DRIVE_MPH)


def of_braking(beyond_safe_mph: Floats) -> Floats:
    return np.interp(beyond_safe_mph, _BRAKE_MPH, _BRAKE_D)


def braking_within(difficulty: Floats) -> Floats:
    """The braking that this allows, in mph a second beyond the brakes' safe rate."""
    return np.interp(difficulty, _BRAKE_D, _BRAKE_MPH)


def of_collision(closing_mph: float, speed_change_mph: float, *, sideswipe: bool) -> int:
    table = _TABLE.collision
    if closing_mph < (table.rubbing_mph if sideswipe else table.nudge_mph):
        return 0
    return max(1, math.ceil((closing_mph if sideswipe else speed_change_mph) / table.mph_per_point))


def hazard_fade_s(skill: int) -> float:
    """How long a one-off hazard weighs on handling: a second for a new F1 driver."""
    return 2 * DRIVER_SKILL / (DRIVER_SKILL + skill)
