"""Keeping clear of other cars: how close each lane would pass, and what that allows.

Arrays are [lane, moment, neighbour, driver], less the axes that they do not need.
"""

import numpy as np
from msgspec import Struct
from numpy import maximum, minimum, putmask, where

from ai.lane_table import LaneTable
from ai.traffic import (
    BESIDE_M,
    FORESIGHT_S,
    NOSE_TO_TAIL_M,
    RUNNING_MPS,
    Neighbours,
    OwnCars,
    Traffic,
)
from maps.geometry.lap_samples import SIDES
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, any_of, constant
from rules.units import CAR_WIDTH_M

HEADWAY_S = constant(0.14)
STANDING_M = constant(float(NOSE_TO_TAIL_M) + 2.0)
"""The gap, centre to centre, that is left behind a car that has stopped."""
SUDDEN_MPS = constant(16.0)
BLOCKED_M = constant(0.6)
"""A driver this short of room follows the car ahead, or drops back from beside it."""
IN_LINE_M, IN_LINE_S = constant(CAR_WIDTH_M + 0.4), constant(0.8)
"""A driver who is this near to heading for it follows too, whatever their lane, unless they are
out-braking it."""
QUEUE_HEADWAY_S = 0.2
DROP_BACK_SHARE = 0.9
LANE_CHANGE_SHARE = constant(0.93)
"""A driver counts on this share of the speed at which they make for a lane."""
ELBOW_PER_S = constant(1.8)
_MOMENTS_S = np.array([0.0, 0.15, 0.7])[:, None, None]
"""Clearance is judged at these times after two cars meet."""
_SOON_S = _MOMENTS_S[:2]
"""A driver steers clear for all the moments, but brakes only for these."""
_SOONEST_S, _DRIFTS_FOR_S, _REACTS_S = constant(0.3), constant(0.6), constant(0.12)
_AHEAD_M, _LEVEL_SOON_S = constant(0.5), constant(0.5)
_WITH_ROOM, _TOO_CLOSE = constant(1.5), constant(0.6)
"""The square of the speed may change by these multiples of a driver's braking, a spare metre."""
_EDGE_S = np.array([0.22, 0.45, 0.8])[:, None]
EDGE_ROOM_M = constant(0.8)
SKID_ROOM_M = constant(2.4)
"""Further room at the edge, for each share of lock that a skid adds: the body is askew."""
STEEPEST = constant(0.35)
"""The most that an edge turns a driver from the route's direction, as a slope."""
ASTRAY_M = constant(0.4)
_AWAY = constant(-float(STEEPEST))
_HALF_WIDTH_M, _ANY_MPS = constant(CAR_WIDTH_M / 2), constant(np.inf)
_SIDES, _HALF = SIDES[:, None], constant(0.5)


def room_short(
    lane_table: LaneTable, drivers: OwnCars, near: Neighbours, sideways_mps: Floats
) -> tuple[Floats, Floats]:
    """By how much each lane would pass too close to each neighbour: soon, and at any moment."""
    when, there = _meeting(lane_table, drivers, near, _MOMENTS_S)
    astray_m = (drivers.offset_m - drivers.lane_offset_m)[:, None, None]
    lane_m = lane_table.lane_offset_m.take(there, axis=1)
    apart_m = _apart(lane_table, near, when, there, lane_m, astray_m, sideways_mps)
    clear_m = apart_m * _side(near, apart_m[:, 0])[:, None]
    soon_m = near.wanted_m - minimum(clear_m[:, 0], clear_m[:, 1])
    return soon_m, maximum(maximum(soon_m, near.wanted_m - clear_m[:, 2]), ZERO)


def own_room_short(
    lane_table: LaneTable,
    drivers: OwnCars,
    near: Neighbours,
    astray_m: Floats,
    sideways_mps: Floats,
) -> Floats:
    """How much too close each driver will soon be in their own lane, from `astray_m` off it."""
    when, there = _meeting(lane_table, drivers, near, _SOON_S)
    lane_m = lane_table.offset_of(drivers.lane, there)
    apart_m = _apart(lane_table, near, when, there, lane_m, astray_m, sideways_mps)
    first_m, second_m = apart_m[0], apart_m[1]
    side = _side(near, first_m)
    short_m: Floats = near.wanted_m - minimum(first_m * side, second_m * side)
    return short_m


