"""Racing among others: which lane to take, and how fast it is safe to go there.

Each driver foresees, for every lane, how far beside each neighbour it would be when they meet.
Arrays are [lane, moment, neighbour, driver], less the axes that they do not need.
"""

from typing import NamedTuple

import numpy as np

from ai.atlas import Atlas
from ai.lanes import SIDE
from ai.sight import Sight
from rules.arrays import ZERO, Flags, Floats, Ints, constant
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

NEIGHBOURS = 5
BESIDE_M = constant(CAR_WIDTH_M + 1.0)
"""Between the centres of cars side by side."""
NOSE_TO_TAIL_M = constant(CAR_LENGTH_M + 1.0)
HEADWAY_S = constant(0.14)
STANDING_M = constant(float(NOSE_TO_TAIL_M) + 2.0)
"""Behind a car that has stopped, centre to centre."""
CLEAR_BEHIND_M = constant(float(NOSE_TO_TAIL_M) + 1.5)
HARD_BRAKING_MPS2 = 20.0
"""What the car ahead may do at any moment."""
PATIENCE_S = constant(4.0)
"""A driver reckons to be stuck this long behind a car that blocks the lane."""
FADING = constant(3.0)
"""Each second until it is caught takes this many off that: it may have moved by then."""
SUDDEN_MPS = constant(16.0)
BLOCKED_M = constant(0.6)
"""A driver this short of room follows the car ahead, or drops back from beside it."""
BERTH_FROM_MPS = 40.0
"""A slower car squeezes past a wreck with less room."""
RUNNING_MPS = 8.0
"""A car that is slower than this is in trouble, and may be passed under any flag."""
QUEUE_HEADWAY_S = 0.2
DROP_BACK_SHARE = 0.9
LANE_CHANGE_MPS = constant(6.5)
ELBOW_PER_S = constant(1.8)
FORESIGHT_S = constant(3.2)
LANE_HORIZON_S = constant(3.0)
_MOMENTS_S = np.array([0.0, 0.15, 0.7])[:, None, None]
"""After two cars meet."""
_SOON = 2
"""A driver steers clear for all the moments, but brakes only for this many."""
_EDGE_S = np.array([0.35, 0.8])[:, None]
_EDGE_ROOMS_M = np.array([0.6, 0.6 + float(BESIDE_M)])[:, None, None]
"""What a driver keeps from an edge: alone, and with a car on that side."""
STEEPEST = 0.35
"""The most that an edge turns a driver from the route's direction, as a slope."""
ASTRAY_M = constant(0.5)
REACH_M = constant(4.5)
_REACH_COST_S = constant(0.06)
"""For each metre further to a lane: the way there is on no lane, and may leave the road."""
_LANES = np.arange(len(SIDE))
_OFF_LINE_COST_S = 0.03 * np.abs(SIDE) + 0.03 * (_LANES != 0)
_SWITCH_COST_S = 0.045 * (_LANES[:, None] != _LANES) + 0.04 * np.abs(SIDE[:, None] - SIDE)
_HABIT_COST_S = _OFF_LINE_COST_S[:, None] + _SWITCH_COST_S
"""[lane, the lane that the driver is in]."""
_OVERSPEED_COST_S = constant(0.15)
"""For each metre a second too fast for a lane."""
_SWERVE_COST_S = constant(6.0)
"""For each metre across, over the speed squared: it keeps a slow car pointing down the road."""
_SQUEEZE_COST_S = constant(1.5)
"""For each metre too close to a car alongside."""


class Traffic(NamedTuple):
    """Every car in the race and then any debris, measured along and across each driver's route."""

    station_m: Floats
    gap_m: Floats
    """Ahead of the driver, centre to centre, the shorter way round; negative behind."""
    offset_m: Floats
    speed_mps: Floats
    drift_mps: Floats
    """Sideways, to the right."""
    solid: Flags
    berth_m: Floats | None
    """The further room that each is given, if any car is out of control or out of the race."""


