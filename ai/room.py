"""Keeping clear of other cars: how close each lane would pass, and what that allows.

Arrays are [lane, moment, neighbour, driver], less the axes that they do not need.
"""

import numpy as np
from numpy import maximum, minimum, putmask, where

from ai.atlas import Atlas
from ai.traffic import (
    BESIDE_M,
    FORESIGHT_S,
    NOSE_TO_TAIL_M,
    RUNNING_MPS,
    Drivers,
    Neighbours,
    Traffic,
)
from maps.lapwise import SIDES
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, any_of, constant
from rules.units import CAR_WIDTH_M

HEADWAY_S = constant(0.14)
STANDING_M = constant(float(NOSE_TO_TAIL_M) + 2.0)
"""Behind a car that has stopped, centre to centre."""
SUDDEN_MPS = constant(16.0)
BLOCKED_M = constant(0.6)
"""A driver this short of room follows the car ahead, or drops back from beside it."""
IN_LINE_M, IN_LINE_S = constant(CAR_WIDTH_M + 0.4), constant(0.8)
"""So does one who is still heading for it, whatever lane they mean to take, unless they are
out-braking it."""
QUEUE_HEADWAY_S = 0.2
DROP_BACK_SHARE = 0.9
LANE_CHANGE_SHARE = constant(0.93)
"""Of the speed at which a driver makes for a lane, what they count on."""
ELBOW_PER_S = constant(1.8)
_MOMENTS_S = np.array([0.0, 0.15, 0.7])[:, None, None]
"""After two cars meet."""
_SOON_S = _MOMENTS_S[:2]
"""A driver steers clear for all the moments, but brakes only for these."""
_SOONEST_S, _DRIFTS_FOR_S, _REACTS_S = constant(0.3), constant(0.6), constant(0.12)
_AHEAD_M, _LEVEL_SOON_S = constant(0.5), constant(0.5)
_WITH_ROOM, _TOO_CLOSE = constant(1.5), constant(0.6)
"""Times a driver's braking: how the square of the speed may change with each spare metre."""
_EDGE_S = np.array([0.22, 0.45, 0.8])[:, None]
EDGE_ROOM_M = constant(0.8)
SKID_ROOM_M = constant(2.4)
"""Further room at the edge, for each share of lock that a skid adds: the body is askew."""
STEEPEST = constant(0.35)
"""The most that an edge turns a driver from the route's direction, as a slope."""
ASTRAY_M = constant(0.4)
_ALONE_AND_BESIDE_M = np.array([EDGE_ROOM_M, EDGE_ROOM_M + BESIDE_M])[:, None, None, None]
_HALF_WIDTH_M, _ANY_MPS = constant(CAR_WIDTH_M / 2), constant(np.inf)
_SIDES = SIDES[:, None]


def room_short(
    atlas: Atlas, drivers: Drivers, near: Neighbours, sideways_mps: Floats
) -> tuple[Floats, Floats]:
    """By how much each lane would pass too close to each neighbour: soon, and at any moment."""
    when, there = _meeting(atlas, drivers, near, _MOMENTS_S)
    astray_m = (drivers.offset_m - drivers.lane_offset_m)[:, None, None]
    apart_m = _apart(
        atlas, near, when, there, atlas.lane_offset_m.take(there, axis=1), astray_m, sideways_mps
    )
    clear_m = apart_m * _side(drivers, near, apart_m[:, 0])[:, None]
    soon_m = near.wanted_m - minimum(clear_m[:, 0], clear_m[:, 1])
    return soon_m, maximum(maximum(soon_m, near.wanted_m - clear_m[:, 2]), ZERO)


def own_room_short(
    atlas: Atlas, drivers: Drivers, near: Neighbours, astray_m: Floats, sideways_mps: Floats
) -> Floats:
    """The first of those, for the lane that each driver is in, and is so far to the right of."""
    when, there = _meeting(atlas, drivers, near, _SOON_S)
    lane_m = atlas.lane_offset_m.take(atlas.lane_starts[drivers.lane] + there)
    apart_m = _apart(atlas, near, when, there, lane_m, astray_m, sideways_mps)
    first_m, second_m = apart_m[0], apart_m[1]
    side = _side(drivers, near, first_m)
    short_m: Floats = near.wanted_m - minimum(first_m * side, second_m * side)
    return short_m


def _meeting(
    atlas: Atlas, drivers: Drivers, near: Neighbours, moments_s: Floats
) -> tuple[Floats, Ints]:
    """When, and where in the atlas."""
    when = moments_s + minimum(maximum(near.meet_s, _SOONEST_S), FORESIGHT_S)
    return when, atlas.own.at(drivers.station_m + drivers.speed_mps * when)


