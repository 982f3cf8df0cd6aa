"""Steering round what lies on the road. It only prices lanes, so nobody stops for it."""

from typing import NamedTuple

import numpy as np
from numpy import maximum, minimum

from ai.driver_view import Hazards
from ai.lane_table import LaneTable
from ai.levels import NUMBERED, PACE, by_level
from ai.traffic import OwnCars
from rules.arrays import Floats
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

REACTION_S = by_level(slowest=0.9, rookie=0.6, pro=0.35, ace=0.25)
"""A driver takes this long to see that something has been dropped."""
SIGHT_S = by_level(slowest=0.6, rookie=1.2, pro=1.6, ace=1.8)
"""A driver attends to the road this far ahead."""
LEAST_SIGHT_M = 15.0
SPARE_M = 1.2
"""The room that a driver likes to leave."""
SQUARELY_M = 2.5
"""This much less costs a hazard's whole danger, and more in proportion: a driver who cannot get
clear still gets as far away as they can."""
SIDEWAYS_MPS, STEERS_AFTER_S = 5.0, 0.1
"""A driver counts on moving across the road this fast, after this long."""
_PACES = [PACE[level] for level in NUMBERED]
_REACTIONS_S, _SIGHTS_S = ([each[level] for level in NUMBERED] for each in (REACTION_S, SIGHT_S))


class _Placed(NamedTuple):
    """Where each hazard is on each driver's route. Arrays are [hazard, driver]."""

    station_m: Floats
    offset_m: Floats


def hazard_costs_s(lane_table: LaneTable, hazards: Hazards, drivers: OwnCars) -> Floats | None:
    """[lane, driver]: what the hazards in sight add to each lane. None if nobody sees one."""
    placed, lap_m, speed = _placed(lane_table, hazards), lane_table.own.length_m, drivers.speed_mps
    gap_m = placed.station_m - drivers.station_m
    gap_m -= np.rint(gap_m / lap_m) * lap_m
    reach_m = hazards.half_m.real[:, None] + CAR_LENGTH_M / 2
    sight_m = maximum(speed * np.interp(drivers.pace, _PACES, _SIGHTS_S), LEAST_SIGHT_M)
    noticed = hazards.age_s[:, None] >= np.interp(drivers.pace, _PACES, _REACTIONS_S)
    seen = hazard, driver = (noticed & (gap_m > -reach_m) & (gap_m - reach_m < sight_m)).nonzero()
    if not len(hazard):
        return None
    meet_s = (gap_m - reach_m)[seen] / (speed[driver] + 1)
    moved_m = maximum(meet_s - STEERS_AFTER_S, 0) * SIDEWAYS_MPS
    astray_m = (drivers.offset_m - drivers.lane_offset_m)[:, driver]
    lane_m = lane_table.lane_offset_m[:, lane_table.own.at(placed.station_m)[seen]]
    passes_at_m = lane_m + astray_m - minimum(maximum(astray_m, -moved_m), moved_m)
    wanted_m = hazards.half_m.imag[hazard] + CAR_WIDTH_M / 2 + SPARE_M
    short_m = maximum(wanted_m - abs(passes_at_m - placed.offset_m[seen]), 0)
    each_s = hazards.danger_s[hazard] * short_m / SQUARELY_M
    cost_s: Floats = each_s @ (driver[:, None] == lane_table.cars)
    return cost_s


def _placed(lane_table: LaneTable, hazards: Hazards) -> _Placed:
    points, near_m = hazards.position, hazards.near_m[:, None]
    if lane_table.routes_part:
        near_m = lane_table.rough_stations(points)
    station_m, offset_m, _ = lane_table.locate(points, near_m)
    return _Placed(station_m[:, lane_table.route_of], offset_m[:, lane_table.route_of])
