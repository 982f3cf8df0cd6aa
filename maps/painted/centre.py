"""Fits the author's polygon, however rough, to the painted ground."""

from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from maps.checks.problems import Problems, Unraceable
from maps.drawing import MapDrawing
from maps.geometry.lap_samples import blurred, runs
from maps.geometry.shapes import area_within, line_through
from maps.painted.lattice import Lattice, cheapest
from maps.road.centre_line import MIN_LAP_M, STEP_M, check_length, evenly
from maps.road.route import Route
from rules.arrays import Flags, Floats, Ints, Points
from rules.terrain import Surface

TRUSTED_M = 12.0
"""A shorter stretch of the polygon on open ground is taken for a slip of the hand."""
SPUR_WIDTH_M = 25.0
"""A loop that is thinner than this on average goes there and back."""
DETOUR_SHARE = 0.2
"""A thin loop with less than this share of detour is no spur: the author drew it so."""
SHORTEST_LOOP = 8
SKIP_M = 70.0
"""The most of the polygon's way that the road may leave out at one place."""
LEASH_M = 60.0
"""This far from the polygon, ground counts double."""
SHY_M = 14.0
"""This close to a wall, ground counts double too."""
OFF_PAVEMENT = 1.5
UNPAINTED = 2.0
SMOOTHING_M = 15.0


class _Step(NamedTuple):
    spot: int
    detour: bool


def fit_centre(corners: Points, drawing: MapDrawing, lattice: Lattice, problems: Problems) -> Route:
    """A lap down the middle of the way that the polygon points out, from the finish line."""
    drawn = evenly(corners, lattice.pitch_m / 2).points
    check_length(len(drawn) * lattice.pitch_m / 2, MIN_LAP_M, drawing, problems)
    open_m = _openness(lattice)
    shyness = 1 + (SHY_M / open_m) ** 2
    walk = _walk(drawn, lattice, shyness, drawing, problems)
    walk = np.roll(walk, -int(np.minimum(open_m[walk], 3 * SHY_M).argmax()))
    lap = _centred(walk, lattice, shyness * _dislike(lattice))
    line = evenly(lattice.points[lap or walk])
    line = evenly(blurred(line.points, round(min(SMOOTHING_M, drawing.board.breadth_m) / STEP_M)))
    check_length(line.length_m, MIN_LAP_M, drawing, problems)
    finish = corners[0] if drawing.finish is None else drawing.finish
    return evenly(np.roll(line.points, -int(np.abs(line.points - finish).argmin())))


def _openness(lattice: Lattice) -> Floats:
    """Roughly the distance to the nearest wall."""
    beside = (lattice.clear_m < 1.5 * lattice.pitch_m).nonzero()[0]
    further_m, _ = lattice.spread(lattice.links, beside, 6 * SHY_M)
    return np.minimum(further_m, 6 * SHY_M) + lattice.clear_m


def _dislike(lattice: Lattice) -> Floats:
    paved = lattice.surfaces == Surface.PAVEMENT
    return np.where(paved, 1, OFF_PAVEMENT) * np.where(lattice.painted | paved, 1, UNPAINTED)


def _walk(
    drawn: Points, lattice: Lattice, shyness: Floats, drawing: MapDrawing, problems: Problems
) -> Ints:
    """The polygon where it is on open ground, and the way round wherever it is not."""
    spots = lattice.nearest(drawn).astype(np.intp)
    stretches = _stretches(spots, lattice)
    if not stretches:
        cause = "the `track` lies on no open ground; draw it along the painted way"
        raise problems.refuse(drawing.track.source, cause)
    graph = lattice.graph(lattice.links, lattice.step_m * shyness[lattice.links])
    walk: list[_Step] = []
    detours = []
    for stretch, following in pairwise([*stretches, stretches[0]]):
        ends = int(spots[stretch[-1]]), int(spots[following[0]])
        near = 20 * (abs(drawn[stretch[-1]] - drawn[following[0]]) + SHY_M)
        detour = cheapest(graph, *ends, near) or cheapest(graph, *ends, np.inf)
        walk += [_Step(spot, False) for spot, _ in groupby(spots[stretch].tolist())]
        walk += [_Step(spot, True) for spot in detour[1:]]
        detours.append((len(detour), int(stretch[-1]), int(following[0])))
    lap = [step.spot for step in _without_spurs(walk, lattice)]
    if _is_thin(lattice.points[lap]) and len(lap) < len(walk) / 4:
        _, left, rejoined = max(detours)
        gap = drawn.take(np.arange(left, left + (rejoined - left) % len(drawn) + 1), mode="wrap")
        raise _blocked(gap, drawing, problems)
    return np.array(lap)


