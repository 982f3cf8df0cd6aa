"""Evenly spaced spots on the open ground, each linked to the neighbours that a car can reach."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from maps.cells.board import Board
from maps.course import Region
from maps.geometry.patches import Patches
from maps.road.clearance import WallIndex
from rules.arrays import Flags, Floats, Ints, Points
from rules.terrain import Surface

Links = NDArray[np.int32]
STEPS = np.array([1, 1 + 1j, 1j, -1 + 1j, -1, -1 - 1j, -1j, 1 - 1j])
CLEAR_M = 1.5
"""A link passes no closer than this to the middle of a wall."""
MARGIN_M = 500.0
"""How far outside the `track` polygon's box the ground is surveyed."""
SPOTS = 30_000
"""Up to this many spots are laid, as far as the size of the cells allows."""
FINEST_M = 4.0
FINEST_BY_WALLS_M = 2.5
"""Where the author has drawn walls, whose gaps may be narrower than any cell."""
MOST_PLACES = 6_000_000
SPOTS_PER_CELL = 2.2


class PaintedFloor:
    """The cells, and the author's patches over them."""

    def __init__(self, board: Board, patches: tuple[Region, ...]) -> None:
        self.board, self._regions, self._patches = board, patches, Patches(patches)

    def under(self, paving: Region) -> "PaintedFloor":
        """The same with paving, which lies over the cells and under the patches."""
        return PaintedFloor(self.board, (paving, *self._regions))

    def at(self, points: Points) -> Ints:
        flat = np.ravel(points)
        surfaces = self.board.floor_at(flat)
        self._patches.cover(flat, surfaces)
        return surfaces.reshape(points.shape)

    def painted(self, points: Points) -> Flags:
        return self.board.is_painted(*self.board.cells_at(points))


@dataclass(frozen=True, eq=False)
class Lattice:
    origin: complex
    pitch_m: float
    spot_at: Links
    """By row and column of the lattice: the spot there, or -1. Its frame has none."""
    points: Points
    surfaces: Ints
    painted: Flags
    clear_m: Floats
    """The distance to the nearest wall, if that is within two spots."""
    links: Links
    """[spot, step]: the neighbour, or the spot itself where there is no way."""

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def step_m(self) -> Floats:
        return np.asarray(np.abs(STEPS) * self.pitch_m)

    @cached_property
    def own(self) -> Links:
        """Each spot's number, as a column."""
        return np.arange(len(self), dtype=np.int32)[:, None]

    def nearest(self, points: Points) -> Links:
        """The spot at the lattice's nearest place, or -1."""
        return self._spots((points - self.origin) / self.pitch_m + (0.5 + 0.5j))

    def around(self, points: Points) -> Links:
        """The spots at the four places round each point, on a new last axis."""
        return self._spots(((points - self.origin) / self.pitch_m)[..., None] + _SQUARE)

    def keeping(self, kept: Flags) -> Links:
        """The links, less those that are not flagged."""
        return np.where(kept, self.links, self.own)

    def within(self, spots: Flags) -> Links:
        return self.keeping(spots[:, None] & spots[self.links])

    def graph(self, links: Links, costs: Floats | None = None) -> "csr_array[np.float64]":
        """`costs` are by link, and lengths unless given."""
        weights = np.broadcast_to(self.step_m if costs is None else costs, links.shape)
        starts = np.arange(0, links.size + 1, len(STEPS), dtype=np.int32)
        return csr_array((weights.ravel(), links.ravel(), starts), shape=(len(self), len(self)))

    def pieces(self, links: Links) -> Ints:
        """A label for each spot, shared by those that the links join. Links go both ways."""
        return connected_components(self.graph(links), connection="strong")[1].astype(np.intp)

    def spread(self, links: Links, sources: Ints, limit_m: float = np.inf) -> tuple[Floats, Ints]:
        """The driving distance from the nearest source, and that source (negative if none)."""
        distance_m, _, source = dijkstra(
            self.graph(links), True, sources, True, limit=limit_m, min_only=True
        )
        return distance_m, source.astype(np.intp)

    def _spots(self, places: Points) -> Links:
        rows, columns = self.spot_at.shape
        row = np.minimum(np.maximum(places.imag, 0), rows - 1).astype(np.intp)
        column = np.minimum(np.maximum(places.real, 0), columns - 1).astype(np.intp)
        return np.asarray(self.spot_at[row, column])


_SQUARE = np.array([0, 1, 1j, 1 + 1j])


def cheapest(graph: "csr_array[np.float64]", start: int, end: int, limit: float) -> list[int]:
    """The spots from `start` to `end`; none if there is no way within the limit."""
    cost, previous, _ = dijkstra(graph, True, [start], True, limit=limit, min_only=True)
    if cost[end] == np.inf:
        return []
    spots = [end]
    while spots[-1] != start:
        spots.append(previous.item(spots[-1]))
    return spots[::-1]


