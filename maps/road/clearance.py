"""How much room the walls leave on each side of a line."""

from collections.abc import Sequence

import numpy as np
import shapely

from maps.course import WALL_RADIUS_M, Deck, Wall
from maps.geometry.lap_samples import eased_down
from maps.geometry.shapes import as_xy, segments
from maps.road.route import Route
from rules.arrays import Floats, Ints, Points
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

KEEP_OFF_M = CAR_WIDTH_M / 2 + 0.5
"""This comes off an edge that is a wall: a car's centre may touch a road's edge, but no wall."""
TAPER = 0.3
LEAST_SPAN_M = 2.0


class WallIndex:
    """Every straight piece of some walls."""

    def __init__(self, walls: Sequence[Wall]) -> None:
        self.starts: Points = np.concatenate([[], *(wall.points[:-1] for wall in walls)]) + 0j
        self.ends: Points = np.concatenate([[], *(wall.points[1:] for wall in walls)]) + 0j
        pieces = [len(wall.points) - 1 for wall in walls]
        self._decks = np.repeat([wall.deck for wall in walls], pieces).astype(np.intp)
        self._tree = shapely.STRtree(segments(self.starts, self.ends))

    def room(self, line: Route, reach_m: float, decks: Ints | None = None) -> Floats:
        """The distances to the walls' faces left and right of each sample, up to `reach_m`."""
        half_m = max(line.step_m, CAR_LENGTH_M) / 2
        far_m = reach_m + WALL_RADIUS_M
        frame = np.array([-half_m, half_m, half_m, -half_m]) + 1j * far_m * np.array([1, 1, -1, -1])
        slabs = shapely.linestrings(as_xy(line.points[:, None] + line.directions[:, None] * frame))
        sample, piece = self._tree.query(slabs)
        meets = self._decks[piece] & (Deck.GROUND if decks is None else decks[sample]) > 0
        sample, piece = sample[meets], piece[meets]
        origin, back = line.points[sample], line.directions[sample].conj()
        start, end = (self.starts[piece] - origin) * back, (self.ends[piece] - origin) * back
        beside = np.minimum(start.real, end.real) <= half_m
        beside &= np.maximum(start.real, end.real) >= -half_m
        sample, start, span = sample[beside], start[beside], (end - start)[beside]
        run = np.where(np.abs(span.real) < 1e-9, 1e-9, span.real)
        first, second = (
            start.imag + span.imag * np.clip((edge_m - start.real) / run, 0, 1)
            for edge_m in (-half_m, half_m)
        )
        rightward = first + second > 0
        gap_m = np.where(rightward, np.minimum(first, second), -np.maximum(first, second))
        room = np.full((2, len(line)), far_m)
        np.minimum.at(room, (rightward.astype(np.intp), sample), np.maximum(gap_m, 0))
        return np.asarray(room - WALL_RADIUS_M)

    def first_hit(self, starts: Points, ends: Points) -> Floats:
        """The share of each straight move that comes before a wall: 1 if it meets none."""
        move, piece = self._tree.query(segments(starts, ends), "intersects")
        wall = (self.ends - self.starts)[piece].conj()
        across = ((ends - starts)[move] * wall).imag
        share = ((self.starts[piece] - starts[move]) * wall).imag / np.where(across, across, np.inf)
        shares = np.ones(len(starts))
        np.minimum.at(shares, move, share)
        return shares


def tapered(room: Floats, step_m: float) -> Floats:
    """Room left and right with its steps made ramps: the solver finds no good line past a step.

    Where the two sides' ramps would meet, they give back enough to leave a way between them.
    """
    eased = eased_down(room, TAPER * step_m, TAPER * step_m)
    taken = room - eased
    short = np.maximum(LEAST_SPAN_M - eased.sum(axis=0), 0)
    return np.asarray(eased + taken * np.minimum(short / (taken.sum(axis=0) + 1e-9), 1))
