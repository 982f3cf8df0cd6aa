"""Where the boxes lie along a pit lane."""

from dataclasses import dataclass

import numpy as np

from maps.road.route import Route
from maps.scenery.bends import edge_m
from rules.arrays import Floats

BOX_LENGTH_M = 12.0
MOST_BOXES = 20
BOXED_SHARE = 0.62
"""The boxes take up this share of the lane's length."""
GARAGE_ROW_M, THROUGH_M, WALL_ROW_M = 2.9, -0.9, -4.2
"""From the middle of the lane, away from the road: a car in its box, one that is driving by, and
one in a box by the pit wall."""
LIMIT_MARGIN_M = 20.0
"""The speed limit begins this far before the first box, and ends this far after the last."""
GARAGE_WALL_M = 7.0
"""On a painted map the garages stand behind a wall, this far from the middle of the lane."""
WALL_ROW_GAP_M = 8.0
"""A box by the wall needs the middle of the lane this far from the road."""
COARSE = 4
"""Only one in so many of the road's samples is tried."""


@dataclass(frozen=True, eq=False)
class PitBoxes:
    stations_m: Floats
    """The distance along the lane, at the middle of each box."""
    side: int
    """The side of the lane that is away from the road: 1 right or -1 left."""
    wall_stations_m: Floats
    """The stations of the boxes that have room for another opposite."""


def pit_row(road: Route, lane: Route) -> PitBoxes:
    """Boxes end to end about the middle of the lane, wherever it has left the road."""
    count = int(min(BOXED_SHARE * lane.length_m / BOX_LENGTH_M, MOST_BOXES))
    stations_m = lane.length_m / 2 + (np.arange(count) - (count - 1) / 2) * BOX_LENGTH_M
    boxes = lane.index(stations_m)
    middle = len(lane) // 2
    to_road = road.points[np.abs(road.points - lane.points[middle]).argmin()] - lane.points[middle]
    side = -1 if (to_road / lane.directions[middle]).imag > 0 else 1
    seen = (lane.points[boxes, None] - road.points[::COARSE]) * road.backward[::COARSE]
    half_m = np.where(seen.imag > 0, road.right_m[::COARSE], road.left_m[::COARSE])
    gaps_m = (np.abs(seen) - half_m).min(axis=1)
    clear = gaps_m > edge_m(lane, -side)[boxes] / 2
    return PitBoxes(stations_m[clear], side, stations_m[gaps_m > WALL_ROW_GAP_M])
