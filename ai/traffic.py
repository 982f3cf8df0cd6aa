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
HEADWAY_S = constant(0.16)
STANDING_M = constant(float(NOSE_TO_TAIL_M) + 2.5)
"""Behind a car that has stopped, centre to centre."""
CLEAR_BEHIND_M = constant(float(NOSE_TO_TAIL_M) + 1.5)
HARD_BRAKING_MPS2 = 20.0
"""What the car ahead may do at any moment."""
RUNNING_MPS = 8.0
"""A car that is slower than this is in trouble, and may be passed under any flag."""
QUEUE_HEADWAY_S = 0.3
DROP_BACK_SHARE = 0.9
LANE_CHANGE_MPS = constant(3.2)
ELBOW_PER_S = constant(1.8)
FORESIGHT_S = constant(3.2)
LANE_HORIZON_S = constant(2.5)
_MOMENTS_S = np.array([0.0, 0.4, 0.85])[:, None, None]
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
    offset_m: Floats
    speed_mps: Floats
    drift_mps: Floats
    """Sideways, to the right."""
    solid: Flags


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
    brake_mps2: Floats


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


def choose(atlas: Atlas, traffic: Traffic, drivers: Drivers, dislike_s: Floats | float) -> Choice:
    """`dislike_s` is what each lane costs a driver who has more than speed in mind."""
    speed, near = drivers.speed_mps, _neighbours(atlas, traffic, drivers)
    astray_m = drivers.offset_m - drivers.lane_offset_m
    short_m = _room_short(atlas, drivers, near, astray_m)

    could_do = atlas.flying_mps[atlas.cars, atlas.own.sample(near.station_m)] * drivers.pace
    held_up_s = np.minimum(np.maximum(1.0 - near.speed_mps / could_do, ZERO) * 9.0, 3.0)
    held_up_s *= near.gap_m < 16.0 + 0.45 * speed + 3.0 * np.maximum(near.closing_mps, ZERO)
    trouble = np.where(
        near.alongside,
        short_m * _SQUEEZE_COST_S,
        np.minimum(short_m, 0.5 + 0.03 * short_m) * (2.0 * held_up_s),
    )
    swerve_s = np.abs(astray_m) * (_SWERVE_COST_S / (speed * speed + 100.0))
    cost_s = _lane_costs(atlas, drivers, dislike_s) + swerve_s + trouble.sum(axis=1)
    lane = cost_s.argmin(axis=0)

    blocked = (short_m[lane, :, atlas.cars].T > 0.45) & (near.gap_m > 0.5)
    spare_m = near.gap_m - STANDING_M - HEADWAY_S * speed
    braking = np.where(spare_m > ZERO, 1.5, 0.6) * drivers.brake_mps2
    follow = np.sqrt(np.maximum(near.speed_mps**2 + braking * spare_m, ZERO))
    follow_mps = np.minimum.reduce(follow, where=blocked, initial=np.inf)
    return Choice(lane, follow_mps, *_elbow_room(atlas, drivers, near))


def keep_station(atlas: Atlas, traffic: Traffic, drivers: Drivers, sight: Sight) -> Floats:
    """The speed at which those who may not pass stay behind whatever is running ahead."""
    gap_m = (traffic.station_m - drivers.station_m) % atlas.own.length_m
    running = traffic.solid & (traffic.speed_mps > RUNNING_MPS) & (gap_m > ZERO)
    if sight.out is not None:
        running[: len(sight.out)][sight.out] = False
    spare_m = gap_m - STANDING_M - QUEUE_HEADWAY_S * drivers.speed_mps
    follow = np.sqrt(np.maximum(traffic.speed_mps**2 + drivers.brake_mps2 * spare_m, ZERO))
    follow = np.maximum(follow, traffic.speed_mps * DROP_BACK_SHARE)
    most_mps: Floats = np.minimum.reduce(follow, where=running & sight.no_passing, initial=np.inf)
    return most_mps