def _stretches(spots: Ints, lattice: Lattice) -> list[Ints]:
    """The polygon's samples that follow one another on the ground that holds most of them."""
    found = spots >= 0
    if not found.any():
        return []
    piece = lattice.pieces(lattice.links)[spots]
    found &= piece == np.bincount(piece[found]).argmax()
    following = np.roll(spots, -1)
    linked: Flags = (lattice.links[spots] == following[:, None]).any(axis=1) | (spots == following)
    every = runs(found & np.roll(found, -1) & linked)
    return [each for each in every if len(each) * lattice.pitch_m / 2 >= TRUSTED_M] or every


def _without_spurs(walk: list[_Step], lattice: Lattice) -> list[_Step]:
    """Removes spurs twice, from opposite sides of the lap, since a walk may start on one."""
    for _ in range(2):
        kept: dict[int, int] = {}
        lap: list[_Step] = []
        for step in walk:
            back = kept.get(step.spot, len(lap))
            if back < len(lap) and lap[back].spot == step.spot and _is_spur(lap[back:], lattice):
                del lap[back:]
            kept[step.spot] = len(lap)
            lap.append(step)
        walk = lap[len(lap) // 2 :] + lap[: len(lap) // 2]
    return walk


def _is_spur(loop: list[_Step], lattice: Lattice) -> bool:
    spots, detour = np.array(loop).T
    doubtful = len(loop) < SHORTEST_LOOP or detour.mean() > DETOUR_SHARE
    return bool(doubtful) and _is_thin(lattice.points[spots])


def _is_thin(loop: Points) -> bool:
    if len(loop) < SHORTEST_LOOP:
        return True
    return bool(area_within(loop).area < np.abs(np.diff(loop)).sum() / 2 * SPUR_WIDTH_M)


def _blocked(gap: Points, drawing: MapDrawing, problems: Problems) -> Unraceable:
    """`gap` is the part of the polygon that has no way round but back."""
    for source, wall in drawing.walls:
        if line_through(wall.points).distance(line_through(np.append(gap, gap[-1]))) < SHY_M / 2:
            return problems.refuse(source, "this wall blocks the way; move it or leave a wider gap")
    solid = drawing.board.surface_of(*drawing.board.cells_at(gap)) == Surface.WALL
    place = gap[solid.argmax() if solid.any() else len(gap) // 2]
    cause = "the way is blocked, by wall or a step of two levels, or is too narrow for a car"
    return problems.refuse(drawing.board.name_cell(place), cause)


def _centred(walk: Ints, lattice: Lattice, costs: Floats) -> list[int]:
    """The cheapest lap that keeps near the walk and skips little of it."""
    along_m = np.zeros(len(lattice))
    along_m[walk] = np.abs(np.diff(lattice.points[walk], prepend=lattice.points[walk[0]])).cumsum()
    away_m, source = lattice.spread(lattice.links, walk, 8 * LEASH_M)
    reached = np.where(source >= 0, along_m[np.maximum(source, 0)], np.nan)
    skip_m = min(SKIP_M, along_m.max() / 4)
    links = lattice.keeping(np.abs(reached[lattice.links] - reached[:, None]) < skip_m)
    costs = costs * (1 + (np.minimum(away_m, 8 * LEASH_M) / LEASH_M) ** 2)
    ends = walk[along_m[walk].argmin()], walk[along_m[walk].argmax()]
    return cheapest(lattice.graph(links, lattice.step_m * costs[links]), *ends, np.inf)
