"""Gates across the course. Running wide crosses them all; cutting a corner misses one."""

from itertools import pairwise

import numpy as np

from maps.course import Gates
from maps.geometry.lap_samples import SIDES
from maps.road.corners import Corner
from maps.road.route import Route
from rules.arrays import Floats, Ints

SPACING_M = 56.0
CLOSEST_M = 12.0
CUT_M = 8.0
"""How far past the inside edge of a corner a car may go."""


def lay_gates(road: Route, corners: list[Corner], reach_m: Floats, needed_m: Floats) -> Gates:
    """On each side a car can get as far as `reach_m`, and may always use `needed_m`."""
    ends_m = reach_m.copy()
    for corner in corners:
        inside = corner.inside, corner.samples
        ends_m[inside] = np.minimum(reach_m[inside], needed_m[inside] + CUT_M)
        # At the apex, even past the centre of a tight turn: clipping it is not a short cut.
        ends_m[corner.inside, corner.apex] = needed_m[corner.inside, corner.apex] + CUT_M
    ends_m[:, 0] = reach_m[:, 0]
    for side in {corner.inside for corner in corners if 0 in corner.samples}:
        ends_m[side, 0] = max(reach_m[side, 0], needed_m[side, 0] + CUT_M)
    samples = _samples(road, corners)
    left, right = (road.beside(side)[samples] for side in SIDES * ends_m)
    station_m = samples.astype(np.float64) * road.step_m
    return Gates(station_m, left, right, sector_ends(station_m, road.length_m))


def sector_ends(station_m: Floats, lap_m: float) -> tuple[int, int]:
    """Two different gates, nearest to the thirds of the lap."""
    first = 1 + int(np.abs(station_m[1:-1] - lap_m / 3).argmin())
    return first, first + 1 + int(np.abs(station_m[first + 1 :] - lap_m * 2 / 3).argmin())


def _samples(road: Route, corners: list[Corner]) -> Ints:
    closest = CLOSEST_M / road.step_m
    fixed = [0]
    for corner in corners:
        if fixed[-1] + closest <= corner.apex <= len(road) - closest:
            fixed.append(corner.apex)
    stretches = [
        np.linspace(start, end, int(np.ceil((end - start) * road.step_m / SPACING_M)), False)
        for start, end in pairwise([*fixed, len(road)])
    ]
    return np.rint(np.concatenate(stretches)).astype(np.intp)
