"""The pedals: what they ask of a car, and how much of that its handling allows."""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum, where

from physics.controls import ControlBank
from physics.envelope import TRIM_MARGIN
from physics.limits import Limits, braking_mps2
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, any_of, constant
from rules.handling import difficulty
from rules.units import MPS_PER_MPH

COAST_MPS2 = 5 * MPS_PER_MPH
AT_REST_MPS = np.array([-0.01, 0.01])
"""A search of these tells whether a car is rolling backward (0), at rest (1) or going forward."""
_MPH, _COAST_MPS2, _FEEBLE_MPS2 = constant(MPS_PER_MPH), constant(COAST_MPS2), constant(-0.01)


class Pedals(Struct):
    """What the pedals ask for before any trim, whatever the speed."""

    change_mps2: Floats
    difficulty: Floats
    tow_mps2: Floats
    """What the slipstream adds to that change."""
    tuck: Floats
    """The share of its slip that the tail gives up by itself: throttle lowers it from 1."""
    top_mps: Floats
    hardest_mps2: Floats
    """The change of speed under full braking, or that which is asked for if it is harder."""
    backing: Flags | None
    """None if no car is in reverse."""


def pressed(
    limits: Limits, controls: ControlBank, rolling: Ints, overdrawn: Flags | None
) -> Pedals:
    """The brake reverses a car that is at rest, and in reverse the pedals change places.

    A driver who is `overdrawn` on Push may brake as hard as the table goes.
    """
    go, stop, top_mps, drive = controls.throttle, controls.brake, limits.top_mps, limits.drive_mps2
    braking, full_brake = stop > ZERO, limits.full_brake_mps2
    go, backing = where(braking, ZERO, go), rolling <= braking
    if reversing := any_of(backing):
        go, stop = where(backing, stop, go), where(backing, go, stop)
        top_mps = where(backing, limits.reverse_mps, top_mps)
        drive = where(backing, limits.reverse_mps2, drive)
    if overdrawn is not None:
        hardest_mph = limits.safe_brake_mph + difficulty.HARDEST_BRAKING_MPH
        hardest = braking_mps2(hardest_mph, limits.grip_share)
        full_brake = where(overdrawn & ~backing, hardest, full_brake)
    slowing = stop * maximum(full_brake - _COAST_MPS2, ZERO) + _COAST_MPS2
    change = go * (drive + _COAST_MPS2) - slowing
    return Pedals(
        change,
        difficulty_of(limits, change) + TRIM_MARGIN,
        go * limits.tow_mps2,
        ONE - go * limits.swing,
        top_mps,
        minimum(-limits.full_brake_mps2, change),
        backing if reversing else None,
    )


def difficulty_of(limits: Limits, change_mps2: Floats) -> Floats:
    """The D of a change of speed, whether up or down."""
    mph = change_mps2 / _MPH
    return difficulty.of_acceleration(mph) + difficulty.of_braking(-mph - limits.safe_brake_mph)


def trimmed_change(limits: Limits, change_mps2: Floats, budget: Floats) -> Floats:
    """As much of a change of speed as this much D pays for."""
    most_mps2 = difficulty.acceleration_within(budget - TRIM_MARGIN) * _MPH
    return maximum(minimum(change_mps2, most_mps2), -brake_limit_mps2(limits, budget))


def brake_limit_mps2(limits: Limits, budget: Floats) -> Floats:
    """The braking trim, for what the steering has left: never less than the safe rate."""
    return (limits.safe_brake_mph + difficulty.braking_within(budget - TRIM_MARGIN)) * _MPH


def pedals_for(limits: Limits, acceleration_mps2: Floats) -> tuple[Floats, Floats]:
    """The throttle and brake that ask for this change of speed."""
    beyond_coasting = acceleration_mps2 + _COAST_MPS2
    throttle = beyond_coasting / (limits.drive_mps2 + _COAST_MPS2)
    brake = beyond_coasting / minimum(_COAST_MPS2 - limits.full_brake_mps2, _FEEBLE_MPS2)
    return minimum(maximum(throttle, ZERO), ONE), minimum(maximum(brake, ZERO), ONE)
