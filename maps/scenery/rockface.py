"""The canyon's walls as cliffs: a foot exactly on each wall, and a brow set back into the rock."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maps.course import WALL_RADIUS_M, Cliff
from maps.geometry.shapes import distances_along, unit
from maps.scenery.scatter import luck_at, waves
from maps.scenery.terrain import Terrain
from rules.arrays import Flags, Floats, Ints, Points

FACET_M = 2.6
MOST_FACETS = 16_000
"""Longer walls get longer facets, up to twice the length."""
CLIFF_M = 7.0
"""A cliff's depth from the foot to the brow, seen from above."""
LEDGE_M = 3.2
"""The depth of a step too high to climb, where there is ground to drive on above."""
BROW_SMOOTHING = 6
PROBE_SHARE = 0.3
"""The cell behind a wall is sought this share of a cell away."""


class Rockface(NamedTuple):
    """Points along every wall. A facet runs from each of `facets` to its `following`."""

    foot: Points
    brow: Points
    following: Ints
    facets: Ints
    tall: Flags

    def stratum(self, share: float, roughness: float) -> Points:
        """A ragged line, so far from the foot to the brow."""
        shares: Floats = share + roughness * (2 * luck_at(self.foot, round(share * 100)) - 1)
        return self.foot + (self.brow - self.foot) * shares


def rockface(cliffs: Sequence[Cliff], terrain: Terrain) -> Rockface:
    """Leaves out the facets that would lie on the author's own tiles."""
    line, before, following, cliff = _samples(cliffs)
    uphill = -1j * unit(line[following] - line[before])
    smooth = line
    for _ in range(BROW_SMOOTHING):
        smooth = (smooth[before] + smooth + smooth[following]) / 3
    tall = ~np.array([each.ledge for each in cliffs])[cliff]
    depth_m = np.where(tall, CLIFF_M, LEDGE_M) * terrain.cramped * (1 + 0.3 * waves(line * 4))
    brow = line - 1j * unit(smooth[following] - smooth[before]) * depth_m
    authors = terrain.is_authors(line + uphill * terrain.board.breadth_m * PROBE_SHARE)
    facets = np.flatnonzero((following != np.arange(len(line))) & ~(authors & tall))
    return Rockface(line - uphill * WALL_RADIUS_M, brow, following, facets, tall)


def _samples(walls: Sequence[Cliff]) -> tuple[Points, Ints, Ints, Ints]:
    """Even steps along all the walls, the step before and after each, and its wall."""
    corners = np.concatenate([wall.points for wall in walls])
    sizes = np.array([len(wall.points) for wall in walls])
    last = sizes.cumsum() - 1
    first = last - sizes + 1
    along_m = distances_along(corners)
    lengths_m = along_m[last] - along_m[first]
    step_m = np.clip(lengths_m.sum() / MOST_FACETS, FACET_M, 2 * FACET_M)
    steps = np.maximum(np.rint(lengths_m / step_m).astype(np.intp), 3)
    closed = corners[first] == corners[last]
    counts = steps + ~closed
    wall = np.repeat(np.arange(len(walls)), counts)
    start = (counts.cumsum() - counts)[wall]
    number = np.arange(len(wall)) - start
    line = np.interp(along_m[first][wall] + number * (lengths_m / steps)[wall], along_m, corners)
    before, following = (
        start + np.where(closed[wall], to % counts[wall], np.clip(to, 0, counts[wall] - 1))
        for to in (number - 1, number + 1)
    )
    return line, before, following, wall
