"""Holding a lane: the steering, and the speed due at the next decision."""

import math
from typing import NamedTuple

import numpy as np
from numpy import maximum, minimum, putmask, where

from ai.atlas import Atlas
from ai.choice import Choice
from ai.lanes import SIDE
from ai.traffic import Drivers
from physics.controls import TICK_S
from physics.envelope import TIGHTEST_RADIUS_M, Envelope
from physics.skid import full_skid
from rules.arrays import MINUS_ONE, ONE, ZERO, Flags, Floats, Ints, Points, any_of, constant
from rules.handling.push import PUSH

DECISION_TICKS = 6
DECISION_S = DECISION_TICKS * TICK_S
HEADING_GAIN_PER_S = constant(6.0)
OFFSET_GAIN_PER_S = constant(2.2)
REJOIN_ANGLE = constant(0.6)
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
_HALF_RIGHTWARD, _WITH_PUSH = np.array(0.5j), np.array([[0], [len(SIDE)]])
_PUSH_GRIP = constant(PUSH.grip)
_SKID_AHEAD = constant(1 - math.exp(-DECISION_S / PUSH.delay_s))
"""How far a skid grows or fades before the steering that allows for it has acted."""
_HALF_TICK_S = constant(TICK_S / 2)
"""A velocity is that of the last tick, so it trails the path by this."""
_MIDWAY_S = constant(DECISION_S / 2)
"""The steering is set for the bend that lies halfway to the next decision."""


class Felt(NamedTuple):
    """Each car as its driver feels it."""

    position: Points
    travel: Points
    """A unit vector, the way that the car is going."""
    speed_mps: Floats
    turn: Floats
    delay_s: Floats
    """How long the path trails the steering."""


class Steering(NamedTuple):
    lock: Floats
    """The turn wanted, as a share of what full steering gives. It may be more than 1."""
    grip_mps: Floats
    pushed_mps: Floats
    """The speed to aim for, without Push and with it."""


def hold_lane(atlas: Atlas, drivers: Drivers, choice: Choice, car: Felt, has: Envelope) -> Steering:
    """A driver steers for where the car will be by the time that it answers."""
    own, lane, here, speed = atlas.own, choice.lane, drivers.here, car.speed_mps
    lead_m, lead = speed * car.delay_s, car.turn * (car.delay_s + _HALF_TICK_S)
    halfway = np.exp(_HALF_RIGHTWARD * lead)
    position, travel = car.position + car.travel * halfway * lead_m, car.travel * halfway * halfway
    station, start = drivers.station_m + lead_m, atlas.lane_starts[lane]
    spot = start + own.at(station)
    back = atlas.lane_directions.take(spot).conj()
    local = (position - atlas.lane_points.take(spot)) * back
    along = local.real
    curvature = atlas.lane_curvature.take(spot)
    swept = curvature * along
    astray = local.imag - swept * along * _HALF
    far = abs(astray)

    pace = maximum(speed, _LEAST_PACE_MPS)
    sideways = minimum(far * OFFSET_GAIN_PER_S, np.sqrt(far * has.grip_mps2 * _REJOIN_GRIP_SHARE))
    sideways = minimum(sideways, choice.sideways_mps + maximum(far - _FAR_OFF_M, ZERO))
    wanted = swept - np.copysign(minimum(sideways / pace, REJOIN_ANGLE), astray)
    turned = np.exp(_RIGHTWARD * wanted) * (travel * back).conj()
    planned = np.arctan2(turned.imag, turned.real)
    lost = abs(planned)
    drift = drivers.drift_mps + (car.turn - curvature * speed) * lead_m
    very_lost = lost > _VERY_LOST
    if any_of(very_lost) and any_of(lost > math.pi / 2):
        planned = _way_round(atlas, here, drivers.offset_m, travel, planned)
    error = maximum(planned, (choice.least_drift_mps - drift) / pace)
    error = minimum(error, (choice.most_drift_mps - drift) / pace)
    putmask(error, very_lost, planned)
    hemmed_in = error != planned
    most = has.grip_mps2 * (choice.effort + (lost + lost) + hemmed_in) / pace
    correction = minimum(maximum(error * HEADING_GAIN_PER_S, -most), most)
    bend = atlas.lane_curvature.take(start + own.at(station + speed * _MIDWAY_S))
    steer = (bend * speed + correction) / maximum(has.full_turn, _LEAST_TURN)

    safe_mps = _safe_at(atlas, drivers.station_m + speed * _DECISION_S)
    target = safe_mps[atlas.cars, lane + _WITH_PUSH]
    off_lane = far > OFF_LANE_M
    if any_of(off_lane):
        actual = abs(drivers.lane_offset_m - drivers.offset_m).argmin(axis=0)
        minimum(target, safe_mps[atlas.cars, actual + _WITH_PUSH], out=target, where=off_lane)
    target *= drivers.corner_pace
    eases = (abs(steer) > drivers.most_lock) & ((far > ON_LANE_M) | hemmed_in)
    if any_of(eases):
        eases &= _short_of_room(atlas, drivers, choice, speed, steer > ZERO)
    if any_of(eases := eases | very_lost):
        slowest = TURNING_ROUND_SHARE * np.sqrt(has.grip_mps2 * TIGHTEST_RADIUS_M)
        easing = maximum(speed - minimum(lost * 25.0, 2.0), slowest)
        minimum(target, easing, out=target, where=eases)
    return Steering(steer, target[0], target[1])


def steering_for(lock: Floats, skid: Floats, push: Flags, swing: Floats) -> Floats:
    """The steering that gives this turn, once the skid and the throttle's `swing` add theirs."""
    skid = skid + (full_skid(lock) * push - skid) * _SKID_AHEAD
    return minimum(maximum(lock - skid * _PUSH_GRIP, MINUS_ONE), ONE) * (ONE - swing)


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
