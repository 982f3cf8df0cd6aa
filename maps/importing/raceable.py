"""Changes a true line as little as a race needs: room for the road, its corners and its grid."""

import numpy as np
from scipy.spatial import KDTree

from maps.circuit.bridges import crossing_samples
from maps.circuit.room import WORTH_CUTTING_M
from maps.geometry.lap_samples import apart, blurred, eased_up, runs
from maps.geometry.shapes import as_xy
from maps.road.centre_line import MIN_LAP_M, evenly, opened_out
from maps.road.route import Route
from rules.arrays import Floats, Points

SPREADING_ROUNDS = 12
SLACK_M = 0.3
EASING = 0.2
"""How many metres a stretch moves aside in each metre of road."""
CROSSING_GAPS = 5.0
"""Stretches that change sides within so many times the gap are crossing, and get a bridge."""
WIDENING_ROUNDS, WIDENING_SAMPLES = 7, 5
CUT_M = 1.0
"""A corner that is cut by more than this swings wide, by a little over many samples."""
CORNER_M = 36.0
CORNER_TURN = np.radians(55)
"""A street corner turns by this much within that distance."""
WIDEST_BEND_M = 400.0
TOWN_SHARE = 0.7
SLOW_RADIUS_M, SLOW_SHARE = 25.0, 0.45
"""Monaco does 53% of its turning more tightly than that, and purpose-built circuits up to 30%."""
LONGEST_KART_LAP_M = 2000.0
GRID_M, RUN_M = 170.0, 60.0
"""The straight that a start needs behind its line, and ahead of it."""
STRAIGHT_RADIUS_M = 150.0


def has_room(line: Route, gap_m: float) -> bool:
    return bool(np.abs(_shifts(line, gap_m)).max() < SLACK_M)


def spread_apart(line: Route, gap_m: float) -> Route:
    """The line, with stretches that run closer than the gap moved aside. If none does, itself."""
    for _ in range(SPREADING_ROUNDS):
        shifts_m = _shifts(line, gap_m)
        if np.abs(shifts_m).max() < SLACK_M:
            break
        slope = EASING * line.step_m
        right_m, left_m = (eased_up(np.maximum(way * shifts_m, 0), slope) for way in (1, -1))
        moves = blurred(1j * line.directions * 1.1 * (right_m - left_m), 4)
        line = opened_out(evenly(line.points + moves))
    return line


def _shifts(line: Route, gap_m: float) -> Floats:
    """How far each sample must move to its right, if the other stretch moves as far."""
    points, count = line.points, len(line)
    pairs = KDTree(as_xy(points)).query_pairs(gap_m + 2 * SLACK_M, output_type="ndarray")
    own, other = np.concatenate([pairs, pairs[:, ::-1]]).T
    chords_m = np.abs(points[own] - points[other])
    separate = apart(own, other, count) * line.step_m - chords_m > WORTH_CUTTING_M / 2
    order = np.flatnonzero(separate)[np.argsort(-chords_m[separate])]
    nearest = np.full(count, -1)
    nearest[own[order]] = other[order]
    # Each sample, as seen from the other stretch.
    seen = (points - points[nearest]) * line.backward[nearest]
    shifts_m = np.zeros(count)
    for run in runs(nearest >= 0):
        ends = np.sign(seen.imag[run[[0, -1]]])
        if ends[0] != ends[1] and len(run) * line.step_m < CROSSING_GAPS * gap_m:
            continue
        side = (ends[0] if ends[0] == ends[1] else np.sign(seen.imag[run].sum())) or 1
        room_m = side * np.sign(seen.imag[run]) * np.abs(seen[run])
        shifts_m[run] = side * np.maximum(gap_m + 2 * SLACK_M - room_m, 0) / 2
    return np.asarray(shifts_m * (line.directions * line.backward[nearest]).real)


def rounded(line: Route) -> Route:
    """The line with corners that a car can take. They swing wide as they cut in, as a car does."""
    tried, shifts = opened_out(line), np.zeros_like(line.points)
    for _ in range(WIDENING_ROUNDS):
        cuts = ways_from(tried, line)
        shifts += blurred(cuts * (np.abs(cuts) > CUT_M), WIDENING_SAMPLES)
        if not shifts.any():
            break
        tried = opened_out(evenly(line.points + shifts))
    return tried


def ways_from(line: Route, to: Route) -> Points:
    """The shortest way from a line to each sample of another."""
    fine = evenly(line.points, 0.5).points
    return np.asarray(to.points - fine[KDTree(as_xy(fine)).query(as_xy(to.points))[1]])


def uncrossed(line: Route) -> Route:
    """The line without the crossing of its smallest loop, which turns round or, if tiny, goes."""
    count = len(line)
    first, last = min(crossing_samples(line), key=lambda pair: int(apart(pair[0], pair[1], count)))
    if last - first > count / 2:
        first, last = last, first + count
    points = np.roll(line.points, -first - 1)
    loop, rest = points[: last - first], points[last - first :]
    ring = np.append(loop[::-1], rest) if len(loop) * line.step_m > MIN_LAP_M else rest
    return evenly(np.roll(ring, -int(np.abs(ring - line.points[0]).argmin())))


def is_town(line: Route) -> bool:
    """Whether it turns at street corners, or as tightly as a kart track though it is far longer."""
    bend = np.abs(blurred(line.curvature, 2))
    is_tight = bend[bend > 1 / SLOW_RADIUS_M].sum() > SLOW_SHARE * _turning(bend)
    return has_street_corners(line) or bool(is_tight and line.length_m > LONGEST_KART_LAP_M)


def has_street_corners(line: Route) -> bool:
    """Whether most of the turning is at street corners, and little of it in curves."""
    reach = round(CORNER_M / line.step_m / 2)
    bend = np.abs(blurred(line.curvature, 1))
    turned = np.abs(np.angle(np.roll(line.directions, -reach) * np.roll(line.backward, reach)))
    at_corner = blurred((turned > CORNER_TURN).astype(np.float64), reach // 2) > 0
    return bool(bend[at_corner].sum() > TOWN_SHARE * _turning(bend))


def _turning(bend: Floats) -> float:
    return float(bend[bend > 1 / WIDEST_BEND_M].sum())


def better_start(line: Route) -> complex | None:
    """A place for the finish on the longest straight with no bridge. None if its own will do."""
    behind, ahead = round(GRID_M / line.step_m), round(RUN_M / line.step_m)
    straight = np.abs(blurred(line.curvature, 5)) < 1 / STRAIGHT_RADIUS_M
    crossing = np.array(crossing_samples(line), np.intp).ravel()
    straight[(crossing[:, None] + np.arange(-ahead // 2, ahead // 2)) % len(line)] = False
    if straight.take(np.arange(-behind, ahead), mode="wrap").all() or not straight.any():
        return None
    longest = max(runs(straight), key=len)
    share = max(behind / len(longest), 0.5) if len(longest) > behind + ahead else 0.7
    return complex(line.points[longest[int(share * len(longest))]])
