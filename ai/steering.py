"""Holding a lane: the steering, and the speed due at the next decision."""

import math
from typing import NamedTuple

import numpy as np
from numpy import maximum, minimum, putmask, where

from ai.keeping_clear import drift_limits
from ai.lane_choice import LaneChoice, urgency
from ai.lane_table import LaneTable
from ai.lanes import SIDE
from ai.traffic import OwnCars, Traffic
from physics.controls import TICK_S
from physics.envelope import TIGHTEST_RADIUS_M, Envelope
from physics.push import full_skid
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
"""Easing off ends at this share of the speed at which grip still allows the tightest turn."""
_LEAST_PACE_MPS, _LEAST_TURN = constant(3.0), constant(0.05)
_REJOIN_GRIP_SHARE = constant(0.4)
_VERY_LOST = constant(0.5)
"""A car is lost when it points this many radians from where its driver wants to go."""
_HALF, _RIGHTWARD, _DECISION_S = constant(0.5), np.array(1j), constant(DECISION_S)
_HALF_TURN, _WHOLE_TURN, _ANY_MPS = constant(math.pi), constant(math.tau), constant(math.inf)
_WITH_PUSH, _COLUMNS = np.array([[0], [len(SIDE)]]), np.array(2 * len(SIDE))
_PUSH_GRIP = constant(PUSH.grip)
_SKID_AHEAD = constant(1 - math.exp(-DECISION_S / PUSH.delay_s))
"""How far a skid grows or fades before the steering that allows for it has acted."""
_HALF_TICK_S = constant(TICK_S / 2)
"""A velocity is that of the last tick, so it trails the path by this."""
_MIDWAY_S = constant(DECISION_S / 2)
"""The steering is set for the bend that lies halfway to the next decision."""


class CarMotion(NamedTuple):
    """Each car as its driver feels it."""

    position: Points
    path: Floats
    """The way that the car is going, as an angle."""
    speed_mps: Floats
    turn: Floats
    delay_s: Floats
    """How long the path trails the steering."""


class Leeway(NamedTuple):
    """What a driver has to spare for a swerve."""

    bend: Floats
    """The lock that the lane alone needs."""
    short_mps: Floats
    """How much faster the driver would like to be moving to the right."""
    left_mps: Floats
    right_mps: Floats
    """How much faster the car could move to each side, for the edge and the traffic."""


class Steering(NamedTuple):
    lock: Floats
    """The turn wanted, as a share of what full steering gives. It may be more than 1."""
    grip_mps: Floats
    pushed_mps: Floats
    """The speed to aim for, without Push and with it."""
    leeway: Leeway


