"""What the road's shape decides: its kerbs, and the line that tyres have darkened."""

import numpy as np

from maps.geometry.lap_samples import blurred, runs
from maps.road.corners import Corner
from maps.road.racing_line import least_curvature
from maps.road.route import Route
from rules.arrays import Floats, Ints, Points

EXIT_KERB_M = (-12.0, 48.0)
"""Where the outer kerb starts and ends, measured from the end of its corner."""
SWEEP_RADIUS_M = 330.0
"""A bend too gentle to be a corner has an inner kerb if it is tighter than this."""
SHORTEST_GAP_M = 18.0
"""Two kerbs that would be closer than about this are joined."""


def edge_m(road: Route, side: int) -> Floats:
    """How far the road's edge is from its centre line. A side is 1 for right or -1 for left."""
    return road.right_m if side > 0 else road.left_m


def point_at(route: Route, stations_m: Floats) -> Points:
    """The points at exactly these stations, even between samples."""
    steps = stations_m / route.step_m
    samples = route.index(stations_m)
    beyond_m: Floats = (steps - np.rint(steps)) * route.step_m
    return route.points[samples] + route.directions[samples] * beyond_m


def inside(corner: Corner) -> int:
    """The side that a corner turns to."""
    return 1 if corner.inside else -1


def kerbs(road: Route, corners: list[Corner]) -> list[tuple[Ints, int]]:
    """Each kerb's samples and side: round the inside of a bend, or outside a corner's exit."""
    kerbed = {side: np.zeros(len(road), bool) for side in (1, -1)}
    exit_samples = np.arange(*(round(metres / road.step_m) for metres in EXIT_KERB_M))
    for corner in corners:
        kerbed[inside(corner)][corner.samples] = True
        kerbed[-inside(corner)][(corner.samples[-1] + exit_samples) % len(road)] = True
    for side, flags in kerbed.items():
        flags |= blurred(road.curvature, round(20 / road.step_m)) * side > 1 / SWEEP_RADIUS_M
    reach = round(SHORTEST_GAP_M / road.step_m)
    return [
        (samples, side)
        for side, flags in kerbed.items()
        for samples in runs(flags | (blurred(flags * 1.0, reach) > 0.2))
    ]


def worn_line_m(road: Route, margin_m: float) -> Floats:
    """The racing line's offset at each sample, drawn in to keep `margin_m` from the edges."""
    line = least_curvature(road)
    across = (line.left_m - line.right_m) / (line.left_m + line.right_m)
    shares = np.arange(len(road)) / len(road)
    across = np.interp(shares, np.arange(len(line)) / len(line), across, period=1)
    room_m = np.maximum((road.left_m + road.right_m) / 2 - margin_m, 0)
    return (road.right_m - road.left_m) / 2 + across * room_m
