"""The fewest points for which the game's curve still follows a line."""

import numpy as np
import shapely
from scipy.spatial import KDTree

from maps.geometry.shapes import as_points, as_xy, line_through, unit
from maps.geometry.spline import curve_through
from maps.road.centre_line import evenly, opened_out
from rules.arrays import Floats, Ints, Points

TOLERANCE_M = 0.75
MOST_M = 0.85
"""The curve is held to the first, and the road that a race makes of it to the second."""
SAMPLE_M = 2.0
FIRST_GUESS_M = 10.0
CLOSEST_M = 2.5
STRIDE = 5
"""Points this far apart hardly affect each other, so they are tried at the same time."""
LEANINGS = 12
MOST_ROUNDS = 30
HAND_DRAWN_POINTS = 50
CORNER_TURN = np.radians(50)


def line_meant(points: Points) -> Points:
    """Close samples round a ring. A few points mean curves, but for the sides of sharp corners."""
    steps = np.roll(points, -1) - points
    sharp = np.abs(np.angle(steps * np.roll(steps, 1).conj())) > CORNER_TURN
    if len(points) > HAND_DRAWN_POINTS or sharp.all():
        return _sampled(points)
    curve = curve_through(points, closed=True)
    spans = np.split(curve, np.ceil(np.abs(steps)).cumsum().astype(np.intp)[:-1])
    straight = sharp | np.roll(sharp, -1)
    parts = [span[:1] if is_side else span for span, is_side in zip(spans, straight, strict=True)]
    return _sampled(np.concatenate(parts))


def _sampled(ring: Points) -> Points:
    return as_points(shapely.segmentize(line_through(np.append(ring, ring[0])), SAMPLE_M))[:-1]


def few_points(line: Points) -> Points:
    """`line` is a ring of close samples, and its first is the first point too."""
    rough = as_points(line_through(np.append(line, line[0])).simplify(FIRST_GUESS_M))
    kept = np.flatnonzero(np.isin(line, rough))
    if len(kept) < STRIDE:
        kept = np.arange(STRIDE) * len(line) // STRIDE
    kept = _with_more(line, np.union1d([0], kept))
    for merging in (False, True, False, True):
        for first in range(1, STRIDE + 1):
            kept = _with_fewer(line, kept, first, merging=merging)
    kept = _with_more(line, kept)
    return _as_raced(line, kept, _settled(line, kept)[0])


def _settled(line: Points, kept: Ints) -> tuple[Points, Floats]:
    """The kept samples, nudged so that their curve strays to both sides alike, and its errors."""
    points = line[kept]
    points = points + _nudges(kept, _misses(line, curve_through(points, closed=True)))
    return points, np.abs(_misses(line, curve_through(points, closed=True)))


def _as_raced(line: Points, kept: Ints, points: Points) -> Points:
    """A race opens out the sharpest corners, so the points there lean the other way."""
    tried = []
    for _ in range(LEANINGS):
        misses = _misses(line, opened_out(evenly(curve_through(points, closed=True))).points)
        tried.append((np.abs(misses).max(), points))
        if tried[-1][0] < MOST_M:
            break
        points = points + _nudges(kept, misses * (np.abs(misses) > TOLERANCE_M))
    return min(tried, key=lambda each: each[0])[1]


def _nudges(kept: Ints, misses: Points) -> Points:
    """For each point but the first, the mean of the misses on its two spans."""
    place = np.interp(np.arange(len(misses)), [*kept, len(misses)], np.arange(len(kept) + 1))
    span, part = place.astype(np.intp), place % 1
    owners, shares = np.append(span, (span + 1) % len(kept)), np.append(1 - part, part)
    pulls = np.tile(misses, 2) * shares
    totals = np.bincount(owners, pulls.real) + 1j * np.bincount(owners, pulls.imag)
    return np.append(0, (totals / np.bincount(owners, shares))[1:])


def _misses(line: Points, curve: Points) -> Points:
    """The way from a curve's close samples to each of the line's."""
    _, near = KDTree(as_xy(curve), balanced_tree=False).query(as_xy(line))
    directions = unit(np.roll(curve, -1)[near] - np.roll(curve, 1)[near])
    local = (line - curve[near]) * directions.conj()
    return np.asarray((local - local.real.clip(-SAMPLE_M, SAMPLE_M)) * directions)


def _with_more(line: Points, kept: Ints) -> Ints:
    """Splits each span that strays, near where it strays most, until none does."""
    for _ in range(MOST_ROUNDS):
        _, errors_m = _settled(line, kept)
        span = np.searchsorted(kept, np.arange(len(line)), side="right") - 1
        ends = line[kept[span]], line[kept[(span + 1) % len(kept)]]
        room_m = np.minimum(*np.abs(line - np.array(ends)))
        worst_m = np.maximum.reduceat(errors_m, kept)
        # A span may stray only because of a worse neighbour, so that one goes first.
        due = worst_m > np.maximum(np.roll(worst_m, 1), np.roll(worst_m, -1)) / 2
        due &= worst_m > TOLERANCE_M
        # Spans of very different lengths are pulled taut, so the middle is preferred.
        merit = np.where(room_m < CLOSEST_M, 0, errors_m * np.sqrt(room_m))
        best = np.flatnonzero(
            due[span] & (merit == np.maximum.reduceat(merit, kept)[span]) & (merit > 0)
        )
        if not len(best):
            break
        kept = np.union1d(kept, best[np.unique(span[best], return_index=True)[1]])
    return kept


def _with_fewer(line: Points, kept: Ints, first: int, *, merging: bool) -> Ints:
    """Leaves out every few points, or merges each with the next, wherever the curve allows."""
    tried = np.arange(first, len(kept) - merging, STRIDE)
    if len(kept) - len(tried) < STRIDE:
        return kept

    def without(points: Ints) -> Ints:
        moved = kept.copy()
        if merging:
            moved[points + 1] = (kept[points] + kept[points + 1]) // 2
        return np.delete(moved, points)

    worst_m = np.maximum.reduceat(_settled(line, without(tried))[1], kept)
    about = worst_m.take(tried[:, None] + np.arange(-2, 2 + merging), mode="wrap")
    return without(tried[about.max(axis=1) <= TOLERANCE_M])