def hold_lane(
    lane_table: LaneTable,
    traffic: Traffic,
    drivers: OwnCars,
    choice: LaneChoice,
    car: CarMotion,
    has: Envelope,
) -> Steering:
    """A driver steers for where the car will be by the time that it answers."""
    own, lane, here, speed = lane_table.own, drivers.lane, drivers.here, car.speed_mps
    lead_m, lead = speed * car.delay_s, car.turn * (car.delay_s + _HALF_TICK_S)
    position = car.position + np.exp(_RIGHTWARD * (car.path + lead * _HALF)) * lead_m
    station, start = drivers.station_m + lead_m, lane_table.lane_starts[lane]
    spot = start + own.at(station)
    local = (position - lane_table.lane_points[spot]) * lane_table.lane_backward[spot]
    along = local.real
    curvature = lane_table.lane_curvature[spot]
    swept = curvature * along
    astray = local.imag - swept * along * _HALF
    far = abs(astray)

    pace = maximum(speed, _LEAST_PACE_MPS)
    sideways_mps, effort, far_off_m = urgency(drivers, choice.launching)
    sideways = minimum(far * OFFSET_GAIN_PER_S, np.sqrt(far * has.grip_mps2 * _REJOIN_GRIP_SHARE))
    sideways = minimum(sideways, sideways_mps + maximum(far - far_off_m, ZERO))
    wanted = swept - np.copysign(minimum(sideways / pace, REJOIN_ANGLE), astray)
    path = car.path + lead
    planned = (
        wanted + lane_table.lane_heading[spot] - path + _HALF_TURN
    ) % _WHOLE_TURN - _HALF_TURN
    lost = abs(planned)
    drift = drivers.drift_mps + (car.turn - curvature * speed) * lead_m
    very_lost = lost > _VERY_LOST
    least_mps, most_mps = drift_limits(lane_table, traffic, drivers, choice.side_limits)
    error = maximum(planned, (least_mps - drift) / pace)
    error = minimum(error, (most_mps - drift) / pace)
    if any_lost := any_of(very_lost):
        if any_of(lost > math.pi / 2):
            planned = _way_round(lane_table, here, drivers.offset_m, path, planned)
        putmask(error, very_lost, planned)
    hemmed_in = error != planned
    most = has.grip_mps2 * (effort + (lost + lost) + hemmed_in) / pace
    correction = minimum(maximum(error * HEADING_GAIN_PER_S, -most), most)
    bend = lane_table.lane_curvature[start + own.at(station + speed * _MIDWAY_S)]
    full_turn = maximum(has.full_turn, _LEAST_TURN)
    steer = (bend * speed + correction) / full_turn

    actual = lane
    if any_of(off_lane := far > OFF_LANE_M):
        actual = where(off_lane, abs(drivers.lane_offset_m - drivers.offset_m).argmin(0), lane)
    safe_mps = _safe_at(
        lane_table, drivers.station_m + speed * _DECISION_S, np.array((lane, actual))
    )
    target = minimum(safe_mps[0], safe_mps[1]) * drivers.corner_pace
    eases = (abs(steer) > drivers.most_lock) & ((far > ON_LANE_M) | hemmed_in)
    if any_of(eases):
        eases &= _short_of_room(lane_table, drivers, least_mps, most_mps, speed, steer > ZERO)
    if any_lost or any_of(eases):
        slowest = TURNING_ROUND_SHARE * np.sqrt(has.grip_mps2 * TIGHTEST_RADIUS_M)
        easing = maximum(speed - minimum(lost * 25.0, 2.0), slowest)
        target = minimum(target, where(eases | very_lost, easing, _ANY_MPS))
    leeway = Leeway(bend * speed / full_turn, planned * pace, drift - least_mps, most_mps - drift)
    return Steering(steer, target[0], target[1], leeway)


def steering_for(lock: Floats, skid: Floats, push: Flags, swing: Floats) -> Floats:
    """The steering that gives this turn, once the skid and the throttle's `swing` add theirs."""
    skid = skid + (full_skid(lock) * push - skid) * _SKID_AHEAD
    return minimum(maximum(lock - skid * _PUSH_GRIP, MINUS_ONE), ONE) * (ONE - swing)


def _short_of_room(
    lane_table: LaneTable,
    drivers: OwnCars,
    least_mps: Floats,
    most_mps: Floats,
    speed: Floats,
    rightward: Flags,
) -> Flags:
    """On the outside of the turn, the edge or another car is coming too close."""
    soon, drift = lane_table.own.at(drivers.station_m + speed * RUNNING_WIDE_S), drivers.drift_mps
    heading_for = drivers.offset_m + drift * RUNNING_WIDE_S
    room_m = where(
        rightward, lane_table.left_m[soon] + heading_for, lane_table.right_m[soon] - heading_for
    )
    crowding = where(rightward, drift < least_mps, drift > most_mps)
    short: Flags = (room_m < 0.3) | crowding
    return short


def _way_round(
    lane_table: LaneTable, here: Ints, offset_m: Floats, path: Floats, error: Floats
) -> Floats:
    """A car that faces backward turns the long way round if only that way has room."""
    onward = (np.exp(_RIGHTWARD * path) * lane_table.backward[here]).real
    to_centre_m = np.sign(error) * onward * TIGHTEST_RADIUS_M

    def room_m(centre_m: Floats) -> Floats:
        return minimum(lane_table.left_m[here] + centre_m, lane_table.right_m[here] - centre_m)

    short_way, long_way = room_m(offset_m + to_centre_m), room_m(offset_m - to_centre_m)
    swap = (onward < 0) & (short_way < TIGHTEST_RADIUS_M - 2) & (long_way > short_way + 2)
    return where(swap, -error, error)


def _safe_at(lane_table: LaneTable, station_m: Floats, lanes: Ints) -> Floats:
    """[one of each driver's `lanes`, without Push and with it, driver]."""
    along = station_m / lane_table.own.step_m
    sample = np.floor(along)
    row = sample.astype(np.intp) % lane_table.own.samples + lane_table.car_starts
    at = (row * _COLUMNS + _WITH_PUSH) + lanes[:, None]
    rise_mps = lane_table.safe_rise_mps.take(at) * (along - sample)
    return np.asarray(lane_table.safe_mps.take(at) + rise_mps)
