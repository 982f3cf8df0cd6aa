"""The corners of a lap that need the brakes: where passes are made."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maps.geometry.lap_samples import blurred, runs
from maps.road.route import Route
from rules.arrays import Floats

REAL_BRAKING_MPS = 6.0


class BrakingZone(NamedTuple):
    """Stations are on the first lap, but the braking for an early corner may begin below 0."""

    brakes_m: float
    apex_m: float
    inside: int
    """1 in a right turn, and -1 in a left turn."""


def braking_corners(speed_mps: Floats, curvature: Floats, route: Route) -> list[BrakingZone]:
    """The corners come in driving order."""
    speed, bend, step_m = blurred(speed_mps, 3), blurred(curvature, 3), route.step_m
    corners = [
        BrakingZone((run[-1] - len(run)) * step_m, run[-1] * step_m, 1 if bend[run[-1]] > 0 else -1)
        for run in map(np.ndarray.tolist, runs(speed < np.roll(speed, 1) - 1e-3))
        if speed[run[0]] - speed[run[-1]] > REAL_BRAKING_MPS
    ]
    return sorted(corners, key=lambda corner: corner.apex_m)


def to_brakes_m(corners: Sequence[BrakingZone], route: Route) -> Floats:
    """The distance from each sample to the next apex's braking point: negative between the two."""
    station_m = np.arange(len(route)) * route.step_m
    next_lap_m = corners[0].brakes_m + route.length_m if corners else np.inf
    brakes_m = np.array([*(corner.brakes_m for corner in corners), next_lap_m])
    coming = np.searchsorted([corner.apex_m for corner in corners], station_m)
    to_go_m: Floats = brakes_m[coming] - station_m
    return to_go_m
