"""The line of least curvature within a road."""

import numpy as np
from scipy.linalg import solveh_banded

from maps.route import Route
from rules.arrays import Floats, Points

EDGE_MARGIN_M = 0.6
"""How far inside the road's edge the car's centre stays."""
STEP_M = 3.0
_INSIDE_SHARE = 0.8
"""Of a corner's radius. Further in, the lines that samples slide along would cross."""
_BARRIERS = 1e-4, 1e-10
_FINE = 8


def least_curvature(road: Route) -> Route:
    """The racing line of a closed road, with the room that it leaves on each side."""
    offset = straightest_offsets(road, EDGE_MARGIN_M - road.left_m, road.right_m - EDGE_MARGIN_M)
    samples = np.arange(len(road) * _FINE) / _FINE
    left, right = (
        np.interp(samples, np.arange(len(road)), room, period=len(road))
        for room in (road.left_m + offset, road.right_m - offset)
    )
    return Route.through(refined(road.beside(offset)), left, right, STEP_M)


def straightest_offsets(road: Route, low_m: Floats, high_m: Floats, steps: int = 45) -> Floats:
    """Slide each sample between its bounds until the summed squared curvature is least."""
    reach = _INSIDE_SHARE / np.maximum(np.abs(road.curvature), 1e-9)
    least = np.where(road.curvature < 0, -reach, -np.inf)
    most = np.where(road.curvature > 0, reach, np.inf)
    low, high = np.clip(low_m, least, most), np.clip(high_m, least, most)
    middle, half = (low + high) / 2, np.maximum((high - low) / 2, 0.01)
    return _solve(road.points, road.directions * 1j, middle - half, middle + half, steps)


def _solve(centre: Points, normal: Points, low: Floats, high: Floats, steps: int) -> Floats:
    """Gauss-Newton steps, with a primal-dual barrier that keeps each offset within its bounds."""
    offset = (low + high) / 2
    push_low, push_high = _BARRIERS[0] / (offset - low), _BARRIERS[0] / (high - offset)
    for barrier in np.geomspace(*_BARRIERS, steps):
        above, below = offset - low, high - offset
        slope, bands = _linearised(centre + normal * offset, normal)
        bands[0] += push_low / above + push_high / below
        step = _solve_ring(bands, barrier / above - barrier / below - slope)
        step_low = (barrier - push_low * step) / above - push_low
        step_high = (barrier + push_high * step) / below - push_high
        offset = offset + step * min(_reach(above, step), _reach(below, -step))
        share = min(_reach(push_low, step_low), _reach(push_high, step_high))
        push_low, push_high = push_low + step_low * share, push_high + step_high * share
    return offset


def _reach(room: Floats, step: Floats) -> float:
    """The share of a step that leaves every room positive."""
    return 1 / max(1.0, float((-step / room).max()) / 0.95)


def _linearised(line: Points, normal: Points) -> tuple[Floats, list[Floats]]:
    """The gradient, and the Hessian's diagonal and two upper bands, of sum(angle^2 / length)."""
    ahead = np.roll(line, -1) - line
    behind = np.roll(ahead, 1)
    angle = np.angle(ahead / behind)
    length = (np.abs(ahead) + np.abs(behind)) / 2

    def effect(moved: Points, chord: Points, sign: int) -> Floats:
        """On each sample's residual, of stretching one of its two chords."""
        ratio = moved / chord
        return (sign * ratio.imag - angle * np.abs(chord) * ratio.real / (4 * length)) / length**0.5

    before = effect(-np.roll(normal, 1), behind, -1)
    own = effect(normal, behind, -1) + effect(-normal, ahead, 1)
    after = effect(np.roll(normal, -1), ahead, 1)
    residual = angle / length**0.5
    slope = own * residual + np.roll(before * residual, -1) + np.roll(after * residual, 1)
    return slope, [
        own**2 + np.roll(before**2, -1) + np.roll(after**2, 1),
        own * after + np.roll(before * own, -1),
        np.roll(before * after, -1),
    ]


def _solve_ring(bands: list[Floats], values: Floats) -> Floats:
    """Solve a banded system that wraps round. Folding the ring in two makes it plainly banded."""
    count = len(values)
    index = np.arange(count)
    folded = np.minimum(2 * index, 2 * (count - index) - 1)
    matrix = np.zeros((2 * len(bands) - 1, count))
    for apart, band in enumerate(bands):
        other = np.roll(folded, -apart)
        matrix[np.abs(other - folded), np.minimum(other, folded)] += band
    matrix[0] *= 1 + 1e-12
    solved: Floats = solveh_banded(matrix, values[np.argsort(folded)], lower=True)
    return solved[folded]


def refined(ring: Points) -> Points:
    """More points on the same smooth curve, so that resampling adds no kinks."""
    spectrum = np.fft.fft(ring)
    half = (len(ring) + 1) // 2
    padding = np.zeros(len(ring) * (_FINE - 1))
    return np.fft.ifft(np.concatenate((spectrum[:half], padding, spectrum[half:]))) * _FINE
