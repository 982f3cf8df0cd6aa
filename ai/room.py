"""Keeping clear of other cars: how close each lane would pass, and what that allows.

Arrays are [lane, moment, neighbour, driver], less the axes that they do not need.
"""

import numpy as np
from numpy import maximum, minimum, where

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
from rules.arrays import ZERO, Flags, Floats, Ints, constant
from rules.units import CAR_WIDTH_M

HEADWAY_S = constant(0.14)
STANDING_M = constant(float(NOSE_TO_TAIL_M) + 2.0)
"""Behind a car that has stopped, centre to centre."""
SUDDEN_MPS = constant(16.0)
BLOCKED_M = constant(0.6)
"""A driver this short of room follows the car ahead, or drops back from beside it."""
QUEUE_HEADWAY_S = 0.2
DROP_BACK_SHARE = 0.9
LANE_CHANGE_MPS = constant(6.5)
ELBOW_PER_S = constant(1.8)
_MOMENTS_S = np.array([0.0, 0.15, 0.7])[:, None, None]
"""After two cars meet."""
SOON = 2
"""A driver steers clear for all the moments, but brakes only for this many."""
_EDGE_S = np.array([0.35, 0.8])[:, None]
EDGE_ROOM_M = constant(0.6)
STEEPEST = constant(0.35)
"""The most that an edge turns a driver from the route's direction, as a slope."""
ASTRAY_M = constant(0.5)
_ALONE_AND_BESIDE_M = np.array([EDGE_ROOM_M, EDGE_ROOM_M + BESIDE_M])[:, None, None, None]
_HALF_WIDTH_M = constant(CAR_WIDTH_M / 2)


def room_short(
    atlas: Atlas, drivers: Drivers, near: Neighbours, lane: Ints | None = None
) -> Floats:
    """By how much each lane, or else each driver's one, would pass too close to each neighbour."""
    moments_s = _MOMENTS_S if lane is None else _MOMENTS_S[:SOON]
    when = moments_s + minimum(maximum(near.meet_s, 0.3), FORESIGHT_S)
    there = atlas.own.at(drivers.station_m + drivers.speed_mps * when)
    theirs = near.offset_m + near.drift_mps * minimum(when, 0.6)
    theirs = minimum(maximum(theirs, -atlas.left_m[there]), atlas.right_m[there])

    if lane is None:
        now_m, then_m = drivers.lane_offset_m, atlas.lane_offset_m.take(there, axis=1)
    else:
        now_m = drivers.lane_offset_m[lane, atlas.cars][None]
        then_m = atlas.lane_offset_m[lane, there][None]
    astray = (drivers.offset_m - now_m)[:, None, None]
    moved = (when - 0.12) * LANE_CHANGE_MPS
    made_good = minimum(maximum(astray, -moved), moved)
    apart = then_m + astray - made_good - theirs
    now = drivers.offset_m - near.offset_m
    side = np.copysign(1.0, where(near.alongside, now, apart[:, 0]))
    least_m = apart * side[:, None]
    short_m: Floats = maximum(near.wanted_m - least_m, ZERO) * near.matters
    return short_m


def follow_mps(drivers: Drivers, near: Neighbours, short_m: Floats) -> Floats:
    """It allows for the car ahead to brake hard, until it has lost `SUDDEN_MPS`."""
    blocked = (short_m > BLOCKED_M) & (near.gap_m > 0.5)
    spare_m = near.gap_m - STANDING_M - HEADWAY_S * drivers.speed_mps
    braking = where(spare_m > ZERO, 1.5, 0.6) * drivers.brake_mps2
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


def elbow_room(atlas: Atlas, drivers: Drivers, near: Neighbours, lane: Ints) -> Floats:
    """How fast each driver may move to the left, and to the right.

    Whatever the plan, a driver closes on a car alongside ever more slowly, and leaves it a car's
    width of road. The edges come first, but a car that is on its lane knows where they are.
    """
    offset, speed, sides = drivers.offset_m, drivers.speed_mps, SIDES[:, None]
    soon_m = near.gap_m - near.closing_mps * 0.5
    level = (minimum(abs(near.gap_m), abs(soon_m)) < NOSE_TO_TAIL_M) & near.matters
    across_m = near.across_m * sides
    closing = near.drift_mps * sides + (across_m - BESIDE_M) * ELBOW_PER_S
    most = minimum.reduce(closing, 1, where=level & (across_m > _HALF_WIDTH_M), initial=np.inf)

    ahead = atlas.own.at(drivers.station_m + speed * _EDGE_S)
    to_edge_m = atlas.room_m.take(ahead, axis=1) - offset * sides - _ALONE_AND_BESIDE_M
    alone, beside = maximum((to_edge_m / _EDGE_S).min(axis=2), speed * -STEEPEST)
    minimum(most, beside, out=most, where=most < np.inf)
    astray_m = (offset - drivers.lane_offset_m[lane, atlas.cars]) * SIDES
    minimum(most, alone, out=most, where=astray_m > ASTRAY_M)
    most_mps: Floats = maximum(most, -alone[::-1])
    return most_mps
