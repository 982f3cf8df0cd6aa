"""Holding a lane: the steering, and the speed due at the next decision."""

import math

import numpy as np
from numpy import maximum, minimum, where

from ai.atlas import Atlas
from ai.choice import Choice
from ai.traffic import Drivers
from physics.controls import TICK_S
from physics.drive import TIGHTEST_RADIUS_M, Envelope
from rules.arrays import ZERO, Flags, Floats, Ints, Points, any_of, constant

DECISION_TICKS = 6
DECISION_S = DECISION_TICKS * TICK_S
HEADING_GAIN_PER_S = constant(6.0)
OFFSET_GAIN_PER_S = constant(2.2)
REJOIN_ANGLE = constant(0.6)
SIDEWAYS_MPS = constant(7.0)
CORRECTION_GRIP_SHARE = constant(0.55)
ON_LANE_M = constant(0.25)
OFF_LANE_M = constant(1.2)
RUNNING_WIDE_S = constant(0.7)
"""A car on full lock that would reach the outer edge this soon eases off."""
TURNING_ROUND_SHARE = constant(0.75)
"""Of the speed at which grip still allows the tightest turn. Easing off ends there."""


def hold_lane(
    atlas: Atlas,
    drivers: Drivers,
    choice: Choice,
    position: Points,
    travel: Points,
    speed: Floats,
    has: Envelope,
) -> tuple[Floats, Floats]:
    """The steering, which may be past full lock, and the speed to aim for.

    `travel` points the way that each car is going.
    """
    own, lane, station, here = atlas.own, choice.lane, drivers.station_m, drivers.here
    back = atlas.lane_directions[lane, here].conj()
    local = (position - atlas.lane_points[lane, here]) * back
    swept = atlas.lane_curvature[lane, here] * local.real
    astray = local.imag - swept * local.real * 0.5
    far = abs(astray)

    pace = maximum(speed, 3.0)
    sideways = minimum(far * OFFSET_GAIN_PER_S, np.sqrt(far * has.grip_mps2 * 0.4))
    sideways = minimum(sideways, SIDEWAYS_MPS + maximum(far - 8.0, ZERO))
    wanted = np.copysign(minimum(sideways / pace, REJOIN_ANGLE), -astray) + swept
    turned = np.exp(1j * wanted) * (travel * back).conj()
    error = np.arctan2(turned.imag, turned.real)
    lost = abs(error)
    if any_of(lost > math.pi / 2):
        error = _way_round(atlas, here, drivers.offset_m, travel, error)
    drift, very_lost = drivers.drift_mps, lost > 0.5
    planned = error
    error = maximum(error, (choice.least_drift_mps - drift) / pace)
    error = where(very_lost, planned, minimum(error, (choice.most_drift_mps - drift) / pace))
    most = has.grip_mps2 * (CORRECTION_GRIP_SHARE + lost * 2.0 + (error != planned)) / pace
    correction = minimum(maximum(error * HEADING_GAIN_PER_S, -most), most)
    bend = atlas.lane_curvature[lane, own.at(station + speed * (DECISION_S / 2 + TICK_S / 2))]
    steer = (bend * speed + correction) / maximum(has.full_turn, 0.05)

    safe_mps = _safe_at(atlas, station + speed * DECISION_S)
    target = safe_mps[atlas.cars, lane]
    off_lane = far > OFF_LANE_M
    if any_of(off_lane):
        actual = abs(drivers.lane_offset_m - drivers.offset_m).argmin(axis=0)
        target = where(off_lane, minimum(target, safe_mps[atlas.cars, actual]), target)
    target *= drivers.corner_pace
    full_lock = abs(steer) > 1.0
    if any_of(full_lock | very_lost):
        full_lock &= (far > ON_LANE_M) | (error != planned)
        running_wide = full_lock & _short_of_room(atlas, drivers, choice, speed, steer > ZERO)
        slowest = TURNING_ROUND_SHARE * np.sqrt(has.grip_mps2 * TIGHTEST_RADIUS_M)
        easing = maximum(speed - minimum(lost * 25.0, 2.0), slowest)
        target = where(running_wide | very_lost, minimum(target, easing), target)
    return steer, target


def _short_of_room(
    atlas: Atlas, drivers: Drivers, choice: Choice, speed: Floats, rightward: Flags
) -> Flags:
    """On the outside of the turn, the edge or another car is coming too close."""
    soon, drift = atlas.own.at(drivers.station_m + speed * RUNNING_WIDE_S), drivers.drift_mps
    heading_for = drivers.offset_m + drift * RUNNING_WIDE_S
    room_m = where(rightward, atlas.left_m[soon] + heading_for, atlas.right_m[soon] - heading_for)
    crowding = where(rightward, drift < choice.least_drift_mps, drift > choice.most_drift_mps)
    short: Flags = (room_m < 0.3) | crowding
    return short


def _way_round(atlas: Atlas, here: Ints, offset_m: Floats, travel: Points, error: Floats) -> Floats:
    """A car that faces backward turns the long way round if only that way has room."""
    onward = (travel * atlas.backward[here]).real / abs(travel)
    to_centre_m = np.sign(error) * onward * TIGHTEST_RADIUS_M

    def room_m(centre_m: Floats) -> Floats:
        return minimum(atlas.left_m[here] + centre_m, atlas.right_m[here] - centre_m)

    short_way, long_way = room_m(offset_m + to_centre_m), room_m(offset_m - to_centre_m)
    swap = (onward < 0) & (short_way < TIGHTEST_RADIUS_M - 2) & (long_way > short_way + 2)
    return where(swap, -error, error)


def _safe_at(atlas: Atlas, station_m: Floats) -> Floats:
    """[driver, lane]."""
    cars, own = atlas.cars, atlas.own
    sample, share = np.divmod(station_m / own.step_m, 1.0)
    first = sample.astype(np.intp) % own.samples
    before, after = atlas.safe_mps[cars, first], atlas.safe_mps[cars, (first + 1) % own.samples]
    safe_mps: Floats = before + (after - before) * share[:, None]
    return safe_mps
