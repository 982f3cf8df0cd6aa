"""From the line of least curvature toward the line of least time.

Curvature costs time only where the car is short of grip; elsewhere the shorter way is quicker.
So each round prices the bends by the last round's speeds, and solves for the cheapest line.
"""

from typing import NamedTuple

import numpy as np

from ai.speed_profile import within_reach
from maps.course_cache import remembered
from maps.geometry.lap_samples import SIDES, blurred
from maps.road.corners import BRAKES_MPS2, DRIVE_MPS2, GRIP_MPS2, TOP_SPEED_MPS
from maps.road.racing_line import EDGE_MARGIN_M, Prices, straightest_offsets
from maps.road.route import Route
from rules.arrays import Floats, Points

ROUNDS = 5
SOLVER_STEPS = 22
FIRST_PRICE = 105.0
"""A metre of line costs this many seconds, at a curvature of one over a metre."""
PRICE_PER_MPS = 3.6
SHORT_OF_GRIP_POWER = 8
"""The price follows this power of the share of grip in use: it is small but at the limit."""
LEAST_PRICE_SHARE = 0.05
REPRICING = 0.25
"""How far each round moves the prices. Further, and the line swings from round to round."""
CUTTING_M2 = 10.0
"""A turn's inside gets this over its radius as further margin: a car cuts a tight one a little."""


class LineShape(NamedTuple):
    """The measures of closed lines. The last axis runs over their samples."""

    length_m: Floats
    directions: Points
    curvature: Floats

    @staticmethod
    def of(points: Points) -> "LineShape":
        ahead = np.roll(points, -1, axis=-1) - points
        behind = np.roll(ahead, 1, axis=-1)
        length_m = (np.abs(ahead) + np.abs(behind)) / 2
        bend = np.angle(ahead * behind.conj()) / length_m
        smooth = (np.roll(bend, 1, axis=-1) + 2 * bend + np.roll(bend, -1, axis=-1)) / 4
        return LineShape(length_m, np.exp(1j * np.angle(ahead + behind)), smooth)


class _Lap(NamedTuple):
    offset_m: Floats
    speed_mps: Floats
    grip_used: Floats
    seconds: float


def quickest_line(route: Route, *, painted: bool) -> tuple[Floats, Prices | None]:
    """The line's offsets from the route, and prices that suit any other line along it.

    A painted map's route was found by time already, among edges too ragged to hug.
    """
    return (np.zeros(len(route)), None) if painted else _quickest(route)


@remembered()
def _quickest(route: Route) -> tuple[Floats, Prices]:
    left_m, right_m = EDGE_MARGIN_M + np.maximum(SIDES * route.curvature * CUTTING_M2, 0)
    low_m, high_m = np.minimum(left_m - route.left_m, 0), np.maximum(route.right_m - right_m, 0)
    laps, prices = [_typical_lap(route, np.zeros(len(route)))], []
    bend = np.full(len(route), FIRST_PRICE)
    for _ in range(ROUNDS):
        _, speed, used, _ = laps[-1]
        due = PRICE_PER_MPS * speed * (blurred(used**SHORT_OF_GRIP_POWER, 2) + LEAST_PRICE_SHARE)
        bend = bend * (due / bend) ** REPRICING
        prices.append(Prices(bend / bend.mean(), 1 / speed / bend.mean()))
        offset_m = straightest_offsets(route, low_m, high_m, SOLVER_STEPS, prices[-1])
        laps.append(_typical_lap(route, offset_m))
    return min(laps, key=lambda lap: lap.seconds).offset_m, prices[0]


def _typical_lap(route: Route, offset_m: Floats) -> _Lap:
    """One line serves every car, so it is made for a typical racer."""
    length_m, _, curvature = LineShape.of(route.beside(offset_m)[None])
    most = np.minimum(np.sqrt(GRIP_MPS2 / (np.abs(curvature) + 1e-9)), TOP_SPEED_MPS)
    most = within_reach(most[:, ::-1], 2 * BRAKES_MPS2 * length_m[:, ::-1])[:, ::-1]
    speed = within_reach(most, 2 * DRIVE_MPS2 * length_m)
    used = np.abs(curvature) * speed**2 / GRIP_MPS2
    return _Lap(offset_m, speed[0], used[0], float((length_m / speed).sum()))
