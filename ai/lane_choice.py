"""Which lane each driver takes, by what each would cost in seconds. Arrays are [lane, driver]."""

import numpy as np
from msgspec import Struct, field
from numpy import maximum, minimum, where

from ai.keeping_clear import (
    HEADWAY_S,
    STANDING_M,
    SideLimits,
    leaders,
    own_room_short,
    room_short,
    side_room,
)
from ai.lane_table import LaneTable
from ai.lanes import SIDE
from ai.start import GENTLY, SLOPE
from ai.traffic import BESIDE_M, RUNNING_MPS, Neighbours, OwnCars, Traffic, neighbours
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, any_of, constant
from rules.handling.push import SLIPSTREAM

PATIENCE_S = constant(4.0)
"""A driver reckons to be stuck this long behind a car that blocks the lane."""
FADING = constant(3.0)
"""Each second until it is caught takes this many off that: it may have moved by then."""
LANE_HORIZON_S = constant(3.0)
SIDEWAYS_MPS, EFFORT = constant(7.0), constant(0.55)
STALLED_SHARE = 0.4
"""At the start, a driver swerves only for a car that has less than this share of their speed."""
CROWD_M = constant(14.0)
_HALF = constant(0.5)
REACH_M = constant(4.5)
_REACH_COST_S = constant(0.06)
"""Each further metre to a lane costs this: the way there is on no lane, and may leave the road."""
_TOW_PACE = constant(SLIPSTREAM.top_speed)
_LANES = np.arange(len(SIDE))
_OFF_LINE_COST_S = 0.03 * abs(SIDE) + 0.03 * (_LANES != 0)
_SWITCH_COST_S = 0.045 * (_LANES[:, None] != _LANES) + 0.04 * abs(SIDE[:, None] - SIDE)
_PREFERENCE_COST_S = _OFF_LINE_COST_S[:, None] + _SWITCH_COST_S
"""[lane, the lane that the driver is in]."""
_OVERSPEED_COST_S = constant(0.15)
"""Each metre a second too fast for a lane costs this."""
_SWERVE_COST_S = constant(6.0)
"""Each metre across costs this over the speed squared, to keep a slow car pointing onward."""
_FAR_OFF_M = constant(8.0)
_SQUEEZE_COST_S = constant(1.5)
"""Each metre too close to a car alongside costs this."""


class LaneChoice(Struct):
    """What each driver made of the traffic at the last look, and keeps to until the next."""

    leader: Ints
    """Whom or what to follow, as a row of the `Traffic`. The driver's own row is for nobody."""
    side_limits: SideLimits = field(name="elbows")
    launching: Flags
    """It is leaving the grid, and so makes for its lane gently."""
    crowded: Flags
    """Another car is too close to leave room for a skid."""
    rows: int
    """How many rows the `Traffic` had. With any other number, the choice is out of date."""

    @staticmethod
    def none(count: int) -> "LaneChoice":
        launching, crowded = np.zeros((2, count), bool)
        return LaneChoice(np.arange(count), SideLimits.free(count), launching, crowded, rows=0)


def urgency(drivers: OwnCars, launching: Flags) -> tuple[Floats, Floats, Floats]:
    """How fast drivers make for their lanes, with what share of grip, and from how far faster."""
    if not any_of(launching):
        return SIDEWAYS_MPS, EFFORT, _FAR_OFF_M
    sideways_mps = where(launching, drivers.speed_mps * SLOPE, SIDEWAYS_MPS)
    return sideways_mps, where(launching, GENTLY, EFFORT), where(launching, np.inf, _FAR_OFF_M)


