"""Which flag the marshals show to each car."""

import numpy as np

from race.frame import Flag
from rules.arrays import Flags, Floats, Ints, any_of

YELLOW_BEFORE_M = 220.0
YELLOW_AFTER_M = 10.0
BLUE_WITHIN_M = 70.0


def flags_for(station_m: Floats, lap_m: float, racing: Flags, stricken: Flags) -> Ints:
    """Yellow on the way to a `stricken` car; else blue just ahead of a car that is a lap up."""
    flag = np.zeros(len(station_m), np.intp)
    running = racing & ~stricken
    if any_of(running) and np.ptp(station_m[running]) > lap_m - BLUE_WITHIN_M:
        lead_m = station_m[running, None] - station_m
        lapping = (lead_m > lap_m / 2) & (-lead_m % lap_m < BLUE_WITHIN_M)
        flag[running & lapping.any(axis=0)] = Flag.BLUE
    if any_of(stricken):
        ahead_m = (station_m[stricken, None] - station_m + YELLOW_AFTER_M) % lap_m
        flag[running & (ahead_m < YELLOW_BEFORE_M + YELLOW_AFTER_M).any(axis=0)] = Flag.YELLOW
    return flag
