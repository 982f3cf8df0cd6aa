"""How noisy a line is, and the lap that its noisy fixes most likely came from."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.sparse import csc_array, csr_array, diags_array, eye_array
from scipy.sparse.linalg import splu
from scipy.spatial import KDTree

from maps.geometry.lap_samples import blurred
from maps.geometry.shapes import as_xy, unit
from maps.importing.raceable import has_street_corners
from maps.road.route import Route
from rules.arrays import Floats, Points

FEWEST_FIXES = 40
NOISE_RANGE_M = (0.15, 12.0)
"""Less is rounding, and more is the shape itself."""
ZIGZAG_SHARE, REVERSAL_SHARE = 0.5, 0.25
STEP_M = 3.0
ROUNDS = 12
REACH_NOISES = 5.0
"""A fix that is further from the lap than so many times the noise is on some other road."""
LEAST_REACH_M = 12.0


class Stiffness(NamedTuple):
    """How a line resists turning, or a change in its turning, from one step to the next."""

    cost: float
    """The cost of a radian, in units of log likelihood."""
    slight: float
    yielding: float = 1.45
    """Beyond what is slight, it falls off as this power of the turn. So one corner costs less
    than the many small turns that would round it off."""

    def at(self, turns: Floats) -> Floats:
        return np.asarray(
            self.cost / self.slight / np.hypot(turns / self.slight, 1) ** self.yielding
        )


STREETS = Stiffness(30.0, 0.01), Stiffness(10.0, 0.002)
"""Streets go straight, and then turn all at once."""
CURVES = Stiffness(3.0, 0.01), Stiffness(180.0, 0.0005)
"""Other roads turn freely, but hold a curve."""


def noise_of(points: Points) -> float:
    """The standard error of a point, or 0 for a line that was surveyed or drawn.

    Noise turns a line left and right by turns, and a shape turns it one way for a while.
    """
    points = points[np.diff(points, prepend=np.inf) != 0]
    if len(points) < FEWEST_FIXES:
        return 0.0
    steps = np.diff(points)
    turns = np.angle(steps[1:] * steps[:-1].conj())
    zigzags = np.mean(turns[1:] * turns[:-1] < 0) > ZIGZAG_SHARE
    if not zigzags and np.mean(np.abs(turns) > np.radians(100)) < REVERSAL_SHARE:
        return 0.0
    across = (np.diff(points, 4) * unit(points[4:] - points[:-4]).conj()).imag
    # A fourth difference has 70 times the variance, and a normal error's median size is 0.6745.
    noise_m = float(np.median(np.abs(across)) / 0.6745 / np.sqrt(70))
    return noise_m if NOISE_RANGE_M[0] < noise_m < NOISE_RANGE_M[1] else 0.0


class Doubt(NamedTuple):
    """How far a log's fixes can be trusted."""

    error_m: float
    fixes_per_m: float
    """Fixes that lie thicker than this, as at a stop, share their errors and count for no more."""


def fitted_lap(rough: Points, fixes: Points, headings: Points, doubt: Doubt) -> Points:
    """The rough lap, drawn to the fixes of every pass along it, and turning as little as it may."""
    start = Route.evenly(blurred(Route.evenly(rough, STEP_M).points, 2), STEP_M)
    for turning, bending in (STREETS, CURVES):
        line = start
        for _ in range(ROUNDS):
            weights, offsets_m = _pull(line, fixes, headings, doubt)
            offsets_m = _balanced(line, offsets_m, weights / doubt.error_m**2, turning, bending)
            line = Route.evenly(line.beside(offsets_m), STEP_M)
        if has_street_corners(line):
            break
    return line.points


def _pull(line: Route, fixes: Points, headings: Points, doubt: Doubt) -> tuple[Floats, Floats]:
    """How many fixes lie beside each sample, and their mean offset.

    A heading counts as a distance too, so a fix finds its own side of a street used both ways.
    """
    reach_m = max(REACH_NOISES * doubt.error_m, LEAST_REACH_M)
    places = np.hstack([as_xy(line.points), as_xy(line.directions * reach_m / 2)])
    _, near = KDTree(places).query(np.hstack([as_xy(fixes), as_xy(headings * reach_m / 2)]))
    local = (fixes - line.points[near]) * line.backward[near]
    counts = np.abs(local) < reach_m
    counts &= (headings * line.backward[near]).real > 0
    near = np.asarray(near)[counts]
    weights = np.bincount(near, minlength=len(line)).astype(np.float64)
    shifts_m = np.bincount(near, local.imag[counts], len(line)) / np.maximum(weights, 1)
    crowd = gaussian_filter1d(weights, 1, mode="wrap")
    most = doubt.fixes_per_m * STEP_M
    return weights * most / np.maximum(crowd, most), shifts_m


def _balanced(
    line: Route, offsets_m: Floats, weights: Floats, turning: Stiffness, bending: Stiffness
) -> Floats:
    """How far each sample moves sideways, in one step of reweighted least squares."""
    count, turns = len(line), line.curvature * line.step_m
    ahead = csr_array(eye_array(count, k=1) + eye_array(count, k=1 - count) - eye_array(count))
    added_turn = csr_array(ahead.T @ ahead) / -line.step_m
    bends = diags_array(bending.at(np.roll(turns, -1) - turns))
    costs = csr_array(diags_array(turning.at(turns)) + ahead.T @ bends @ ahead)
    system = csc_array(diags_array(weights + 1e-4) + added_turn @ costs @ added_turn)
    return np.asarray(splu(system).solve(weights * offsets_m - added_turn @ (costs @ turns)))
