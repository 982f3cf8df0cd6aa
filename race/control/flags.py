"""Which flag the marshals show to each car, and when flags are not enough."""

import numpy as np

from maps.road.route import Route
from race.damage.wrecks import AT_REST_MPS
from race.frames.frame import Flag, Out
from race.state import RaceState
from rules.arrays import Flags, Floats, Ints, any_of
from rules.dice import Dice
from rules.motion import Motion

YELLOW_BEFORE_M = 220.0
YELLOW_AFTER_M = 10.0
BLUE_WITHIN_M = 70.0
TOGETHER_M = 60.0
STOPPED_S = 1.0
GETTING_AWAY_S = 3.0
"""A car that stands on the grid for this long is not yet in trouble."""
_CRASHING = (Motion.SPIN, Motion.ROLL, Motion.VAULT, Motion.OVERTURNED)
_NEEDS_THE_MEDIC = (Out.DRIVER, Out.EXPLODED)


def stricken(race: RaceState, time_s: float) -> Flags:
    """The cars that have stopped, are crashing or are out, and that could still be hit."""
    trouble = (race.marshals.slow_s > STOPPED_S) | (race.wrecks.out > 0)
    for car, crash in race.fleet.control_checks.crashes.items():
        trouble[car] |= crash.motion in _CRASHING
    exposed: Flags = trouble & ~(race.fleet.ghost | race.pits.in_lane) & (time_s > GETTING_AWAY_S)
    return exposed


def is_awkward(seed: int, car: int) -> bool:
    """Whether the marshals cannot clear this car's wreck under yellow flags: one in six.

    The die is one that the race's own dice never throw.
    """
    return Dice(seed, thrown=-2 - car).die() == 1


def is_dangerous(race: RaceState, road: Route, seed: int) -> bool:
    """Two wrecks stand together on the road, or one that is awkward or needs the medic."""
    timing, here = race.timing, road.index(race.timing.station_m)
    standing = timing.retired & ~race.wrecks.cleared & ~race.pits.in_lane
    standing &= np.abs(race.fleet.bodies.velocity) < AT_REST_MPS
    standing &= (timing.offset_m < road.right_m[here]) & (timing.offset_m > -road.left_m[here])
    wrecks = race.fleet.bodies.position[standing]
    together = (np.abs(wrecks[:, None] - wrecks) < TOGETHER_M).sum() > len(wrecks)
    awkward = any(is_awkward(seed, car) for car in standing.nonzero()[0].tolist())
    return bool(together or awkward or np.isin(race.wrecks.out[standing], _NEEDS_THE_MEDIC).any())


def flags_for(station_m: Floats, lap_m: float, racing: Flags, stricken: Flags) -> Ints:
    """Yellow on the way to a `stricken` car; else blue just ahead of a car that is a lap up."""
    flag = np.zeros(len(station_m), np.intp)
    running = racing & ~stricken
    along_m = station_m[running].tolist()
    if along_m and max(along_m) - min(along_m) > lap_m - BLUE_WITHIN_M:
        lead_m = station_m[running, None] - station_m
        lapping = (lead_m > lap_m / 2) & (-lead_m % lap_m < BLUE_WITHIN_M)
        flag[running & lapping.any(axis=0)] = Flag.BLUE
    if any_of(stricken):
        ahead_m = (station_m[stricken, None] - station_m + YELLOW_AFTER_M) % lap_m
        flag[running & (ahead_m < YELLOW_BEFORE_M + YELLOW_AFTER_M).any(axis=0)] = Flag.YELLOW
    return flag
