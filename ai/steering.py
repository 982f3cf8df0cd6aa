"""Holding a lane: the steering, and the speed due at the next decision."""

import math

import numpy as np
from numpy import maximum, minimum, putmask, where

from ai.atlas import Atlas
from ai.choice import Choice
from ai.traffic import Drivers
from physics.controls import TICK_S
from physics.drive import TIGHTEST_RADIUS_M, Envelope
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, Points, any_of, constant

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
_LEAST_PACE_MPS, _LEAST_TURN = constant(3.0), constant(0.05)
_REJOIN_GRIP_SHARE, _FAR_OFF_M = constant(0.4), constant(8.0)
_VERY_LOST = constant(0.5)
"""In radians from the way that the driver wants to go."""
_HALF, _RIGHTWARD, _DECISION_S = constant(0.5), np.array(1j), constant(DECISION_S)
_MIDWAY_S = constant(DECISION_S / 2 + TICK_S / 2)
"""The steering is set for the bend that lies halfway to the next decision."""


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
    start = atlas.lane_starts[lane]
    spot = start + here
    back = atlas.lane_directions.take(spot).conj()
    local = (position - atlas.lane_points.take(spot)) * back
    along = local.real
    swept = atlas.lane_curvature.take(spot) * along
    astray = local.imag - swept * along * _HALF
    far = abs(astray)

    pace = maximum(speed, _LEAST_PACE_MPS)
    sideways = minimum(far * OFFSET_GAIN_PER_S, np.sqrt(far * has.grip_mps2 * _REJOIN_GRIP_SHARE))
    sideways = minimum(sideways, SIDEWAYS_MPS + maximum(far - _FAR_OFF_M, ZERO))
    wanted = swept - np.copysign(minimum(sideways / pace, REJOIN_ANGLE), astray)
    turned = np.exp(_RIGHTWARD * wanted) * (travel * back).conj()
    planned = np.arctan2(turned.imag, turned.real)
    lost = abs(planned)
    drift, very_lost = drivers.drift_mps, lost > _VERY_LOST
    if any_of(very_lost) and any_of(lost > math.pi / 2):
        planned = _way_round(atlas, here, drivers.offset_m, travel, planned)
    error = maximum(planned, (choice.least_drift_mps - drift) / pace)
    error = minimum(error, (choice.most_drift_mps - drift) / pace)
    putmask(error, very_lost, planned)
    hemmed_in = error != planned
    most = has.grip_mps2 * (CORRECTION_GRIP_SHARE + (lost + lost) + hemmed_in) / pace
    correction = minimum(maximum(error * HEADING_GAIN_PER_S, -most), most)
    bend = atlas.lane_curvature.take(start + own.at(station + speed * _MIDWAY_S))
    steer = (bend * speed + correction) / maximum(has.full_turn, _LEAST_TURN)

    safe_mps = _safe_at(atlas, station + speed * _DECISION_S)
    target = safe_mps[atlas.cars, lane]
    off_lane = far > OFF_LANE_M
    if any_of(off_lane):
        actual = abs(drivers.lane_offset_m - drivers.offset_m).argmin(axis=0)
        putmask(target, off_lane, minimum(target, safe_mps[atlas.cars, actual]))
    target *= drivers.corner_pace
    eases = (abs(steer) > ONE) & ((far > ON_LANE_M) | hemmed_in)
    if any_of(eases):
        eases &= _short_of_room(atlas, drivers, choice, speed, steer > ZERO)
    if any_of(eases := eases | very_lost):
        slowest = TURNING_ROUND_SHARE * np.sqrt(has.grip_mps2 * TIGHTEST_RADIUS_M)
        easing = maximum(speed - minimum(lost * 25.0, 2.0), slowest)
        putmask(target, eases, minimum(target, easing))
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
    own, rows = atlas.own, atlas.safe_rows
    along = station_m / own.step_m
    sample = np.floor(along)
    first, share = sample.astype(np.intp), along - sample
    before = rows.take(first % own.samples + atlas.car_starts, axis=0)
    after = rows.take((first + 1) % own.samples + atlas.car_starts, axis=0)
    safe_mps: Floats = before + (after - before) * share[:, None]
    return safe_mps
