"""Cuts one lap from a GPS log, without the way to it or its stops."""

from collections import deque
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter, minimum_filter1d
from scipy.spatial import KDTree

from maps.geometry.shapes import as_xy, distances_along, unit
from maps.road.centre_line import MIN_LAP_M
from rules.arrays import Floats, Ints, Points

STEP_M = 5.0
STRIDE_M = 10.0
"""A log has moved on once it is this far from its last few places. Less is wander at a stop."""
STEADY_M = 1.2
"""The fixes are averaged until their noise is this small."""
JUMP_M = 30.0
"""A fix is wild if it lies this far, and several steps, from those about it."""
SAME_ROAD_M = 20.0
"""Two passes along one street are no further apart than this, whichever pavement they take."""
SAME_WAY = 0.7
"""The cosine of the angle between two passes that go the same way."""
RETRACED_SAMPLES = 9
BOTH_WAYS_WORTH = 0.5
"""A road that the log takes in both directions may be a spur, so it counts for little."""
LONGEST_LOG_M = 400_000.0
MOST_PAIRS = 600_000
GAP_SHARE, LONGEST_GAP_M = 0.1, 250.0
"""A log may stop short of its start by this share of its length, up to that distance."""


class Trail(NamedTuple):
    """Where a log went, at even steps, with the noise and the stops taken out."""

    points: Points
    fixes: Ints
    """The fix that each sample comes from."""


class Cut(NamedTuple):
    first: int
    last: int
    """The samples of the trail at which the lap starts and ends."""
    gap_m: float
    """The distance between those two."""


def without_wild_fixes(fixes: Points) -> Points:
    x, y = (median_filter(axis, 7, mode="mirror") for axis in (fixes.real, fixes.imag))
    steps_m = median_filter(np.abs(np.diff(fixes, append=fixes[-2])), 7, mode="mirror")
    return np.asarray(fixes[np.abs(fixes - (x + 1j * y)) < JUMP_M + 4 * steps_m])


def trail_of(fixes: Points, noise_m: float) -> Trail:
    width = min((noise_m / STEADY_M) ** 2 / 3.5, 2.0)
    pace_m = float(np.median(np.abs(fixes[10:] - fixes[:-10]))) / 10 if len(fixes) > 10 else np.inf
    width = min(width, STRIDE_M / max(pace_m, 0.1))
    steady = gaussian_filter1d(fixes, width, mode="nearest") if width > 0.3 else fixes
    places: list[complex] = steady.tolist()
    kept, recent = [0], deque(places[:1], maxlen=3)
    for at, place in enumerate(places):
        if abs(place - recent[-1]) > STRIDE_M and all(abs(place - p) > STRIDE_M for p in recent):
            kept.append(at)
            recent.append(place)
    along_m = distances_along(steady[kept])
    stations_m = np.arange(0, min(along_m[-1], LONGEST_LOG_M) + STEP_M / 2, STEP_M)
    sources = np.rint(np.interp(stations_m, along_m, kept)).astype(np.intp)
    return Trail(np.interp(stations_m, along_m, steady[kept]), sources)


def headings_of(trail: Points) -> Points:
    return unit(gaussian_filter1d(np.gradient(trail), 1.5))


def cut_lap(trail: Trail, *, may_stop_short: bool) -> Cut | None:
    """The stretch that ends where it began and covers no road twice in the same direction.

    Of those, it is the one with the most road, where road counts far more if the log goes
    along it often. So the usual lap beats one with a detour.
    """
    points = trail.points
    if len(points) * STEP_M < MIN_LAP_M:
        return None
    first, last = _meetings(points)
    directions = headings_of(points)
    alike = (directions[first] * directions[last].conj()).real
    again, back = alike > SAME_WAY, alike < -SAME_WAY
    both_ways = np.isin(np.arange(len(points)), [first[back], last[back]])
    earlier = _retraced(points, first[again], last[again])
    worth = _passes(len(points), first[again], last[again]) ** 2
    gaps_m = np.abs(points[first] - points[last])
    gap_m = abs(points[0] - points[-1])
    if may_stop_short and gap_m < min(GAP_SHARE * len(points) * STEP_M, LONGEST_GAP_M):
        first, last = np.append(first, 0), np.append(last, len(points) - 1)
        gaps_m = np.append(gaps_m, gap_m)
    once = first >= np.maximum.accumulate(earlier)[last - RETRACED_SAMPLES]
    if not once.any():
        return None
    road = np.where(both_ways, BOTH_WAYS_WORTH, worth).cumsum()
    merit = road[last] - road[first] - 3 * gaps_m / STEP_M * np.maximum(worth[first], worth[last])
    best = int(np.where(once, merit, -np.inf).argmax())
    return Cut(int(first[best]), int(last[best]), float(gaps_m[best]))


def _meetings(points: Points) -> tuple[Ints, Ints]:
    """Pairs of samples that are close, and a lap or more apart. Of very many laps, the first do."""
    tree = KDTree(as_xy(points))
    while tree.count_neighbors(tree, SAME_ROAD_M) > 2 * MOST_PAIRS:
        tree = KDTree(tree.data[: tree.n * 2 // 3])
    first, last = tree.query_pairs(SAME_ROAD_M, output_type="ndarray").T
    apart = (last - first) * STEP_M >= MIN_LAP_M
    return first[apart], last[apart]


def _retraced(points: Points, first: Ints, last: Ints) -> Ints:
    """For each sample on a stretch that the log has been along, about when it last was; or -1."""
    earlier = np.full(len(points), -1)
    np.maximum.at(earlier, last, first)
    return np.asarray(minimum_filter1d(earlier, RETRACED_SAMPLES, mode="nearest"))


def _passes(count: int, first: Ints, last: Ints) -> Floats:
    """How many times the log goes along each sample's road."""
    pairs = np.sort(np.append(first * count + last, last * count + first))
    own = pairs // count
    is_new = (np.diff(pairs, prepend=-count) > RETRACED_SAMPLES) | (np.diff(own, prepend=-1) > 0)
    return np.bincount(own[is_new], minlength=count).astype(np.float64) + 1
