"""Where on a lap Push pays best, within what the gauge allows.

Every stretch that could be pushed through is tried on the speed profile. The lap then takes the
best of them, for as long as the gauge has time to refill in between.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ai.speed_profile import SKID_MPS2, SpeedProfile
from rules.arrays import Flags, Floats, Ints
from rules.handling.push import PUSH

GAUGE_SHARES = (0.93, 0.75, 0.58, 0.42)
"""The lengths of stretch that are tried, by how much of a full gauge they take."""
STEP_OUT_GAUGE = 0.04
"""Each takes this much more, since Push is held a little longer than it is needed."""
RESERVE = 0.02
"""The share of the gauge that a plan never touches."""
NEAR_LIMIT = 0.9
"""A stretch is tried only where the car is at this share of its cornering speed."""
BEFORE_M, AFTER_M = 210.0, 420.0
"""A stretch can change the speed this far before and after its start."""
TRY_EVERY_M = 9.0
BEST_WITHIN = 2
"""Of so many tries each way, only the best goes on to the plan."""
LEAST_GAIN_S = 0.025
APART_S = 0.6
EARLY_S, RELEASED_S = 0.28, 0.1
"""Push is pressed so long before a stretch, and let go so long before its end."""
GAUGE_PRICES_S = (0.0, 0.05, 0.1, 0.16)
"""Each gives a plan, and the quickest is kept: a greedy one may spend all on a single corner."""


class Stretch(NamedTuple):
    """Samples of the line, from the first to one past the last, perhaps on the next lap."""

    start: int
    end: int
    starts_s: float
    ends_s: float
    gauge: float
    """The share that it takes."""
    gain_s: float


def plan_push(line: SpeedProfile) -> list[Stretch]:
    """The stretches to push through, the best first. The profile is of one line."""
    seconds = line.length_m[0] / line.flying_mps[0]
    tried = _try_stretches(line, seconds)
    plans = [_take_best(tried, price_s, float(seconds.sum())) for price_s in GAUGE_PRICES_S]
    best = max(plans, key=lambda plan: sum(each.gain_s for each in plan))
    return sorted(best, key=lambda each: -each.gain_s)


class PushCues(NamedTuple):
    """A plan as a driver follows it: an entry for each sample, about the stretch there or next."""

    pushed: Flags
    """The samples where the path needs the skid."""
    held: Flags
    """The samples where Push is held: a little sooner, as the tail takes time to step out."""
    gauge: Floats
    """What must be left now, to have enough on getting there."""
    rank: Floats
    """0 for the plan's best stretch, and under 1 for its worst. Infinite if it has none."""


def cues_for(plan: Sequence[Stretch], line: SpeedProfile) -> PushCues:
    """A car that is now slower, or has a smaller gauge, gets shorter stretches."""
    flying, drained = line.flying_mps[0], _drained(line)
    count, seconds = len(flying), line.length_m[0] / flying
    clock_s, lap_s = seconds.cumsum(), seconds.sum()
    pushed, held = np.zeros((2, count), bool)
    gauge, rank, soonest_s = np.zeros(count), np.full(count, np.inf), np.full(count, np.inf)
    for place, each in enumerate(plan):
        over = max(drained[each.end] - drained[each.start] - each.gauge, 0.0)
        ends = drained[[each.start, each.end]] + np.array([over, -over]) / 2
        start, end = drained.searchsorted(ends).tolist()
        pushed[np.arange(start, end) % count] = True
        early = round(EARLY_S / seconds[start % count])
        released = round(RELEASED_S / seconds[end % count])
        held[np.arange(start - early, end - released) % count] = True
        left_s = (clock_s[(end - 1) % count] - clock_s) % lap_s
        wait_s = np.maximum(
            left_s - (clock_s[(end - 1) % count] - clock_s[start % count]) % lap_s, 0
        )
        is_next = left_s < soonest_s
        soonest_s[is_next], rank[is_next] = left_s[is_next], place / len(plan)
        gauge[is_next] = each.gauge + STEP_OUT_GAUGE - (wait_s[is_next] - EARLY_S) / PUSH.refill_s
    return PushCues(pushed, held, gauge, rank)


