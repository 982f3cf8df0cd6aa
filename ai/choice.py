"""Which lane each driver takes, by what each would cost in seconds. Arrays are [lane, driver]."""

from typing import NamedTuple

import numpy as np
from numpy import maximum, minimum, where

from ai.atlas import Atlas
from ai.lanes import SIDE
from ai.room import HEADWAY_S, SOON, STANDING_M, elbow_room, follow_mps, room_short
from ai.traffic import RUNNING_MPS, Drivers, Neighbours, Traffic, neighbours
from rules.arrays import ZERO, Floats, Ints, constant

PATIENCE_S = constant(4.0)
"""A driver reckons to be stuck this long behind a car that blocks the lane."""
FADING = constant(3.0)
"""Each second until it is caught takes this many off that: it may have moved by then."""
LANE_HORIZON_S = constant(3.0)
REACH_M = constant(4.5)
_REACH_COST_S = constant(0.06)
"""For each metre further to a lane: the way there is on no lane, and may leave the road."""
_LANES = np.arange(len(SIDE))
_OFF_LINE_COST_S = 0.03 * abs(SIDE) + 0.03 * (_LANES != 0)
_SWITCH_COST_S = 0.045 * (_LANES[:, None] != _LANES) + 0.04 * abs(SIDE[:, None] - SIDE)
_HABIT_COST_S = _OFF_LINE_COST_S[:, None] + _SWITCH_COST_S
"""[lane, the lane that the driver is in]."""
_OVERSPEED_COST_S = constant(0.15)
"""For each metre a second too fast for a lane."""
_SWERVE_COST_S = constant(6.0)
"""For each metre across, over the speed squared: it keeps a slow car pointing down the road."""
_SQUEEZE_COST_S = constant(1.5)
"""For each metre too close to a car alongside."""


class Choice(NamedTuple):
    lane: Ints
    follow_mps: Floats
    """The speed not to exceed, for the cars ahead."""
    least_drift_mps: Floats
    most_drift_mps: Floats
    """How fast the car may move to the right, for the cars alongside."""


def choose(atlas: Atlas, traffic: Traffic, drivers: Drivers, dislike_s: Floats | None) -> Choice:
    """`dislike_s` is what each lane costs a driver beyond its time. With None, all keep theirs."""
    near = neighbours(atlas, traffic, drivers)
    if dislike_s is None:
        lane, short_m = drivers.lane, room_short(atlas, drivers, near, drivers.lane)[0]
    else:
        short_m = room_short(atlas, drivers, near)
        lane = (_costs(atlas, drivers, near, short_m.max(axis=1)) + dislike_s).argmin(axis=0)
        short_m = short_m[lane, :SOON, :, atlas.cars].transpose(1, 2, 0)
    leftward, rightward = elbow_room(atlas, drivers, near, lane)
    return Choice(lane, follow_mps(drivers, near, short_m.max(axis=0)), -leftward, rightward)


def _costs(atlas: Atlas, drivers: Drivers, near: Neighbours, short_m: Floats) -> Floats:
    """What each lane costs in seconds, among these cars."""
    speed, far_m = drivers.speed_mps, abs(drivers.offset_m - drivers.lane_offset_m)
    could_do = atlas.flying_mps[atlas.cars, atlas.own.sample(near.station_m)] * drivers.pace
    slower = maximum(1.0 - near.speed_mps / could_do, ZERO)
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
    swerve_s = far_m * (_SWERVE_COST_S / (speed * speed + 100.0))
    swerve_s += maximum(far_m - REACH_M, ZERO) * _REACH_COST_S
    cost_s: Floats = _lane_costs(atlas, drivers) + swerve_s + trouble.sum(axis=1)
    return cost_s


def _lane_costs(atlas: Atlas, drivers: Drivers) -> Floats:
    """What each lane costs in seconds, on an empty road."""
    cars, own, speed = atlas.cars, atlas.own, drivers.speed_mps
    here = drivers.here - own.first
    reach = minimum((speed * LANE_HORIZON_S / own.step_m + 10.0).astype(np.intp), own.samples)
    lost = (atlas.lost_s[cars, here + reach] - atlas.lost_s[cars, here]).T
    too_fast = maximum(speed - atlas.safe_mps[cars, here].T, ZERO)
    too_fast -= too_fast.min(axis=0)
    habit = _HABIT_COST_S.take(drivers.lane, axis=1)
    cost_s: Floats = maximum(lost, ZERO) + too_fast * _OVERSPEED_COST_S + habit
    return cost_s
