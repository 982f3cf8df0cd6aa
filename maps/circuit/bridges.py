"""Where the track crosses itself, one stretch goes over the other."""

from dataclasses import dataclass

import numpy as np
import shapely

from maps.checks.problems import Problems
from maps.course import Deck
from maps.drawing import MapDrawing
from maps.geometry.lap_samples import apart, extended, runs
from maps.geometry.shapes import segments
from maps.road.route import Route
from rules.arrays import Flags, Ints
from rules.units import CAR_LENGTH_M

PARAPET_M = 2.0
"""The distance from the road's edge to the wall, on a bridge and under it."""
SPARE_M = CAR_LENGTH_M + 4.0
RAMP_M = 21.0
LONGEST_HALF_SPAN_M = 300.0
START_AREA_M = 350.0
MAX_CROSSINGS = 40


@dataclass(frozen=True, eq=False)
class Crossing:
    """The samples of two stretches that are too close to share a deck."""

    over: Ints
    under: Ints


@dataclass(frozen=True, eq=False)
class Bridges:
    crossings: list[Crossing]
    decks: Ints
    walled_in: Flags
    """The samples on a bridge or ramp, or under a bridge."""


def build_bridges(road: Route, drawing: MapDrawing, problems: Problems) -> Bridges:
    count, ramp = len(road), round(RAMP_M / road.step_m)
    meetings = crossing_samples(road)
    if len(meetings) > MAX_CROSSINGS:
        cause = f"the track crosses itself {len(meetings)} times; the limit is {MAX_CROSSINGS}"
        raise problems.refuse(drawing.track.source, cause)
    crossings = []
    decks = np.full(count, Deck.GROUND, dtype=np.intp)
    beneath = np.zeros(count, dtype=np.bool_)
    for first, second in meetings:
        for crossing in _either_way(road, first, second):
            raised = extended(crossing.over, ramp, ramp, count)
            low = beneath.copy()
            low[extended(crossing.under, 1, 1, count)] = True
            if not low[raised].any() and (decks[low] == Deck.GROUND).all():
                decks[raised[decks[raised] == Deck.GROUND]] = Deck.RAMP
                decks[crossing.over] = Deck.BRIDGE
                beneath = low
                crossings.append(crossing)
                break
        else:
            place = drawing.near(road.points[first])
            cause = f"no bridge fits where the track crosses itself {place}"
            remedy = "cross more squarely, and further from other crossings and from the loop's end"
            raise problems.refuse(drawing.track.source, f"{cause}; {remedy}")
    return Bridges(crossings, decks, beneath | (decks != Deck.GROUND))


def crossing_samples(road: Route) -> list[tuple[int, int]]:
    """For each crossing, the earlier and the later sample."""
    steps = segments(road.points, np.roll(road.points, -1))
    first, second = shapely.STRtree(steps).query(steps)
    distant = (first < second) & (apart(first, second, len(road)) > 1)
    first, second = first[distant], second[distant]
    meet = shapely.intersects(steps[first], steps[second])
    meetings: list[tuple[int, int]] = []
    for pair in sorted(zip(first[meet].tolist(), second[meet].tolist(), strict=True)):
        if not meetings or apart(np.array(pair), np.array(meetings[-1]), len(road)).max() > 2:
            meetings.append(pair)
    return meetings


def _either_way(road: Route, first: int, second: int) -> list[Crossing]:
    """The later stretch goes over, unless that would put the bridge near the grid."""
    early, late = _beside(road, first, second), _beside(road, second, first)
    ways = [Crossing(late, early), Crossing(early, late)]
    to_start = apart(np.array([first, second]), 0, len(road)) * road.step_m
    return ways[::-1] if to_start[1] < min(START_AREA_M, to_start[0]) else ways


def _beside(road: Route, own: int, other: int) -> Ints:
    """The stretch around one sample that is within the walls of the stretch around another."""
    count = len(road)
    reach = min(round(LONGEST_HALF_SPAN_M / road.step_m), int(apart(own, other, count)) // 2)
    ours, theirs = (np.arange(at - reach, at + reach + 1) % count for at in (own, other))
    gaps = np.abs(road.points[ours, None] - road.points[theirs]) - road.left_m[theirs]
    close = np.zeros(count, dtype=np.bool_)
    close[ours] = gaps.min(axis=1) < road.left_m[ours] + 2 * PARAPET_M + SPARE_M
    return next(run for run in runs(close) if own in run)