def choose(
    lane_table: LaneTable, traffic: Traffic, drivers: OwnCars, dislike_s: Floats | None
) -> tuple[Ints, LaneChoice]:
    """Each driver's lane, and how to keep clear of the others in it.

    `dislike_s` is what each lane costs a driver beyond its time. With None, all keep theirs.
    """
    near, lane, start = neighbours(lane_table, traffic, drivers), drivers.lane, drivers.start
    if start and near:
        start = start.but_for(_meets_standing_car(drivers, near))
    nobody, short_m = np.zeros(len(lane), bool), None
    launching = start.launching if start else nobody
    sideways_mps = urgency(drivers, launching)[0]
    if dislike_s is not None:
        cost_s = _lane_costs(lane_table, drivers) + _swerve_costs(drivers) + dislike_s
        if start:
            middle_m = (lane_table.right_m[drivers.here] - lane_table.left_m[drivers.here]) * _HALF
            cost_s += start.lane_costs_s(lane, drivers.offset_m > middle_m)
        if near:
            short_m, ever_short_m = room_short(lane_table, drivers, near, sideways_mps)
            cost_s += _traffic_costs(lane_table, drivers, near, ever_short_m)
        lane = cost_s.argmin(axis=0)
    astray_m = drivers.offset_m - lane_table.offset_of(lane, drivers.here)
    leader, crowded = lane_table.cars, nobody
    if near:
        if short_m is None:
            short_m = own_room_short(lane_table, drivers, near, astray_m, sideways_mps)
        else:
            short_m = short_m[lane, :, lane_table.cars].T
        leader = leaders(lane_table, drivers, near, short_m)
        crowded = np.logical_or.reduce(near.matters & (near.gap_m < CROWD_M))
    side_limits = side_room(lane_table, drivers, near, astray_m)
    return lane, LaneChoice(leader, side_limits, launching, crowded, len(traffic.gap_m))


def _meets_standing_car(drivers: OwnCars, near: Neighbours) -> Flags:
    standing = near.speed_mps < minimum(drivers.speed_mps * STALLED_SHARE, RUNNING_MPS)
    ahead = near.matters & (near.gap_m > ZERO) & (abs(near.across_m) < 2 * BESIDE_M)
    meets: Flags = np.logical_or.reduce(ahead & standing)
    return meets


def _traffic_costs(
    lane_table: LaneTable, drivers: OwnCars, near: Neighbours, short_m: Floats
) -> Floats:
    """What these cars add to each lane's seconds."""
    speed = near.own_mps
    theirs = lane_table.car_starts + lane_table.own.sample(drivers.station_m + near.gap_m)
    could_do = lane_table.flying_mps.take(theirs) * (drivers.pace + drivers.tow * _TOW_PACE)
    slower = maximum(ONE - near.speed_mps / could_do, ZERO)
    if drivers.queueing is not None:
        slower *= ~drivers.queueing | (near.speed_mps < RUNNING_MPS)
    spare_m = maximum(near.gap_m - STANDING_M - HEADWAY_S * speed, ZERO)
    caught_s = spare_m / (slower * maximum(speed, could_do * 0.5) + 0.1)
    held_up_s = slower * maximum(PATIENCE_S - caught_s * FADING, ZERO)
    trouble = where(
        near.alongside,
        short_m * _SQUEEZE_COST_S,
        minimum(short_m, 0.5 + 0.03 * short_m) * (2.0 * held_up_s),
    )
    cost_s: Floats = np.add.reduce(trouble, 1)
    return cost_s


def _swerve_costs(drivers: OwnCars) -> Floats:
    speed, far_m = drivers.speed_mps, abs(drivers.offset_m - drivers.lane_offset_m)
    swerve_s = far_m * (_SWERVE_COST_S / (speed * speed + 100.0))
    return swerve_s + maximum(far_m - REACH_M, ZERO) * _REACH_COST_S


def _lane_costs(lane_table: LaneTable, drivers: OwnCars) -> Floats:
    """What each lane costs in seconds, on an empty road."""
    own, speed, starts = lane_table.own, drivers.speed_mps, lane_table.car_starts
    reach = minimum((speed * LANE_HORIZON_S / own.step_m + 10.0).astype(np.intp), own.samples)
    now = drivers.row + starts  # Time lost is kept for two laps.
    rows = lane_table.lost_rows
    lost = (rows.take(now + reach, axis=0) - rows.take(now, axis=0)).T
    safe_mps = lane_table.safe_rows.take(drivers.row, axis=0).T
    safe_mps = where(drivers.pushing, safe_mps[len(SIDE) :], safe_mps[: len(SIDE)])
    too_fast = maximum(speed - safe_mps, ZERO)
    too_fast -= minimum.reduce(too_fast)
    preference = _PREFERENCE_COST_S.take(drivers.lane, axis=1)
    cost_s: Floats = maximum(lost, ZERO) + too_fast * _OVERSPEED_COST_S + preference
    return cost_s