def _try_stretches(line: SpeedProfile, seconds: Floats) -> list[Stretch]:
    count, step_m = len(seconds), float(line.length_m[0].mean())
    flying, corner, length_m = line.flying_mps[0], line.corner_mps[0], line.length_m[0]
    most_mps = np.minimum(line.pushed_corner_mps()[0], line.top_mps[0])
    at_limit = np.tile(flying > NEAR_LIMIT * corner, 2).cumsum()
    clock_s = np.append(0.0, np.tile(seconds, 2).cumsum())
    drained = _drained(line)

    starts = np.arange(0, count, max(round(TRY_EVERY_M / step_m), 1))
    start = np.tile(starts, len(GAUGE_SHARES))
    end = drained.searchsorted(drained[start] + np.repeat(GAUGE_SHARES, len(starts))) - 1
    before, after = round(BEFORE_M / step_m), round(AFTER_M / step_m)
    end = np.minimum(end, start + min(after, count) // 2)
    useful = at_limit[end] - at_limit[start] > 0.6 * (end - start)
    start, end = start[useful], end[useful]

    around: Ints = start[:, None] + np.arange(-before, after)
    pushed, around = (around >= start[:, None]) & (around < end[:, None]), around % count
    cap = np.where(pushed, most_mps[around], np.minimum(corner, line.top_mps[0])[around]) ** 2
    cap[:, [0, -1]] = flying[around[:, [0, -1]]] ** 2
    braked = line.braking[0][around][:, ::-1].cumsum(axis=1)[:, ::-1]
    cap = np.minimum.accumulate((cap - braked)[:, ::-1], axis=1)[:, ::-1] + braked
    driven = np.where(pushed, -2 * SKID_MPS2 * length_m[around], line.driving[0][around]).cumsum(1)
    speed_mps = np.sqrt(np.maximum(np.minimum.accumulate(cap - driven, axis=1) + driven, 1.0))
    gain_s = (seconds[around] - length_m[around] / speed_mps).sum(axis=1)
    columns = start, end, clock_s[start], clock_s[end], drained[end] - drained[start], gain_s
    every_s = np.zeros(len(useful))
    every_s[useful] = gain_s
    nearby_s = [np.roll(every_s, by)[useful] for by in range(-BEST_WITHIN, BEST_WITHIN + 1)]
    kept = gain_s >= np.max(nearby_s, axis=0, initial=LEAST_GAIN_S)
    return list(map(Stretch, *(column[kept].tolist() for column in columns)))


def _drained(line: SpeedProfile) -> Floats:
    """The gauges that a skid would take from the start of the lap to each sample, over two laps."""
    return np.append(
        0.0, np.tile(line.length_m[0] / line.pushed_mps[0] / line.gauge_s[0], 2).cumsum()
    )


def _take_best(tried: list[Stretch], price_s: float, lap_s: float) -> list[Stretch]:
    plan: list[Stretch] = []
    for each in sorted(tried, key=lambda each: price_s * each.gauge - each.gain_s):
        if not any(_overlap(each, other, lap_s) for other in plan):
            plan = more if _gauge_lasts(more := sorted([*plan, each]), lap_s) else plan
    return plan


def _overlap(one: Stretch, other: Stretch, lap_s: float) -> bool:
    after_s = (one.starts_s - other.starts_s) % lap_s
    return (
        after_s < other.ends_s - other.starts_s + APART_S
        or lap_s - after_s < one.ends_s - one.starts_s + APART_S
    )


def _gauge_lasts(plan: list[Stretch], lap_s: float) -> bool:
    """Whether the gauge lasts lap after lap. The plan is in driving order."""
    gauge, since_s = 1.0, plan[0].starts_s
    for laps_s in (0.0, lap_s):
        for each in plan:
            refilled = (laps_s + each.starts_s - EARLY_S - since_s) / PUSH.refill_s
            gauge = min(gauge + refilled, 1.0) - each.gauge - STEP_OUT_GAUGE
            since_s = laps_s + each.ends_s - RELEASED_S
            if gauge < RESERVE:
                return False
    return True