def _elbow_room(atlas: Atlas, drivers: Drivers, near: _Neighbours) -> tuple[Floats, Floats]:
    """Whatever the plan, close on a car alongside ever more slowly, but stay on the road."""
    offset, across, own = drivers.offset_m, near.across_m, atlas.own
    soon_m = near.gap_m - near.closing_mps * 0.5
    level = (np.minimum(np.abs(near.gap_m), np.abs(soon_m)) < NOSE_TO_TAIL_M) & near.matters
    bound = near.drift_mps + (across - np.copysign(BESIDE_M, across)) * ELBOW_PER_S
    least = np.maximum.reduce(bound, where=level & (across < -CAR_WIDTH_M / 2), initial=-np.inf)
    most = np.minimum.reduce(bound, where=level & (across > CAR_WIDTH_M / 2), initial=np.inf)
    ahead = (drivers.here - own.first + 5) % own.samples + own.first
    to_right = (atlas.right_m[ahead] - offset - 0.5) * ELBOW_PER_S
    to_left = (0.5 - atlas.left_m[ahead] - offset) * ELBOW_PER_S
    return np.minimum(least, to_right), np.maximum(most, to_left)


def _neighbours(atlas: Atlas, traffic: Traffic, drivers: Drivers) -> _Neighbours:
    """The cars that each driver could meet soonest, if they were to brake hard now."""
    cars, speed, lap_m = atlas.cars, drivers.speed_mps, atlas.own.length_m
    half_m = lap_m * 0.5
    gap = (traffic.station_m - drivers.station_m + half_m) % lap_m - half_m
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
    nearest = meet_s.argsort(axis=0, kind="stable")[:NEIGHBOURS] * len(cars) + cars
    gap, meet_s = gap.take(nearest), meet_s.take(nearest)
    their_speed = np.maximum(traffic.speed_mps.take(nearest), ZERO)
    return _Neighbours(
        traffic.station_m.take(nearest),
        traffic.offset_m.take(nearest),
        their_speed,
        traffic.drift_mps.take(nearest),
        gap,
        across.take(nearest),
        closing_mps=speed - their_speed,
        alongside=gap < NOSE_TO_TAIL_M,
        meet_s=meet_s,
        matters=meet_s < FORESIGHT_S,
    )


def _room_short(atlas: Atlas, drivers: Drivers, near: _Neighbours, astray_m: Floats) -> Floats:
    """By how much each lane would pass too close to each neighbour."""
    when = _MOMENTS_S + np.minimum(np.maximum(near.meet_s, 0.3), FORESIGHT_S)
    there = atlas.own.at(drivers.station_m + drivers.speed_mps * when)
    theirs = near.offset_m + near.drift_mps * np.minimum(when, 0.6)
    theirs = np.minimum(np.maximum(theirs, -atlas.left_m[there]), atlas.right_m[there])

    astray = astray_m[:, None, None]
    moved = (when - 0.12) * LANE_CHANGE_MPS
    made_good = np.minimum(np.maximum(astray, -moved), moved)
    apart = atlas.lane_offset_m.take(there, axis=1) + astray - made_good - theirs
    now = drivers.offset_m - near.offset_m
    side = np.copysign(1.0, np.where(near.alongside, now, apart[:, 0]))
    wanted = BESIDE_M + np.minimum(np.abs(near.closing_mps) * 0.04, 1.2)
    short_m: Floats = np.maximum(wanted - (apart * side[:, None]).min(axis=1), ZERO) * near.matters
    return short_m


def _lane_costs(atlas: Atlas, drivers: Drivers, dislike_s: Floats | float) -> Floats:
    """What each lane costs in seconds, on an empty road."""
    cars, own, speed = atlas.cars, atlas.own, drivers.speed_mps
    here = drivers.here - own.first
    reach = np.minimum((speed * LANE_HORIZON_S / own.step_m + 10.0).astype(np.intp), own.samples)
    lost = (atlas.lost_s[cars, here + reach] - atlas.lost_s[cars, here]).T
    too_fast = np.maximum(speed - atlas.safe_mps[cars, here].T, ZERO)
    too_fast -= too_fast.min(axis=0)
    habit = _HABIT_COST_S.take(drivers.lane, axis=1) + dislike_s
    cost_s: Floats = np.maximum(lost, ZERO) + too_fast * _OVERSPEED_COST_S + habit
    return cost_s
