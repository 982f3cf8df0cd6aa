"""Finds the parts of a line that only go there and back."""

import numpy as np
from scipy.ndimage import minimum_filter1d

from rules.arrays import Ints, Points

PARTING_WIDTHS = 2.0
"""The two sides of a spur are followed until they are this many of its widths apart."""
MOST_PASSES = 10
"""A spur off a spur takes a second pass."""


def without_spurs(line: Points, step_m: float, width_m: float, *, closed: bool) -> Ints:
    """The indices of the even samples that are on no spur narrower than `width_m`."""
    kept = np.arange(len(line))
    reach = int(np.ceil(1.2 * PARTING_WIDTHS * width_m / step_m))
    for _ in range(MOST_PASSES):
        if len(kept) <= 2 * reach:
            break
        points, gone = line[kept], np.zeros(len(kept), np.bool_)
        across_m = np.abs(np.roll(points, reach) - np.roll(points, -reach))
        is_tip = across_m == minimum_filter1d(across_m, 3, mode="wrap")
        places: list[complex] = points.tolist()
        for tip in np.flatnonzero(is_tip & (across_m < PARTING_WIDTHS * width_m)).tolist():
            if not gone[tip] and (closed or reach <= tip < len(kept) - reach):
                spur = _spur(places, tip, reach, width_m, closed=closed)
                gone[spur] |= not gone[spur].any()
        if not gone.any():
            break
        kept = kept[~gone]
    return kept


def _spur(places: list[complex], tip: int, reach: int, width_m: float, *, closed: bool) -> Ints:
    """Follows the two sides away from a tip while they stay together. It may find no samples."""
    count = len(places)

    def across_m(ends: tuple[int, int]) -> float:
        return abs(places[ends[0] % count] - places[ends[1] % count])

    rungs = [(tip - reach, tip + reach)]
    while across_m(rungs[-1]) < PARTING_WIDTHS * width_m:
        back, on = rungs[-1]
        if on - back >= count if closed else back == 0 or on == count - 1:
            break
        rungs.append(min((back - 1, on + 1), (back - 1, on), (back, on + 1), key=across_m))
    widths_m = np.array([across_m(rung) for rung in rungs])
    narrow = np.flatnonzero(widths_m < width_m)
    if not len(narrow) or np.median(widths_m[: narrow[-1] + 1]) > width_m:
        return np.arange(0)
    back, on = rungs[narrow[-1]]
    return np.arange(back + 1, on) % count
