"""Lines within a road: of least curvature, or of least cost where bends and metres have prices."""

from typing import NamedTuple, TypeVar

import numpy as np
from scipy.linalg import solveh_banded

from maps.road.route import Route
from rules.arrays import Floats, Points

EDGE_MARGIN_M = 0.6
"""How far inside the road's edge the car's centre stays."""
STEP_M = 3.0
_INSIDE_SHARE = 0.8
"""A line stays within this share of a corner's radius, or its samples' paths would cross."""
_BARRIERS = 1e-4, 1e-10
_FINE = 8
_BANDS = 3

_Ring = TypeVar("_Ring", Floats, Points)


class Prices(NamedTuple):
    """What a line costs at each sample, for each metre of line."""

    bend: Floats
    """The price of the squared curvature. The solver is tuned for a mean of about 1."""
    length: Floats


def least_curvature(road: Route) -> Route:
    """The racing line of a closed road, with the room that it leaves on each side."""
    offset = straightest_offsets(road, EDGE_MARGIN_M - road.left_m, road.right_m - EDGE_MARGIN_M)
    samples = np.arange(len(road) * _FINE) / _FINE
    left, right = (
        np.interp(samples, np.arange(len(road)), room, period=len(road))
        for room in (road.left_m + offset, road.right_m - offset)
    )
    return Route.through(refined(road.beside(offset)), left, right, STEP_M)


def straightest_offsets(
    road: Route, low_m: Floats, high_m: Floats, steps: int = 45, prices: Prices | None = None
) -> Floats:
    """Slide each sample between its bounds until the summed squared curvature, or cost, is least.

    Bounds that have a row for each of several lines give as many rows.
    """
    reach = _INSIDE_SHARE / np.maximum(np.abs(road.curvature), 1e-9)
    least = np.where(road.curvature < 0, -reach, -np.inf)
    most = np.where(road.curvature > 0, reach, np.inf)
    low, high = np.clip(low_m, least, most), np.clip(high_m, least, most)
    middle, half = (low + high) / 2, np.maximum((high - low) / 2, 0.01)
    return _solve(road, middle - half, middle + half, steps, prices)


def _solve(road: Route, low: Floats, high: Floats, steps: int, prices: Prices | None) -> Floats:
    """Gauss-Newton steps, with a primal-dual barrier that keeps each offset within its bounds."""
    centre, normal = road.points, road.directions * 1j
    offset, system = (low + high) / 2, _RingSystem(len(centre))
    push_low, push_high = _BARRIERS[0] / (offset - low), _BARRIERS[0] / (high - offset)
    for barrier in np.geomspace(*_BARRIERS, steps):
        above, below = offset - low, high - offset
        line = centre + normal * offset
        slope, bands = _linearised(line, normal, prices.bend if prices else 1.0)
        if prices:
            _add_length(slope, bands, line, normal, prices.length)
        bands[0] += push_low / above + push_high / below
        step = system.solve(np.array(bands), barrier / above - barrier / below - slope)
        step_low = (barrier - push_low * step) / above - push_low
        step_high = (barrier + push_high * step) / below - push_high
        offset = offset + step * _reach(np.minimum(step / above, -step / below))
        share = _reach(np.minimum(step_low / push_low, step_high / push_high))
        push_low, push_high = push_low + step_low * share, push_high + step_high * share
    return offset


def _reach(change: Floats) -> Floats:
    """The share of a step that leaves every room positive, from its `change` as a share of each."""
    share: Floats = 1 / np.maximum(1.0, -change.min(axis=-1, keepdims=True) / 0.95)
    return share


def _linearised(line: Points, normal: Points, price: Floats | float) -> tuple[Floats, list[Floats]]:
    """The gradient, and the Hessian's diagonal and two upper bands, of sum(angle^2 / length)."""
    ahead = _next(line) - line
    behind, ahead_m = _previous(ahead), np.abs(ahead)
    behind_m = _previous(ahead_m)
    angle = np.angle(ahead / behind)
    length = (ahead_m + behind_m) / 2
    root = np.sqrt(length / price)

    def effect(stretch: Points, chord_m: Floats, sign: int) -> Floats:
        """How each sample's residual changes when one of its chords stretches by this share."""
        return (sign * stretch.imag - angle * chord_m * stretch.real / (4 * length)) / root

    by_start, by_end = -normal / ahead, _next(normal) / ahead
    before = effect(_previous(by_start), behind_m, -1)
    own = effect(_previous(by_end), behind_m, -1) + effect(by_start, ahead_m, 1)
    after = effect(by_end, ahead_m, 1)
    residual = angle / root
    slope = own * residual + _next(before * residual) + _previous(after * residual)
    return slope, [
        own**2 + _next(before**2) + _previous(after**2),
        own * after + _next(before * own),
        _next(before * after),
    ]


def _add_length(
    slope: Floats, bands: list[Floats], line: Points, normal: Points, price: Floats
) -> None:
    """Adds the gradient and Hessian of the line's priced length, halved as `_linearised` gives."""
    ahead = _next(line) - line
    ahead_m = np.abs(ahead)
    back = ahead.conj() / ahead_m
    start, end, half = normal * back, _next(normal) * back, price / 2
    slope += _previous(half * end.real) - half * start.real
    bands[0] += half * start.imag**2 / ahead_m + _previous(half * end.imag**2 / ahead_m)
    bands[1] -= half * start.imag * end.imag / ahead_m


def _next(ring: _Ring) -> _Ring:
    return np.concatenate((ring[..., 1:], ring[..., :1]), axis=-1)


def _previous(ring: _Ring) -> _Ring:
    return np.concatenate((ring[..., -1:], ring[..., :-1]), axis=-1)


class _RingSystem:
    """Banded systems that wrap round. Folding the ring in two makes them plainly banded."""

    def __init__(self, count: int) -> None:
        index = np.arange(count)
        self._folded = folded = np.minimum(2 * index, 2 * (count - index) - 1)
        self._unfolded = np.argsort(folded)
        others = np.array([np.roll(folded, -apart) for apart in range(_BANDS)])
        self._shape = 2 * _BANDS - 1, count
        self._places = np.abs(others - folded) * count + np.minimum(others, folded)

    def solve(self, bands: Floats, values: Floats) -> Floats:
        """`bands` are [band, sample], or [band, line, sample] if `values` are [line, sample]."""
        if values.ndim > 1:
            return np.array([self.solve(bands[:, line], row) for line, row in enumerate(values)])
        matrix = np.zeros(self._shape)
        matrix.reshape(-1)[self._places] = bands
        matrix[0] *= 1 + 1e-12
        solved: Floats = solveh_banded(matrix, values[self._unfolded], lower=True)
        return solved[self._folded]


def refined(ring: Points) -> Points:
    """More points on the same smooth curve, so that resampling adds no kinks."""
    spectrum = np.fft.fft(ring)
    half = (len(ring) + 1) // 2
    padding = np.zeros(len(ring) * (_FINE - 1))
    return np.fft.ifft(np.concatenate((spectrum[:half], padding, spectrum[half:]))) * _FINE
