"""Lays a lap through a board of hexes: once round its middle, by the best ground."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from maps.cells.board import CLIFF_LEVELS
from maps.tiled.layout import HexLayout
from rules.arrays import Floats, Ints, Points
from rules.terrain import Surface

LAYOUT = HexLayout(96, 84, 48, "x", "odd")
"""That of the tileset `hex-flat`, whose hexes lie as MegaMek's do."""
COSTS = {
    Surface.PAVEMENT: 0.55,
    Surface.GRASS: 1.0,
    Surface.GRAVEL: 1.2,
    Surface.WATER: 7.0,
    Surface.WALL: 60.0,
}
"""What a hex of each surface adds to a lap. A wall has to be cleared."""
HAZARD_COST = 2.5
CLIMB_COST, CLIFF_COST = 0.3, 60.0
STRAYING_COST = 6.0
RINGS = (0.75, 0.9, 0.55)
"""How far from the middle to the edge each lap would like to run."""
INFIELD = 0.6
"""The share of that distance within which it may not come."""
WIDEST_HEXES = 36
"""On a larger board the lap keeps to the middle, or it would take minutes."""


def centres(shape: tuple[int, ...]) -> Points:
    """In pixels, for each hex in turn."""
    rows, columns = np.indices(shape).reshape(2, -1)
    return LAYOUT.centres(columns, rows)


def laps_through(surfaces: Ints, levels: Ints) -> Iterator[Ints]:
    """A few clockwise laps, the likeliest first, as indices into the flattened board."""
    places = centres(surfaces.shape)
    half = np.minimum(surfaces.shape[::-1], WIDEST_HEXES) * np.array([72, 84]) / 2
    local = places - places.mean()
    local = local.real / half[0] + 1j * local.imag / half[1]
    # Between a circle and a square, so that the lap uses the board's corners and has straights.
    outward = (local.real**4 + local.imag**4) ** 0.25
    start, end = _steps(surfaces.shape)
    ground = np.array([COSTS.get(surface, HAZARD_COST) for surface in Surface])[surfaces.ravel()]
    rise = np.abs(levels.ravel()[start] - levels.ravel()[end])
    climb = CLIMB_COST * rise + CLIFF_COST * np.maximum(rise + 1 - CLIFF_LEVELS, 0)
    for ring in RINGS:
        straying = STRAYING_COST * (outward[end] - ring) ** 2
        # An inner lap has fewer hexes, and must not be the cheaper for that.
        costs = (ground[end] + straying + climb) / np.maximum(outward[end], 0.1)
        usable = np.minimum(outward[start], outward[end]) > INFIELD * ring
        steps = start[usable], end[usable], costs[usable]
        if (found := _cheapest_ring(np.angle(local), *steps)) is not None:
            yield found


def _steps(shape: tuple[int, ...]) -> tuple[Ints, Ints]:
    """Every move from a hex to its neighbour."""
    rows, columns = np.indices(shape).reshape(2, -1)
    across, down = LAYOUT.neighbours(columns, rows)
    inside = (across >= 0) & (across < shape[1]) & (down >= 0) & (down < shape[0])
    return inside.nonzero()[0], (down * shape[1] + across)[inside]


def _cheapest_ring(bearings: Floats, start: Ints, end: Ints, costs: Floats) -> Ints | None:
    """The board is cut from its middle to its edge, and a lap crosses the cut just once."""
    change = bearings[end] - bearings[start]
    inner, closing = np.abs(change) < np.pi, np.flatnonzero(change < -np.pi)
    if not len(closing):
        return None
    graph = csr_array((costs[inner], (start[inner], end[inner])), shape=(len(bearings),) * 2)
    sources, which = np.unique(end[closing], return_inverse=True)
    reached, before = dijkstra(graph, indices=sources, return_predecessors=True)
    totals = reached[which, start[closing]] + costs[closing]
    if not np.isfinite(totals.min()):
        return None
    best = int(totals.argmin())
    ring = [int(start[closing[best]])]
    while ring[-1] != end[closing[best]]:
        ring.append(int(before[which[best], ring[-1]]))
    return np.array(ring[::-1])


def opened_up(surfaces: Ints, levels: Ints, ring: Ints) -> tuple[Ints, Ints]:
    """The board with the lap's walls cleared, and ramps in place of its cliffs."""
    surfaces, levels = surfaces.copy(), levels.copy()
    surfaces.flat[ring[surfaces.flat[ring] == Surface.WALL]] = Surface.GRASS
    twice = np.tile(ring, 2).tolist()
    for way in (twice, twice[::-1]):
        for here, there in pairwise(way):
            levels.flat[there] = min(levels.flat[there], levels.flat[here] + CLIFF_LEVELS - 1)
    return surfaces, levels


def best_starts(surfaces: Ints, ring: Ints) -> list[int]:
    """Places on the lap for the finish line: straight, with firm ground behind for the grid."""
    places = centres(surfaces.shape)[ring]
    chords = np.abs(np.roll(places, 5) - np.roll(places, -1)) / LAYOUT.height
    firm = np.isin(surfaces.flat[ring], (Surface.PAVEMENT, Surface.GRASS, Surface.GRAVEL))
    merit = chords + np.sum([np.roll(firm, back) for back in range(-2, 6)], axis=0)
    starts: list[int] = []
    for at in np.argsort(-merit, kind="stable").tolist():
        if all(2 < (at - other) % len(ring) < len(ring) - 2 for other in starts):
            starts.append(at)
    return starts