def _meeting(
    lane_table: LaneTable, drivers: OwnCars, near: Neighbours, moments_s: Floats
) -> tuple[Floats, Ints]:
    """When each neighbour is met, and the index of that place in the lane table."""
    when = moments_s + minimum(maximum(near.meet_s, _SOONEST_S), FORESIGHT_S)
    return when, lane_table.own.at(drivers.station_m + drivers.speed_mps * when)


def _apart(
    lane_table: LaneTable,
    near: Neighbours,
    when: Floats,
    there: Ints,
    lane_m: Floats,
    astray_m: Floats,
    sideways_mps: Floats,
) -> Floats:
    """How far to the right of each neighbour a driver who makes for the lane will be."""
    theirs = near.offset_m + near.drift_mps * minimum(when, _DRIFTS_FOR_S)
    theirs = minimum(maximum(theirs, -lane_table.left_m[there]), lane_table.right_m[there])
    moved = (when - _REACTS_S) * (sideways_mps * LANE_CHANGE_SHARE)
    made_good = minimum(maximum(astray_m, -moved), moved)
    return lane_m + astray_m - made_good - theirs


def _side(near: Neighbours, apart_m: Floats) -> Floats:
    """The side on which the driver passes. One who is alongside has no choice."""
    return np.copysign(ONE, where(near.alongside, -near.across_m, apart_m))


def leaders(lane_table: LaneTable, drivers: OwnCars, near: Neighbours, short_m: Floats) -> Ints:
    """The neighbour that holds each driver up most. One who is free is their own leader."""
    parting_mps = near.drift_mps - drivers.drift_mps
    across_m = near.across_m + parting_mps * minimum(near.meet_s, IN_LINE_S)
    in_line = near.matters & (abs(across_m) < IN_LINE_M)
    if any_of(out_braking := drivers.corner_pace > drivers.pace):
        in_line &= ~out_braking
    blocked = ((short_m > BLOCKED_M) | in_line) & (near.gap_m > _AHEAD_M)
    if not any_of(blocked):
        return lane_table.cars
    follow = where(blocked, _behind_mps(drivers, near.gap_m, near.speed_mps), _ANY_MPS)
    slowest = follow.argmin(0) * len(lane_table.cars) + lane_table.cars
    return where(blocked.take(slowest), near.who.take(slowest), lane_table.cars)


def follow_mps(
    lane_table: LaneTable, traffic: Traffic, drivers: OwnCars, leader: Ints
) -> Floats | None:
    """The speed not to exceed behind each driver's leader. None if nobody has one."""
    if not any_of(following := leader != lane_table.cars):
        return None
    ahead = leader * len(lane_table.cars) + lane_table.cars
    their_mps = maximum(traffic.speed_mps.take(ahead), ZERO)
    return where(following, _behind_mps(drivers, traffic.gap_m.take(ahead), their_mps), _ANY_MPS)


def _behind_mps(drivers: OwnCars, gap_m: Floats, their_mps: Floats) -> Floats:
    """It allows for the car ahead to brake hard, until it has lost `SUDDEN_MPS`."""
    spare_m = gap_m - (STANDING_M + drivers.headway_s * drivers.speed_mps)
    braked = maximum(spare_m * _WITH_ROOM, spare_m * _TOO_CLOSE) * drivers.brake_mps2
    drop_mps = minimum(their_mps, SUDDEN_MPS)
    most_mps: Floats = their_mps - drop_mps + np.sqrt(maximum(drop_mps * drop_mps + braked, ZERO))
    return most_mps


def keep_station(
    lane_table: LaneTable, traffic: Traffic, drivers: OwnCars, queueing: Flags, out: Flags | None
) -> Floats:
    """The speed at which those who may not pass stay behind whatever is running ahead."""
    gap_m = traffic.gap_m % lane_table.own.length_m
    running = traffic.solid & (traffic.speed_mps > RUNNING_MPS) & (gap_m > ZERO)
    if out is not None:
        running[: len(out)][out] = False
    spare_m = gap_m - STANDING_M - QUEUE_HEADWAY_S * drivers.speed_mps
    follow = np.sqrt(maximum(traffic.speed_mps**2 + drivers.brake_mps2 * spare_m, ZERO))
    follow = maximum(follow, traffic.speed_mps * DROP_BACK_SHARE)
    most_mps: Floats = minimum.reduce(follow, where=running & queueing, initial=np.inf)
    return most_mps