def _apart(
    atlas: Atlas,
    near: Neighbours,
    when: Floats,
    there: Ints,
    lane_m: Floats,
    astray_m: Floats,
    sideways_mps: Floats,
) -> Floats:
    """How far to the right of each neighbour a driver who makes for the lane will be."""
    theirs = near.offset_m + near.drift_mps * minimum(when, _DRIFTS_FOR_S)
    theirs = minimum(maximum(theirs, -atlas.left_m[there]), atlas.right_m[there])
    moved = (when - _REACTS_S) * (sideways_mps * LANE_CHANGE_SHARE)
    made_good = minimum(maximum(astray_m, -moved), moved)
    return lane_m + astray_m - made_good - theirs


def _side(drivers: Drivers, near: Neighbours, apart_m: Floats) -> Floats:
    """On which the driver passes. One who is alongside has no choice."""
    return np.copysign(ONE, where(near.alongside, drivers.offset_m - near.offset_m, apart_m))


def follow_mps(drivers: Drivers, near: Neighbours, short_m: Floats) -> Floats | None:
    """It allows for the car ahead to brake hard, until it has lost `SUDDEN_MPS`."""
    across_m = near.across_m + (near.drift_mps - drivers.drift_mps) * minimum(
        near.meet_s, IN_LINE_S
    )
    in_line = near.matters & (abs(across_m) < IN_LINE_M) & (drivers.corner_pace <= drivers.pace)
    blocked = ((short_m > BLOCKED_M) | in_line) & (near.gap_m > _AHEAD_M)
    if not any_of(blocked):
        return None
    spare_m = near.gap_m - STANDING_M - drivers.headway_s * drivers.speed_mps
    braking = where(spare_m > ZERO, _WITH_ROOM, _TOO_CLOSE) * drivers.brake_mps2
    drop_mps = minimum(near.speed_mps, SUDDEN_MPS)
    follow = near.speed_mps - drop_mps + np.sqrt(maximum(drop_mps**2 + braking * spare_m, ZERO))
    most_mps: Floats = minimum.reduce(follow, where=blocked, initial=np.inf)
    return most_mps


def keep_station(
    atlas: Atlas, traffic: Traffic, drivers: Drivers, queueing: Flags, out: Flags | None
) -> Floats:
    """The speed at which those who may not pass stay behind whatever is running ahead."""
    gap_m = traffic.gap_m % atlas.own.length_m
    running = traffic.solid & (traffic.speed_mps > RUNNING_MPS) & (gap_m > ZERO)
    if out is not None:
        running[: len(out)][out] = False
    spare_m = gap_m - STANDING_M - QUEUE_HEADWAY_S * drivers.speed_mps
    follow = np.sqrt(maximum(traffic.speed_mps**2 + drivers.brake_mps2 * spare_m, ZERO))
    follow = maximum(follow, traffic.speed_mps * DROP_BACK_SHARE)
    most_mps: Floats = minimum.reduce(follow, where=running & queueing, initial=np.inf)
    return most_mps


def elbow_room(atlas: Atlas, drivers: Drivers, near: Neighbours | None, astray_m: Floats) -> Floats:
    """How fast each driver may move to the left, and to the right.

    Whatever the plan, a driver closes on a car alongside ever more slowly, and leaves it a car's
    width of road. The edges come first, but a car that is on its lane knows where they are.
    """
    offset, speed = drivers.offset_m, drivers.speed_mps
    ahead = atlas.own.at(drivers.station_m + speed * _EDGE_S)
    to_edge_m = atlas.room_m.take(ahead, axis=1) - offset * _SIDES
    to_edge_m -= (drivers.most_lock - ONE) * SKID_ROOM_M
    off_lane, steepest_mps = astray_m * SIDES > ASTRAY_M, speed * -STEEPEST
    if near is None or not any_of(level := _level(near)):
        alone = _edge_mps(to_edge_m - EDGE_ROOM_M, steepest_mps)
        most = where(off_lane, alone, _ANY_MPS)
    else:
        across_m = near.across_m * _SIDES
        closing = near.drift_mps * _SIDES + (across_m - BESIDE_M) * ELBOW_PER_S
        most = minimum.reduce(closing, 1, where=level & (across_m > _HALF_WIDTH_M), initial=np.inf)
        edge_mps = _edge_mps(to_edge_m - _ALONE_AND_BESIDE_M, steepest_mps)
        alone, beside = edge_mps[0], edge_mps[1]
        putmask(most, most < _ANY_MPS, minimum(most, beside))
        putmask(most, off_lane, minimum(most, alone))
    most_mps: Floats = maximum(most, -alone[::-1])
    return most_mps


def _level(near: Neighbours) -> Flags:
    soon_m = near.gap_m - near.closing_mps * _LEVEL_SOON_S
    return (minimum(abs(near.gap_m), abs(soon_m)) < NOSE_TO_TAIL_M) & near.matters


def _edge_mps(to_edge_m: Floats, steepest_mps: Floats) -> Floats:
    """The drift that uses up the room at none of the moments."""
    drift_mps = to_edge_m / _EDGE_S
    most_mps: Floats = maximum(minimum.reduce(drift_mps, axis=-2), steepest_mps)
    return most_mps
