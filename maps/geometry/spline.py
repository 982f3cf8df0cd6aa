"""A curve through the author's points, with no jump in direction or curvature.

It is a spline under tension. Evenly spaced points get an ordinary cubic. A span that is much
longer than a neighbour is pulled taut, so a straight stays straight right up to its corner.
"""

import numpy as np
from scipy.linalg import solve_banded

from rules.arrays import Floats, Points

SAME_POINT_M = 1.0
FINE_STEP_M = 1.0
TAUT_FROM = 1.3
"""How many times longer than its shorter neighbour a span is before it is pulled."""
PULL = 4.0
SLACK = 0.05
"""The least tension; the result is a cubic to within rounding."""
SHORTEST_EASING_M = 3.0
OVERLAP = 20
"""Points repeated at each end of a ring, after which its ends have no effect."""


def distinct_indices(points: Points, *, closed: bool) -> list[int]:
    """The indices of the points that do not repeat the one before."""
    places: list[complex] = points.tolist()
    kept: list[int] = []
    for index, place in enumerate(places):
        if not kept or abs(place - places[kept[-1]]) >= SAME_POINT_M:
            kept.append(index)
    while closed and len(kept) > 1 and abs(places[kept[-1]] - places[0]) < SAME_POINT_M:
        kept.pop()
    return kept


def distinct(points: Points, *, closed: bool) -> Points:
    return points[distinct_indices(points, closed=closed)]


def curve_through(points: Points, *, closed: bool) -> Points:
    """Close samples from the first of some distinct points. A ring does not repeat its first."""
    skip = OVERLAP if closed else 0
    knots = points.take(np.arange(-skip, len(points) + skip), mode="wrap")
    spans = np.abs(np.diff(knots))
    tension = _tension(spans)
    bends = _second_derivatives(knots, spans, tension)
    wanted = skip + np.arange(len(points) - (not closed))
    counts = np.ceil(spans[wanted] / FINE_STEP_M).astype(np.intp)
    span = np.repeat(wanted, counts)
    part = np.concatenate([np.arange(count) / count for count in counts])
    pull = tension[span]
    sag = bends[span] * _sag(1 - part, pull) + bends[span + 1] * _sag(part, pull)
    curve: Points = knots[span] * (1 - part) + knots[span + 1] * part + sag * spans[span] ** 2
    return curve if closed else np.append(curve, points[-1])


def _tension(spans: Floats) -> Floats:
    padded = np.pad(spans, 1, mode="edge")
    ratio = spans / np.minimum(padded[:-2], padded[2:])
    return np.clip(PULL * (ratio - TAUT_FROM), SLACK, spans / SHORTEST_EASING_M)


def _sag(part: Floats, tension: Floats) -> Floats:
    """(sinh(part * tension) / sinh(tension) - part) / tension**2, without overflow."""
    ratio: Floats = (
        np.exp(tension * (part - 1)) * np.expm1(-2 * tension * part) / np.expm1(-2 * tension)
    )
    return (ratio - part) / tension**2


def _second_derivatives(knots: Points, spans: Floats, tension: Floats) -> Points:
    bends = np.zeros_like(knots)
    if len(knots) > 2:
        own = spans * (tension / np.tanh(tension) - 1) / tension**2
        shared = spans * (1 + 2 * tension * np.exp(-tension) / np.expm1(-2 * tension)) / tension**2
        bands = np.array([shared[:-1], own[:-1] + own[1:], shared[1:]], dtype=np.complex128)
        bends[1:-1] = solve_banded((1, 1), bands, np.diff(np.diff(knots) / spans))
    return bends
