"""Who uses Push, and when. A driver follows the plan for as much of it as their daring allows."""

import numpy as np
from numpy import putmask, where

from ai.lane_table import LaneTable
from ai.steering import Steering
from ai.traffic import OwnCars
from rules.arrays import ZERO, Flags, Floats, constant

FROM_PACE, ALL_FROM_PACE = 0.89, 0.98
"""A driver of the first pace takes up none of the plan, and one of the second all of it."""
_FROM_PACE, _PACES = constant(FROM_PACE), constant(ALL_FROM_PACE - FROM_PACE)
_LEAST_SHARE = constant(0.01)
SPARE_S = constant(0.115)
"""Push is let go with this much of the gauge left, since the next decision is that far off."""
FASTER = constant(1.006)
"""A car needs the skid only while it is this much over the speed that grip alone allows."""


def share_of_plan(pace: Floats, daring: Floats) -> Floats:
    """`daring` is what the driver's character adds, unless they are too slow to push at all."""
    share = (pace - _FROM_PACE) / _PACES
    return where(share > ZERO, np.maximum(share + daring, _LEAST_SHARE), ZERO)


def follow_plan(
    lane_table: LaneTable,
    drivers: OwnCars,
    steering: Steering,
    share: Floats,
    crowded: Flags,
    gauge: Floats,
    gauge_s: Floats,
) -> tuple[Flags, Flags]:
    """Who goes by the plan's speeds, and who holds Push. It takes gauge, and room for the tail."""
    cues, row = lane_table.cues, drivers.row
    at_cue, faster = cues.held[row], (gauge >= cues.gauge[row]) & ~crowded
    putmask(faster, at_cue, drivers.speed_mps > steering.grip_mps * FASTER)
    faster &= cues.rank[row] < share
    return faster, faster & at_cue & (gauge * gauge_s > SPARE_S)
