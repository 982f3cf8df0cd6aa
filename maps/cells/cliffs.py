"""Cliffs: the edges between cells that no car can cross, joined up and smoothed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from maps.cells.board import CLIFF_LEVELS, Board
from maps.checks.problems import Problems
from maps.course import Cliff
from maps.geometry.shapes import as_points, as_xy
from rules.arrays import Flags, Ints, Points

STRAY_M = 2.9
STRAY_SHARE = 0.29
"""A cliff keeps within `STRAY_M` of the drawn edge, and within this share of a small cell."""
PASSES = 10
"""The line is pulled taut so many times, and its kinks are then rounded as often."""
ROUNDING = 0.1
TOLERANCE_M = 0.1
MAX_RIM_CELLS = 50_000


class _Edges(NamedTuple):
    """Each runs clockwise round its cell, so the lower ground is on its right."""

    start: Points
    end: Points
    cell: Points
    """The cell's column and row, as one number."""


@dataclass(frozen=True)
class _Chain:
    edges: list[int]
    ring: bool


def trace_cliffs(board: Board, floor: Flags, problems: Problems) -> tuple[Cliff, ...]:
    """Cliffs run round the `floor` cells, and along each step of two levels between them."""
    rim = _rim(board, floor)
    if (count := np.count_nonzero(rim)) > MAX_RIM_CELLS:
        cause = f"{count:,} cells lie along walls and cliffs, over the limit of {MAX_RIM_CELLS:,}"
        raise problems.refuse(None, cause)
    rock, steps = _edges(board, floor, rim)
    stray_m = min(STRAY_M, STRAY_SHARE * board.breadth_m)
    moved: dict[complex, complex] = {}
    rings = _smoothed(rock, _chains(_round_rock(rock)), board, stray_m, moved)
    ledges = _smoothed(steps, _chains(_along_steps(steps, rock)), board, stray_m, moved)
    return (*(Cliff(line, ledge=False) for line in rings), *(Cliff(x, ledge=True) for x in ledges))


def _edges(board: Board, floor: Flags, rim: Flags) -> tuple[_Edges, _Edges]:
    """The edges are in the layout's pixels, where neighbours' corners are exactly equal."""
    columns, rows = board.where(rim)
    around = board.layout.neighbours(columns, rows)
    left, top, _, _ = board.cells
    rock = ~np.pad(floor, 1)[around[1] - top + 1, around[0] - left + 1]
    rise = board.level_of(*around) - board.level_of(columns, rows)[:, None]
    start = board.layout.corners(columns, rows)
    end = np.roll(start, -1, axis=1)
    cell = np.broadcast_to((columns + 1j * rows)[:, None], start.shape)
    steps = ~rock & (rise >= CLIFF_LEVELS)
    return _Edges(start[rock], end[rock], cell[rock]), _Edges(start[steps], end[steps], cell[steps])


def _rim(board: Board, floor: Flags) -> Flags:
    """Floor cells with rock or much higher ground near them, so that plains cost little."""
    height = np.where(floor, board.levels, np.int8(127))
    highest = np.pad(height, 1, constant_values=127)
    highest = np.maximum(np.maximum(highest[:-2], highest[1:-1]), highest[2:])
    highest = np.maximum(np.maximum(highest[:, :-2], highest[:, 1:-1]), highest[:, 2:])
    return np.asarray(floor & (highest.astype(np.int16) - height >= CLIFF_LEVELS))


def _round_rock(edges: _Edges) -> list[int]:
    """The edge after each. Where two squares touch at a corner only, the outline parts them."""
    starts, ends, cells = (column.tolist() for column in edges)
    from_corner = {start: edge for edge, start in enumerate(starts)}
    of_cell = {key: edge for edge, key in enumerate(zip(starts, cells, strict=True))}
    return [of_cell.get(key, from_corner[key[0]]) for key in zip(ends, cells, strict=True)]


def _along_steps(edges: _Edges, rock: _Edges) -> list[int]:
    """The edge after each, or -1 where a ledge dies out or meets another cliff."""
    corners, counts = np.unique(np.concatenate((edges.start, edges.end)), return_counts=True)
    plain = np.isin(edges.start, np.setdiff1d(corners[counts == 2], rock.start))
    from_corner = dict(zip(edges.start[plain].tolist(), plain.nonzero()[0].tolist(), strict=True))
    return [from_corner.get(end, -1) for end in edges.end.tolist()]


def _chains(following: list[int]) -> list[_Chain]:
    heads = sorted(set(range(len(following))) - set(following))
    seen, chains = [False] * len(following), []
    for first in (*heads, *range(len(following))):
        edges, edge = [], first
        while edge >= 0 and not seen[edge]:
            seen[edge] = True
            edges.append(edge)
            edge = following[edge]
        if edges:
            chains.append(_Chain(edges, ring=edge == first))
    return chains


def _smoothed(
    edges: _Edges, chains: list[_Chain], board: Board, stray_m: float, moved: dict[complex, complex]
) -> list[Points]:
    """Smooths all chains. `moved` learns where corners went, so that loose ends can follow."""
    if not chains:
        return []
    pixels = [_corners_and_middles(edges, chain) for chain in chains]
    sizes = np.array([len(each) for each in pixels])
    rings = np.array([chain.ring for chain in chains])
    before, after = _links(sizes, rings)
    corners = np.concatenate(pixels)
    drawn = (corners + board.offset) * board.metres_per_pixel
    ends = (before == after).nonzero()[0]
    drawn[ends] = [moved.get(corners[end], drawn[end]) for end in ends.tolist()]
    line = drawn
    for done in range(2 * PASSES):
        bend = line[before] - 2 * line + line[after]
        move = bend / 4 if done < PASSES else ROUNDING * (2 * bend - bend[before] - bend[after])
        pull = line + move - drawn
        line = drawn + pull * (stray_m / np.maximum(np.abs(pull), stray_m))
    moved.update(zip(corners.tolist(), line.tolist(), strict=True))
    return _rounded(line, before, after, sizes, rings)


def _corners_and_middles(edges: _Edges, chain: _Chain) -> Points:
    start, end = edges.start[chain.edges], edges.end[chain.edges]
    points = np.stack((start, (start + end) / 2), axis=1).ravel()
    return points if chain.ring else np.append(points, end[-1])


def _links(sizes: Ints, rings: Flags) -> tuple[Ints, Ints]:
    """The points before and after each. A loose end is its own neighbour, and so stays put."""
    last = sizes.cumsum() - 1
    first = last - sizes + 1
    before, after = np.arange(last[-1] + 1) - 1, np.arange(last[-1] + 1) + 1
    before[first[rings]], after[last[rings]] = last[rings], first[rings]
    for ends in (first[~rings], last[~rings]):
        before[ends] = after[ends] = ends
    return before, after


def _rounded(line: Points, before: Ints, after: Ints, sizes: Ints, rings: Flags) -> list[Points]:
    """Add a point between each two on a curve through them all; drop those that add nothing."""
    onward = after.copy()
    heads = (sizes.cumsum() - sizes)[~rings]
    onward[heads] = heads + 1
    middles = (9 * (line + line[onward]) - line[before] - line[after[onward]]) / 16
    parts = np.split(np.stack((line, middles), axis=1).ravel(), 2 * sizes.cumsum()[:-1])
    whole = [np.append(x, x[0]) if ring else x[:-1] for x, ring in zip(parts, rings, strict=True)]
    lines = np.array([shapely.LineString(as_xy(points)) for points in whole])
    return [as_points(x) for x in shapely.simplify(lines, TOLERANCE_M, preserve_topology=False)]
