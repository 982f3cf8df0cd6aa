"""Racing among others: which lane to take, and how fast it is safe to go there.

Each driver foresees, for every lane, how far beside each neighbour it would be when they meet.
Arrays are [driver, lane, neighbour, moment], less the axes that they do not need.
"""

from typing import NamedTuple

import numpy as np

from ai.lanes import SIDE, Lanes
from rules.arrays import Flags, Floats, Ints
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

NEIGHBOURS = 5
BESIDE_M = CAR_WIDTH_M + 1.0
"""Between the centres of cars side by side."""
NOSE_TO_TAIL_M = CAR_LENGTH_M + 1.0
HEADWAY_S = 0.16
STANDING_GAP_M = 2.5
HARD_BRAKING_MPS2 = 20.0
"""What the car ahead may do at any moment."""
LANE_CHANGE_MPS = 3.2
ELBOW_PER_S = 1.8
FORESIGHT_S = 3.2
LANE_HORIZON_S = 2.5
_MOMENTS_S = np.array([0.0, 0.4, 0.85])
_LANES = np.arange(len(SIDE))
_OFF_LINE_COST_S = 0.03 * np.abs(SIDE) + 0.03 * (_LANES != 0)
_SWITCH_COST_S = 0.045 * (_LANES[:, None] != _LANES) + 0.04 * np.abs(SIDE[:, None] - SIDE)
_OVERSPEED_COST_S = 0.15
"""For each metre a second too fast for a lane."""
_SWERVE_COST_S = 6.0
"""For each metre across, over the speed squared: it keeps a slow car pointing down the road."""
_SQUEEZE_COST_S = 1.5
"""For each metre too close to a car alongside."""


class Traffic(NamedTuple):
    """Every car in the race and then any debris, measured along and across one route."""

    station_m: Floats
    offset_m: Floats
    speed_mps: Floats
    drift_mps: Floats
    """Sideways, to the right."""
    solid: Flags


class Drivers(NamedTuple):
    """Those who are choosing."""

    cars: Ints
    design: Ints
    lane: Ints
    pace: Floats
    brake_mps2: Floats
    dislike_s: Floats | float
    """What each lane costs a driver who has more than speed in mind."""


class Choice(NamedTuple):
    lane: Ints
    follow_mps: Floats
    """The speed not to exceed, for the cars ahead."""
    least_drift_mps: Floats
    most_drift_mps: Floats
    """How fast the car may move to the right, for the cars alongside."""


class _Neighbours(NamedTuple):
    cars: Ints
    gap_m: Floats
    """Along the route, centre to centre; negative behind."""
    meet_s: Floats
    matters: Flags


def choose(lanes: Lanes, traffic: Traffic, drivers: Drivers) -> Choice:
    cars, route = drivers.cars, lanes.route
    here = route.index(traffic.station_m[cars])
    speed = np.maximum(traffic.speed_mps[cars], 0.0)
    near = _neighbours(route.length_m, traffic, cars, speed)
    their_speed = np.maximum(traffic.speed_mps[near.cars], 0.0)
    closing = speed[:, None] - their_speed
    short_m = _room_short(lanes, traffic, cars, here, speed, near, closing)

    alongside = near.gap_m < NOSE_TO_TAIL_M
    theirs = route.index(traffic.station_m[near.cars])
    could_do = lanes.flying_mps[drivers.design[:, None], 0, theirs] * drivers.pace[:, None]
    held_up_s = np.minimum(np.maximum(1.0 - their_speed / could_do, 0.0) * 9.0, 3.0)
    held_up_s *= near.gap_m < 16.0 + 0.45 * speed[:, None] + 3.0 * np.maximum(closing, 0.0)
    trouble = np.where(
        alongside[:, None],
        short_m * _SQUEEZE_COST_S,
        np.minimum(short_m, 0.5 + 0.03 * short_m) * 2.0 * held_up_s[:, None],
    )
    across_m = np.abs(lanes.offset_m[:, here] - traffic.offset_m[cars]).T
    swerve_s = across_m * (_SWERVE_COST_S / (speed[:, None] ** 2 + 100.0))
    lane = (_lane_costs(lanes, drivers, here, speed) + swerve_s + trouble.sum(axis=2)).argmin(
        axis=1
    )

    blocked = (short_m[np.arange(len(cars)), lane] > 0.45) & (near.gap_m > 0.5)
    spare_m = near.gap_m - (NOSE_TO_TAIL_M + STANDING_GAP_M) - HEADWAY_S * speed[:, None]
    braking = np.where(spare_m > 0, 1.5, 0.6) * drivers.brake_mps2[:, None]
    follow = np.sqrt(np.maximum(their_speed**2 + braking * spare_m, 0.0))
    follow_mps = np.where(blocked, follow, np.inf).min(axis=1)
    return Choice(lane, follow_mps, *_elbow_room(lanes, traffic, cars, here, near, closing))


