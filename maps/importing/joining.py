"""Joins lines that meet, such as a raceway's ways, into every lap that they make."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import shapely
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree

from maps.geometry.shapes import area_of, as_points, as_xy, distances_along, line_through
from maps.importing.survey import Survey
from rules.arrays import Points

MOST_STEPS = 100_000
MOST_LOOPS = 200
RESUMED_M = 100.0
SHARPEST_JOIN = np.radians(150)
"""Where a side road leaves at a narrower fork than this allows, no lap turns back into it."""


class TooManyLoops(Exception):
    """The lines are a network, with more laps than anyone could choose from."""


@dataclass(frozen=True, eq=False)
class _Piece:
    """A part of a line, from one junction or end to the next."""

    line: Survey
    points: Points
    start: complex
    end: complex

    @property
    def length(self) -> float:
        return float(distances_along(self.points)[-1])


_Leg = tuple[_Piece, bool]
"""A piece, and whether it is driven in its own direction."""


def joined_loops(lines: Sequence[Survey], reach: float) -> list[tuple[Survey, set[str]]]:
    """Each lap, with the names of its lines. Loose ends that are within `reach` meet."""
    loops: list[tuple[Survey, set[str]]] = []
    for legs in _Network(_pieces(lines, reach)).loops():
        if loop := _driven(legs):
            loops.append((loop, {piece.line.name for piece, _ in legs} - {""}))
    return loops


def resumed(lines: Sequence[Survey]) -> list[Survey]:
    """Some receivers start a new track after a pause. It goes on one that has not come home."""
    groups: list[list[Survey]] = []
    for line in lines:
        if groups and line.recorded and groups[-1][0].recorded:
            start, end = groups[-1][0].points[0], groups[-1][-1].points[-1]
            if abs(line.points[0] - end) < RESUMED_M < abs(start - end):
                groups[-1].append(line)
                continue
        groups.append([line])
    return [
        replace(group[0], points=np.concatenate([each.points for each in group]))
        if group[1:]
        else group[0]
        for group in groups
    ]


def outer_loop(lines: Sequence[Survey]) -> Survey | None:
    """The lap round the outside of the largest group of blocks."""
    roads = shapely.node(shapely.MultiLineString([line_through(line.points) for line in lines]))
    blocks = area_of(shapely.union_all(shapely.get_parts(shapely.polygonize([roads]))))
    if blocks.is_empty:
        return None
    outline = max(blocks.geoms, key=lambda each: each.area).exterior
    return replace(lines[0], points=as_points(outline), name="", closed=True)


def _pieces(lines: Sequence[Survey], reach: float) -> list[_Piece]:
    places: list[list[complex]] = [np.round(line.points, 2).tolist() for line in lines]
    uses = Counter(place for line in places for place in line)
    loose = [end for line in places for end in (line[0], line[-1]) if uses[end] == 1]
    meeting = _meetings(loose, reach)
    pieces = []
    for line, own in zip(lines, places, strict=True):
        cuts = {0, len(own) - 1} | {at for at, place in enumerate(own) if uses[place] > 1}
        for first, last in pairwise(sorted(cuts)):
            start, end = (meeting.get(own[at], own[at]) for at in (first, last))
            if start != end or last - first > 2:
                pieces.append(_Piece(line, line.points[first : last + 1], start, end))
    return pieces


def _meetings(ends: list[complex], reach: float) -> dict[complex, complex]:
    """For each loose end, one place that stands for it and for the end nearest to it."""
    if len(ends) < 2:
        return {}
    tree, groups = KDTree(as_xy(np.array(ends))), DisjointSet(ends)
    _, nearest = tree.query(tree.data, k=[2], distance_upper_bound=reach)
    for end, other in zip(ends, np.ravel(nearest).tolist(), strict=True):
        if other < len(ends):
            groups.merge(end, ends[other])
    return {end: groups[end] for end in ends}


class _Network:
    def __init__(self, pieces: list[_Piece]) -> None:
        self._pieces, self._steps = pieces, 0
        self._leaving: dict[complex, dict[_Leg, complex]] = defaultdict(dict)
        for piece in pieces:
            self._leaving[piece.start][piece, True] = piece.end
            self._leaving[piece.end][piece, False] = piece.start

    def loops(self) -> list[list[_Leg]]:
        """Those through the first piece, then those through the next but not the first, etc."""
        found: list[list[_Leg]] = []
        self._prune(list(self._leaving))
        for piece in self._pieces:
            if (piece, True) in self._leaving[piece.start]:
                self._remove(piece)
                for way in self._ways(piece.end, piece.start):
                    found.append([(piece, True), *way])
                    if len(found) > MOST_LOOPS:
                        raise TooManyLoops
                self._prune([piece.start, piece.end])
        return found

    def _remove(self, piece: _Piece) -> None:
        del self._leaving[piece.start][piece, True], self._leaving[piece.end][piece, False]

    def _prune(self, places: list[complex]) -> None:
        """Dead ends go, back to the junctions that they leave."""
        while places:
            if len(legs := self._leaving[places.pop()]) == 1:
                (((piece, _), other),) = legs.items()
                self._remove(piece)
                places.append(other)

    def _ways(self, start: complex, end: complex) -> Iterator[list[_Leg]]:
        if start == end:
            yield []
            return
        way: dict[complex, _Leg | None] = {start: None}
        untried = [iter(self._leaving[start].items())]
        while untried:
            self._steps += 1
            if self._steps > MOST_STEPS:
                raise TooManyLoops
            leg, place = next(untried[-1], (None, start))
            if leg is None:
                untried.pop()
                way.popitem()
            elif place == end:
                yield [*filter(None, way.values()), leg]
            elif place not in way:
                way[place] = leg
                untried.append(iter(self._leaving[place].items()))


def _driven(legs: list[_Leg]) -> Survey | None:
    """The loop in the direction that its one-way pieces allow, or else that most of it has."""
    ways = {forward for piece, forward in legs if piece.line.one_way}
    if len(ways) > 1:
        return None
    along = sum(piece.length if forward else -piece.length for piece, forward in legs)
    parts = [piece.points if forward else piece.points[::-1] for piece, forward in legs]
    for before, after in pairwise([*parts, parts[0]]):
        turn = np.angle((after[1] - after[0]) * np.conj(before[-1] - before[-2]))
        if abs(turn) > SHARPEST_JOIN and abs(after[0] - before[-1]) < 0.1 and len(parts) > 1:
            return None
    points = np.concatenate(parts)
    lengths: Counter[str] = Counter()
    for piece, _ in legs:
        lengths[piece.line.name] += round(piece.length)
    name, named = lengths.most_common(1)[0]
    return replace(
        max(legs, key=lambda leg: leg[0].length)[0].line,
        points=points if (ways.pop() if ways else along >= 0) else points[::-1],
        name=name if named > 0.6 * lengths.total() else "",
        closed=True,
    )