class Drivers(NamedTuple):
    """Those who are choosing, each on their own route."""

    station_m: Floats
    offset_m: Floats
    speed_mps: Floats
    """Onward, so 0 for a car that is going the wrong way."""
    drift_mps: Floats
    here: Ints
    """The index in the atlas."""
    lane_offset_m: Floats
    """Where each lane is, here."""
    lane: Ints
    pace: Floats
    corner_pace: Floats
    brake_mps2: Floats
    queueing: Flags | None
    """May pass only a car that has all but stopped."""


class Choice(NamedTuple):
    lane: Ints
    follow_mps: Floats
    """The speed not to exceed, for the cars ahead."""
    least_drift_mps: Floats
    most_drift_mps: Floats
    """How fast the car may move to the right, for the cars alongside."""


class _Neighbours(NamedTuple):
    station_m: Floats
    offset_m: Floats
    speed_mps: Floats
    drift_mps: Floats
    gap_m: Floats
    """Along the route, centre to centre; negative behind."""
    across_m: Floats
    closing_mps: Floats
    alongside: Flags
    meet_s: Floats
    matters: Flags
    wanted_m: Floats
    """Between the two centres, to pass."""


def choose(atlas: Atlas, traffic: Traffic, drivers: Drivers, dislike_s: Floats | None) -> Choice:
    """`dislike_s` is what each lane costs a driver beyond its time. With None, all keep theirs."""
    near = _neighbours(atlas, traffic, drivers)
    if dislike_s is None:
        lane, short_m = drivers.lane, _room_short(atlas, drivers, near, drivers.lane)[0]
    else:
        short_m = _room_short(atlas, drivers, near)
        lane = (_costs(atlas, drivers, near, short_m.max(axis=1)) + dislike_s).argmin(axis=0)
        short_m = short_m[lane, :_SOON, :, atlas.cars].transpose(1, 2, 0)
    follow_mps = _follow_mps(drivers, near, short_m.max(axis=0))
    return Choice(lane, follow_mps, *_elbow_room(atlas, drivers, near, lane))


def _costs(atlas: Atlas, drivers: Drivers, near: _Neighbours, short_m: Floats) -> Floats:
    """What each lane costs in seconds, among these cars."""
    speed, far_m = drivers.speed_mps, np.abs(drivers.offset_m - drivers.lane_offset_m)
    could_do = atlas.flying_mps[atlas.cars, atlas.own.sample(near.station_m)] * drivers.pace
    slower = np.maximum(1.0 - near.speed_mps / could_do, ZERO)
    if drivers.queueing is not None:
        slower *= ~drivers.queueing | (near.speed_mps < RUNNING_MPS)
    spare_m = np.maximum(near.gap_m - STANDING_M - HEADWAY_S * speed, ZERO)
    caught_s = spare_m / (slower * np.maximum(speed, could_do * 0.5) + 0.1)
    held_up_s = slower * np.maximum(PATIENCE_S - caught_s * FADING, ZERO)
    trouble = np.where(
        near.alongside,
        short_m * _SQUEEZE_COST_S,
        np.minimum(short_m, 0.5 + 0.03 * short_m) * (2.0 * held_up_s),
    )
    swerve_s = far_m * (_SWERVE_COST_S / (speed * speed + 100.0))
    swerve_s += np.maximum(far_m - REACH_M, ZERO) * _REACH_COST_S
    cost_s: Floats = _lane_costs(atlas, drivers) + swerve_s + trouble.sum(axis=1)
    return cost_s