def _elbow_room(
    lanes: Lanes, traffic: Traffic, cars: Ints, here: Ints, near: _Neighbours, closing: Floats
) -> tuple[Floats, Floats]:
    """Whatever the plan, close on a car alongside ever more slowly, but stay on the road."""
    offset = traffic.offset_m[cars]
    across = traffic.offset_m[near.cars] - offset[:, None]
    level = np.minimum(np.abs(near.gap_m), np.abs(near.gap_m - closing * 0.5)) < NOSE_TO_TAIL_M
    level &= near.matters & (np.abs(across) > CAR_WIDTH_M / 2)
    bound = traffic.drift_mps[near.cars] + (across - np.copysign(BESIDE_M, across)) * ELBOW_PER_S
    least = np.where(level & (across < 0), bound, -np.inf).max(axis=1)
    most = np.where(level & (across > 0), bound, np.inf).min(axis=1)
    ahead = (here + 5) % len(lanes.route)
    to_right = (lanes.route.right_m[ahead] - offset - 0.5) * ELBOW_PER_S
    to_left = (0.5 - lanes.route.left_m[ahead] - offset) * ELBOW_PER_S
    return np.minimum(least, to_right), np.maximum(most, to_left)


def _neighbours(lap_m: float, traffic: Traffic, cars: Ints, speed: Floats) -> _Neighbours:
    """The cars that each driver could meet soonest, if they were to brake hard now."""
    gap = (traffic.station_m - traffic.station_m[cars, None] + lap_m / 2) % lap_m - lap_m / 2
    closing = speed[:, None] - traffic.speed_mps
    clear = np.maximum(gap - NOSE_TO_TAIL_M, 0.0)
    meet_s = np.maximum(
        (np.sqrt(closing**2 + 2 * HARD_BRAKING_MPS2 * clear) - closing) / HARD_BRAKING_MPS2,
        clear / (speed[:, None] + 2.0),
    ) * (clear > 0)
    across = np.abs(traffic.offset_m - traffic.offset_m[cars, None])
    in_my_wake = (gap < -CAR_LENGTH_M) & (across < CAR_WIDTH_M)
    far_behind = gap < 0.6 * np.minimum(closing, 0.0) - (NOSE_TO_TAIL_M + 1.5)
    meet_s[far_behind | in_my_wake | ~traffic.solid] = FORESIGHT_S
    rows = np.arange(len(cars))[:, None]
    meet_s[rows, cars[:, None]] = FORESIGHT_S
    nearest = meet_s.argsort(axis=1, kind="stable")[:, :NEIGHBOURS]
    meet_s = meet_s[rows, nearest]
    return _Neighbours(nearest, gap[rows, nearest], meet_s, meet_s < FORESIGHT_S)


def _room_short(
    lanes: Lanes,
    traffic: Traffic,
    cars: Ints,
    here: Ints,
    speed: Floats,
    near: _Neighbours,
    closing: Floats,
) -> Floats:
    """By how much each lane would pass too close to each neighbour."""
    route = lanes.route
    when = _MOMENTS_S[:, None, None] + np.clip(near.meet_s, 0.3, FORESIGHT_S)
    there = route.index(traffic.station_m[cars, None] + speed[:, None] * when)
    theirs = traffic.offset_m[near.cars] + traffic.drift_mps[near.cars] * np.minimum(when, 0.6)
    theirs = np.minimum(np.maximum(theirs, -route.left_m[there]), route.right_m[there])

    astray = (traffic.offset_m[cars] - lanes.offset_m[:, here])[:, None, :, None]
    moved = (when - 0.12) * LANE_CHANGE_MPS
    mine = lanes.offset_m[:, there] + astray - np.minimum(np.maximum(astray, -moved), moved)
    apart = mine - theirs
    alongside = near.gap_m < NOSE_TO_TAIL_M
    now = traffic.offset_m[cars, None] - traffic.offset_m[near.cars]
    side = np.copysign(1.0, np.where(alongside, now, apart[:, 0]))
    wanted = BESIDE_M + np.minimum(np.abs(closing) * 0.04, 1.2)
    short = np.maximum(wanted - (apart * side[:, None]).min(axis=1), 0.0) * near.matters
    by_driver: Floats = short.transpose(1, 0, 2)
    return by_driver


def _lane_costs(lanes: Lanes, drivers: Drivers, here: Ints, speed: Floats) -> Floats:
    """What each lane costs in seconds, on an empty road."""
    design = drivers.design
    reach = np.minimum(speed * LANE_HORIZON_S / lanes.route.step_m + 10, len(lanes.route))
    lost = lanes.lost_s[design, :, here + reach.astype(np.intp)] - lanes.lost_s[design, :, here]
    too_fast = np.maximum(speed[:, None] - lanes.safe_mps[design, :, here], 0.0)
    too_fast -= too_fast.min(axis=1, keepdims=True)
    habit = _OFF_LINE_COST_S + _SWITCH_COST_S[drivers.lane] + drivers.dislike_s
    cost_s: Floats = np.maximum(lost, 0.0) + too_fast * _OVERSPEED_COST_S + habit
    return cost_s
