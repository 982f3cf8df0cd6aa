"""The way that is left where the author's walls stand on the road."""

from collections import defaultdict
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import shapely

from maps.checks.problems import Culprit, Problems
from maps.course import WALL_RADIUS_M, Deck, Wall
from maps.geometry.lap_samples import runs
from maps.geometry.shapes import area_within, as_points, as_xy, line_through
from maps.road.clearance import KEEP_OFF_M, WallIndex
from maps.road.route import Route
from rules.arrays import Ints
from rules.units import CAR_WIDTH_M

BLOCKED_M = CAR_WIDTH_M + 0.7
NARROW_M = 2 * CAR_WIDTH_M + 0.4

Span = tuple[float, float]
"""A span runs from one offset to a greater one."""


_NARROWEST = attrgetter("narrowest_m")


class Passage(NamedTuple):
    """One way past a group of obstacles: a gap at each sample."""

    narrowest_m: float
    gaps: tuple[Span, ...]


def open_way(
    road: Route, decks: Ints, walls: tuple[tuple[Culprit, Wall], ...], problems: Problems
) -> Route:
    """The road with its edges moved in to the widest gap. An edge may pass the centre line."""
    if not walls:
        return road
    taken, culprits = _taken(road, decks, walls, WALL_RADIUS_M)
    left, right = road.left_m.copy(), road.right_m.copy()
    for samples in runs(np.isin(np.arange(len(road)), list(taken))):
        passage = widest_passage([_gaps((-left[at], right[at]), taken[at]) for at in samples])
        lows, highs = np.array(passage.gaps).T
        culprit = culprits[samples[(highs - lows).argmin()]]
        if passage.narrowest_m < BLOCKED_M:
            problems.refuse(culprit, "this wall blocks the road; move it or leave a wider gap")
            continue
        if passage.narrowest_m < NARROW_M:
            problems.warn(culprit, f"the way past this wall {too_narrow(passage.narrowest_m)}")
        left[samples], right[samples] = -lows, highs
    return Route(road.points, left, right)


def too_narrow(width_m: float) -> str:
    return f"is too narrow: {width_m:.1f} m, and two cars need {NARROW_M:.1f} m"


def kept_off_walls(way: Route, decks: Ints, walls: list[Wall]) -> Route:
    """Where a car's centre may go: the way, less a car's half width and more beside each wall."""
    derived = WallIndex([wall for wall in walls if not wall.drawn])
    reach_m = float(max(way.left_m.max(), way.right_m.max())) + KEEP_OFF_M
    room = derived.room(way, reach_m, decks) - KEEP_OFF_M
    left, right = np.minimum(room, [way.left_m, way.right_m])
    way = Route(way.points, left.copy(), right.copy())
    drawn = tuple((None, wall) for wall in walls if wall.drawn)
    taken, _ = _taken(way, decks, drawn, WALL_RADIUS_M + KEEP_OFF_M)
    for samples in runs(np.isin(np.arange(len(way)), list(taken))):
        passage = widest_passage([_gaps((-left[at], right[at]), taken[at]) for at in samples])
        if passage.narrowest_m > 0:
            lows, highs = np.array(passage.gaps).T
            left[samples], right[samples] = -lows, highs
    return Route(way.points, left, right)


def _taken(
    road: Route, decks: Ints, walls: tuple[tuple[Culprit, Wall], ...], radius_m: float
) -> tuple[dict[int, list[Span]], dict[int, Culprit]]:
    """What the walls cover of the road around each sample, and one wall that does so."""
    across = np.stack((-road.left_m, -road.left_m, road.right_m, road.right_m), axis=1)
    corners = 1j * across + road.step_m * np.array([-1, 1, 1, -1])
    corners = road.points[:, None] + road.directions[:, None] * corners
    slabs = shapely.STRtree(np.asarray(shapely.polygons(as_xy(corners))))
    taken: dict[int, list[Span]] = defaultdict(list)
    culprits = {}
    for source, wall in walls:
        solid = _solid(wall, road, radius_m)
        for at in slabs.query(solid, predicate="intersects").tolist():
            if decks[at] != Deck.BRIDGE:
                for part in shapely.get_parts(shapely.intersection(solid, slabs.geometries[at])):
                    offsets = ((as_points(part) - road.points[at]) / road.directions[at]).imag
                    taken[at].append((offsets.min(), offsets.max()))
                culprits[at] = source
    return taken, culprits


def _solid(wall: Wall, road: Route, radius_m: float) -> shapely.Geometry:
    """A ring is an island, unless it goes round most of the circuit."""
    solid = line_through(wall.points).buffer(radius_m, quad_segs=2)
    if len(wall.points) > 3 and wall.points[0] == wall.points[-1]:
        inside = area_within(wall.points)
        if shapely.contains_xy(inside, road.points.real, road.points.imag).mean() < 0.5:
            return solid.union(inside)
    return solid


def _gaps(road: Span, taken: list[Span]) -> list[Span]:
    gaps, edge = [], road[0]
    for low, high in [*sorted(taken), (road[1], road[1])]:
        if low > edge:
            gaps.append((edge, low))
        edge = max(edge, high)
    return gaps or [(0.0, 0.0)]


def widest_passage(gaps_by_sample: list[list[Span]]) -> Passage:
    passages = [Passage(high - low, ((low, high),)) for low, high in gaps_by_sample[0]]
    for gaps in gaps_by_sample[1:]:
        passages = [
            max((_continued(passage, gap) for passage in passages), key=_NARROWEST) for gap in gaps
        ]
    return max(passages, key=_NARROWEST)


def _continued(passage: Passage, gap: Span) -> Passage:
    low, high = passage.gaps[-1]
    shared_m = min(high, gap[1]) - max(low, gap[0])
    return Passage(min(passage.narrowest_m, shared_m), (*passage.gaps, gap))