def _follow_mps(drivers: Drivers, near: _Neighbours, short_m: Floats) -> Floats:
    """It allows for the car ahead to brake hard, until it has lost `SUDDEN_MPS`."""
    blocked = (short_m > BLOCKED_M) & (near.gap_m > 0.5)
    spare_m = near.gap_m - STANDING_M - HEADWAY_S * drivers.speed_mps
    braking = np.where(spare_m > ZERO, 1.5, 0.6) * drivers.brake_mps2
    drop_mps = np.minimum(near.speed_mps, SUDDEN_MPS)
    follow = near.speed_mps - drop_mps + np.sqrt(np.maximum(drop_mps**2 + braking * spare_m, ZERO))
    follow_mps: Floats = np.minimum.reduce(follow, where=blocked, initial=np.inf)
    return follow_mps


def keep_station(atlas: Atlas, traffic: Traffic, drivers: Drivers, sight: Sight) -> Floats:
    """The speed at which those who may not pass stay behind whatever is running ahead."""
    gap_m = traffic.gap_m % atlas.own.length_m
    running = traffic.solid & (traffic.speed_mps > RUNNING_MPS) & (gap_m > ZERO)
    if sight.out is not None:
        running[: len(sight.out)][sight.out] = False
    spare_m = gap_m - STANDING_M - QUEUE_HEADWAY_S * drivers.speed_mps
    follow = np.sqrt(np.maximum(traffic.speed_mps**2 + drivers.brake_mps2 * spare_m, ZERO))
    follow = np.maximum(follow, traffic.speed_mps * DROP_BACK_SHARE)
    most_mps: Floats = np.minimum.reduce(follow, where=running & sight.no_passing, initial=np.inf)
    return most_mps


def _elbow_room(
    atlas: Atlas, drivers: Drivers, near: _Neighbours, lane: Ints
) -> tuple[Floats, Floats]:
    """Whatever the plan, close on a car alongside ever more slowly, and leave it room to race.

    The edges come first. A car that is on its lane needs no telling where they are.
    """
    offset, across, speed = drivers.offset_m, near.across_m, drivers.speed_mps
    soon_m = near.gap_m - near.closing_mps * 0.5
    level = (np.minimum(np.abs(near.gap_m), np.abs(soon_m)) < NOSE_TO_TAIL_M) & near.matters
    bound = near.drift_mps + (across - np.copysign(BESIDE_M, across)) * ELBOW_PER_S
    least = np.maximum.reduce(bound, where=level & (across < -CAR_WIDTH_M / 2), initial=-np.inf)
    most = np.minimum.reduce(bound, where=level & (across > CAR_WIDTH_M / 2), initial=np.inf)

    ahead = atlas.own.at(drivers.station_m + speed * _EDGE_S)
    right_m, left_m = atlas.right_m[ahead] - offset, atlas.left_m[ahead] + offset
    rooms_m = np.array([left_m, right_m])[:, None] - _EDGE_ROOMS_M
    outward = np.maximum((rooms_m / _EDGE_S).min(axis=2), speed * -STEEPEST)
    (to_left, leaving_left), (to_right, leaving_right) = outward
    least = np.where(least > -np.inf, np.maximum(least, -leaving_left), least)
    most = np.where(most < np.inf, np.minimum(most, leaving_right), most)
    astray_m = offset - drivers.lane_offset_m[lane, atlas.cars]
    least = np.where(astray_m < -ASTRAY_M, np.maximum(least, -to_left), least)
    most = np.where(astray_m > ASTRAY_M, np.minimum(most, to_right), most)
    return np.minimum(least, to_right), np.maximum(most, -to_left)