class SideLimits(Struct):
    """What hems each driver in. Arrays are [left or right, driver]."""

    beside: Ints
    """The car alongside, as a row of the `Traffic`. The driver's own row is for nobody."""
    most_mps: Floats
    least_mps: Floats
    """How fast the edges let the driver move that way, and how fast they make them."""

    @staticmethod
    def free(count: int) -> "SideLimits":
        any_mps = np.full((2, count), np.inf)
        return SideLimits(np.tile(np.arange(count), (2, 1)), any_mps, -any_mps)


def side_room(
    lane_table: LaneTable, drivers: OwnCars, near: Neighbours | None, astray_m: Floats
) -> SideLimits:
    """A driver leaves a car's width of road to one alongside. A car on its lane knows the edges."""
    offset, speed, cars = drivers.offset_m, drivers.speed_mps, lane_table.cars
    ahead = lane_table.own.at(drivers.station_m + speed * _EDGE_S)
    taken_m = offset * SIDES + ((drivers.most_lock - ONE) * SKID_ROOM_M + EDGE_ROOM_M)
    to_edge_m = lane_table.room_m.take(ahead, axis=1) - taken_m[:, None]
    steepest_mps = speed * _AWAY
    alone = _edge_mps(to_edge_m, steepest_mps)
    most, beside = where(astray_m * SIDES > ASTRAY_M, alone, _ANY_MPS), np.array((cars, cars))
    if near is not None and any_of(level := _level(near)):
        across_m = near.across_m * _SIDES
        closing = _closing_mps(across_m, near.drift_mps * _SIDES)
        putmask(closing, ~level | (across_m <= _HALF_WIDTH_M), _ANY_MPS)
        hemmed_in = minimum.reduce(closing, 1) < _ANY_MPS
        putmask(beside, hemmed_in, near.who.take(closing.argmin(1) * len(cars) + cars))
        putmask(most, hemmed_in, _edge_mps(to_edge_m - BESIDE_M, steepest_mps))
    return SideLimits(beside, most, -alone[::-1])


def drift_limits(
    lane_table: LaneTable, traffic: Traffic, drivers: OwnCars, side_limits: SideLimits
) -> tuple[Floats, Floats]:
    """The least and the most that each driver may move to the right. The edges come first."""
    most = side_limits.most_mps
    if any_of(hemmed_in := side_limits.beside != lane_table.cars):
        beside = side_limits.beside * len(lane_table.cars) + lane_table.cars
        across_m = (traffic.offset_m.take(beside) - drivers.offset_m) * SIDES
        closing = _closing_mps(across_m, traffic.drift_mps.take(beside) * SIDES)
        most = where(hemmed_in, minimum(most, closing), most)
    most = maximum(most, side_limits.least_mps)
    left_mps, right_mps = most[0], most[1]
    squeeze_mps = minimum(left_mps + right_mps, ZERO) * _HALF  # Both sides give way equally.
    return squeeze_mps - left_mps, right_mps - squeeze_mps


def _closing_mps(across_m: Floats, drift_mps: Floats) -> Floats:
    """Whatever the plan, a driver closes on a car alongside ever more slowly."""
    return drift_mps + (across_m - BESIDE_M) * ELBOW_PER_S


def _level(near: Neighbours) -> Flags:
    soon_m = near.gap_m - near.closing_mps * _LEVEL_SOON_S
    return (minimum(abs(near.gap_m), abs(soon_m)) < NOSE_TO_TAIL_M) & near.matters


def _edge_mps(to_edge_m: Floats, steepest_mps: Floats) -> Floats:
    """The drift that uses up the room at none of the moments."""
    drift_mps = to_edge_m / _EDGE_S
    most_mps: Floats = maximum(minimum.reduce(drift_mps, 1), steepest_mps)
    return most_mps
