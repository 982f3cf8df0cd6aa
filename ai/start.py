"""The start: the field leaves straight, and takes the first corner in two files."""

from typing import NamedTuple

import numpy as np
from numpy import maximum, minimum, where

from ai.lane_table import LaneTable
from ai.lanes import FILES, SIDE
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, any_of

PACK_FROM_CARS = 4
"""A smaller field has no need of files."""
PAST_APEX_M = 80.0
BRAKES_LATER = 0.35
"""From the grid, braking begins this share of the way from its usual place to the apex."""
SLOPE, GENTLY = 0.05, 0.15
"""Up to the first braking point, a driver moves across the road no more steeply than the first,
and with no more than the second as a share of grip."""
LIFT = 0.03
"""The share of their pace that drivers give up in the pack."""
HEADWAY_S = 0.1
SPREADS_FROM_MPS = 25.0
"""The pack leaves up to that much more room to the car ahead, once it is past this speed."""
_LANES = np.arange(len(SIDE))[:, None]
_IS_FILE = np.isin(_LANES[:, 0], FILES)
_OUT_OF_FILE_S = np.where(_IS_FILE, 0.0, 20.0)[:, None]
CHANGE_OF_FILE_S = 1.2, 3.0
"""What a change of file must gain, on the straight and once braking."""


class RaceStart(NamedTuple):
    launching: Flags
    """The car has not reached the first braking point."""
    in_pack: Flags
    """The car has not left the first corner."""

    def but_for(self, free: Flags) -> "RaceStart":
        return RaceStart(self.launching & ~free, self.in_pack & ~free)

    def corner_pace(self, pace: Floats, wanted: Floats) -> Floats:
        """Nobody out-brakes in the pack, where a car with weaker brakes may slow early."""
        return where(self.in_pack, minimum(pace, wanted) * (1 - LIFT), wanted)

    def headway_s(self, speed_mps: Floats) -> Floats:
        spread = maximum(ONE - SPREADS_FROM_MPS / (speed_mps + ONE), ZERO)
        return HEADWAY_S * where(self.launching, spread, self.in_pack * 0.6)

    def lane_costs_s(self, lane: Ints, right_of_middle: Flags) -> Floats:
        """[lane, driver]. Each begins in the file on their own side of the road."""
        own = where(_IS_FILE[lane], lane, where(right_of_middle, FILES[1], FILES[0]))
        change_s = (own != _LANES) * where(self.launching, *CHANGE_OF_FILE_S)
        cost_s: Floats = (_OUT_OF_FILE_S + change_s) * self.in_pack
        return cost_s


def start_of(lane_table: LaneTable, station_m: Floats, out: Flags | None) -> RaceStart | None:
    """None once every car that is not `out` is through the first corner. Stations count laps."""
    in_pack = station_m < lane_table.first_apex_m + PAST_APEX_M
    if not any_of(in_pack := in_pack if out is None else in_pack & ~out):
        return None
    first_m = lane_table.first_braking_m
    braking_m = first_m + (lane_table.first_apex_m - first_m) * BRAKES_LATER
    return RaceStart(station_m < braking_m, in_pack & (len(station_m) >= PACK_FROM_CARS))