def _neighbours(atlas: Atlas, traffic: Traffic, drivers: Drivers) -> _Neighbours:
    """The cars that each driver could meet soonest, if they were to brake hard now."""
    cars, speed, gap = atlas.cars, drivers.speed_mps, traffic.gap_m
    closing = speed - traffic.speed_mps
    clear = np.maximum(gap - NOSE_TO_TAIL_M, ZERO)
    meet_s = np.maximum(
        (np.sqrt(closing**2 + 2 * HARD_BRAKING_MPS2 * clear) - closing) / HARD_BRAKING_MPS2,
        clear / (speed + 2.0),
    )
    meet_s[clear == ZERO] = 0.0
    across = traffic.offset_m - drivers.offset_m
    in_my_wake = (gap < -CAR_LENGTH_M) & (np.abs(across) < CAR_WIDTH_M)
    far_behind = gap < 0.6 * np.minimum(closing, ZERO) - CLEAR_BEHIND_M
    meet_s[far_behind | in_my_wake | ~traffic.solid] = FORESIGHT_S
    meet_s[cars, cars] = FORESIGHT_S
    who = meet_s.argsort(axis=0, kind="stable")[:NEIGHBOURS]
    nearest = who * len(cars) + cars
    gap, meet_s = gap.take(nearest), meet_s.take(nearest)
    their_speed = np.maximum(traffic.speed_mps.take(nearest), ZERO)
    closing = speed - their_speed
    wanted_m = BESIDE_M + np.minimum(np.abs(closing) * 0.04, 1.2)
    if traffic.berth_m is not None:
        wanted_m += traffic.berth_m[who] * np.minimum(speed / BERTH_FROM_MPS, 1.0)
    return _Neighbours(
        traffic.station_m.take(nearest),
        traffic.offset_m.take(nearest),
        their_speed,
        traffic.drift_mps.take(nearest),
        gap,
        across.take(nearest),
        closing_mps=closing,
        alongside=gap < NOSE_TO_TAIL_M,
        meet_s=meet_s,
        matters=meet_s < FORESIGHT_S,
        wanted_m=wanted_m,
    )


def _room_short(
    atlas: Atlas, drivers: Drivers, near: _Neighbours, lane: Ints | None = None
) -> Floats:
    """By how much each lane, or else each driver's one, would pass too close to each neighbour."""
    moments_s = _MOMENTS_S if lane is None else _MOMENTS_S[:_SOON]
    when = moments_s + np.minimum(np.maximum(near.meet_s, 0.3), FORESIGHT_S)
    there = atlas.own.at(drivers.station_m + drivers.speed_mps * when)
    theirs = near.offset_m + near.drift_mps * np.minimum(when, 0.6)
    theirs = np.minimum(np.maximum(theirs, -atlas.left_m[there]), atlas.right_m[there])

    if lane is None:
        now_m, then_m = drivers.lane_offset_m, atlas.lane_offset_m.take(there, axis=1)
    else:
        now_m = drivers.lane_offset_m[lane, atlas.cars][None]
        then_m = atlas.lane_offset_m[lane, there][None]
    astray = (drivers.offset_m - now_m)[:, None, None]
    moved = (when - 0.12) * LANE_CHANGE_MPS
    made_good = np.minimum(np.maximum(astray, -moved), moved)
    apart = then_m + astray - made_good - theirs
    now = drivers.offset_m - near.offset_m
    side = np.copysign(1.0, np.where(near.alongside, now, apart[:, 0]))
    least_m = apart * side[:, None]
    short_m: Floats = np.maximum(near.wanted_m - least_m, ZERO) * near.matters
    return short_m


def _lane_costs(atlas: Atlas, drivers: Drivers) -> Floats:
    """What each lane costs in seconds, on an empty road."""
    cars, own, speed = atlas.cars, atlas.own, drivers.speed_mps
    here = drivers.here - own.first
    reach = np.minimum((speed * LANE_HORIZON_S / own.step_m + 10.0).astype(np.intp), own.samples)
    lost = (atlas.lost_s[cars, here + reach] - atlas.lost_s[cars, here]).T
    too_fast = np.maximum(speed - atlas.safe_mps[cars, here].T, ZERO)
    too_fast -= too_fast.min(axis=0)
    habit = _HABIT_COST_S.take(drivers.lane, axis=1)
    cost_s: Floats = np.maximum(lost, ZERO) + too_fast * _OVERSPEED_COST_S + habit
    return cost_s