def lay_lattice(
    floor: PaintedFloor, track: Points, walls: WallIndex, *, drawn_walls: bool
) -> Lattice:
    board = floor.board
    low, high = _bounds(track, walls)
    pitch_m = _pitch_m(board, high - low, drawn_walls=drawn_walls)
    origin = low - 3 * pitch_m * (1 + 1j)
    shape = int((high - low).imag / pitch_m) + 7, int((high - low).real / pitch_m) + 7
    clear_m = _clearances(walls, origin, pitch_m, shape)
    rows, columns = (_over_floor(board, origin, pitch_m, shape) & (clear_m > CLEAR_M)).nonzero()
    points = np.asarray(origin + (columns + 1j * rows) * pitch_m, complex)
    surfaces = floor.at(points)
    firm = surfaces != Surface.WALL.value
    rows, columns, points, surfaces = rows[firm], columns[firm], points[firm], surfaces[firm]
    own = np.arange(len(points), dtype=np.int32)
    spot_at = np.full(shape, -1, np.int32)
    spot_at[rows, columns] = own
    steps = (STEPS.imag * shape[1] + STEPS.real).astype(np.intp)
    links = spot_at.ravel()[(rows * shape[1] + columns)[:, None] + steps]
    clear_m = clear_m[rows, columns]
    # So far along any link from a spot, no wall can be closer than `CLEAR_M`.
    safe_m = np.sqrt(clear_m**2 - CLEAR_M**2)
    passable = (links >= 0) & (safe_m[:, None] + safe_m[links] >= np.abs(STEPS) * pitch_m)
    links = np.where(passable, links, own[:, None])
    painted = floor.painted(points)
    return Lattice(origin, pitch_m, spot_at, points, surfaces, painted, clear_m, links)


def _bounds(track: Points, walls: WallIndex) -> tuple[complex, complex]:
    low, high = [], []
    for drawn, walled in ((track.real, walls.starts.real), (track.imag, walls.starts.imag)):
        low.append(max(drawn.min() - MARGIN_M, walled.min()))
        high.append(max(min(drawn.max() + MARGIN_M, walled.max()), low[-1]))
    return complex(*low), complex(*high)


def _pitch_m(board: Board, size: complex, *, drawn_walls: bool) -> float:
    box_m2 = size.real * size.imag
    floor_m2 = min(np.count_nonzero(board.floor) * board.breadth_m**2, box_m2)
    finest_m, spots = (FINEST_BY_WALLS_M, 8 * SPOTS) if drawn_walls else (FINEST_M, SPOTS)
    pitch_m = min(max((floor_m2 / spots) ** 0.5, finest_m), board.breadth_m / SPOTS_PER_CELL)
    return float(max(pitch_m, (box_m2 / MOST_PLACES) ** 0.5, (floor_m2 / (20 * SPOTS)) ** 0.5, 1))


def _over_floor(board: Board, origin: complex, pitch_m: float, shape: tuple[int, int]) -> Flags:
    """The places over open cells, less the frame. A band is done at a time, to spare memory."""
    floor = np.zeros(shape, bool)
    across = origin + np.arange(1, shape[1] - 1) * pitch_m
    for rows in np.array_split(np.arange(1, shape[0] - 1), shape[0] // 64 + 1):
        cells = board.cells_at(across + 1j * pitch_m * rows[:, None])
        floor[rows, 1:-1] = board.surface_of(*cells) != Surface.WALL.value
    return floor


def _clearances(
    walls: WallIndex, origin: complex, pitch_m: float, shape: tuple[int, int]
) -> Floats:
    """Stamp the distance from close dots along the walls on the places round each."""
    rows, columns = shape
    half_m = pitch_m * complex(columns, rows) / 2
    starts, spans = walls.starts, walls.ends - walls.starts
    near = np.abs(starts - origin - half_m) < abs(half_m) + np.abs(spans)
    starts, spans = starts[near], spans[near]
    counts = np.ceil(np.abs(spans) / CLEAR_M).astype(np.intp) + 1
    piece = np.repeat(np.arange(len(spans)), counts)
    share = (np.arange(len(piece)) - (counts.cumsum() - counts)[piece]) / (counts[piece] - 0.999)
    dots = (starts[piece] + spans[piece] * share - origin) / pitch_m
    dots = dots[(dots.real > 1) & (dots.real < columns - 2)]
    dots = dots[(dots.imag > 1) & (dots.imag < rows - 2)]
    column, row = dots.real.astype(np.intp), dots.imag.astype(np.intp)
    inside, place = dots - (column + 1j * row), row * columns + column
    clear = np.full(rows * columns, 2.0)
    for down in range(-1, 3):
        for across in range(-1, 3):
            apart = np.abs(inside - complex(across, down))
            np.minimum.at(clear, place + (down * columns + across), apart)
    return np.asarray(clear * pitch_m).reshape(shape)
