"""The painted cells of a map as plain data: the surface and level of each, and where it lies."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from maps.tiled.layout import Box, Layout
from rules.arrays import Flags, Floats, Ints, Points
from rules.terrain import Surface

CLIFF_LEVELS = 2
"""A step of so many levels between two cells is a wall."""


@dataclass(frozen=True, eq=False)
class Board:
    """Arrays are by row, then column, from the top left of `cells`.

    Methods take columns and rows as Tiled numbers them. Beyond `cells` there is wall.
    """

    layout: Layout
    cells: Box
    bare: Surface
    """The surface where nothing is painted."""
    surfaces: NDArray[np.int8]
    levels: NDArray[np.int8]
    painted: Flags
    offset: complex
    """The offset of the tile layers, in pixels."""
    metres_per_pixel: float

    @cached_property
    def breadth_m(self) -> float:
        """The distance across a cell, the narrow way."""
        return min(self.layout.width, self.layout.height) * self.metres_per_pixel

    @cached_property
    def floor(self) -> Flags:
        """The cells that are not wall."""
        return np.asarray(self.surfaces != Surface.WALL.value)

    def centres(self, columns: ArrayLike, rows: ArrayLike) -> Points:
        return (self.layout.centres(columns, rows) + self.offset) * self.metres_per_pixel

    def corners(self, columns: ArrayLike, rows: ArrayLike) -> Points:
        return (self.layout.corners(columns, rows) + self.offset) * self.metres_per_pixel

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        return self.layout.cells_at(points / self.metres_per_pixel - self.offset)

    def surface_of(self, columns: Ints, rows: Ints) -> Ints:
        return self._framed_surfaces[self.framed(columns, rows)].astype(np.intp)

    def level_of(self, columns: Ints, rows: Ints) -> Ints:
        return self._framed_levels[self.framed(columns, rows)].astype(np.intp)

    def is_painted(self, columns: Ints, rows: Ints) -> Flags:
        return self._framed_painted[self.framed(columns, rows)]

    def framed(self, columns: Ints, rows: Ints) -> tuple[Ints, Ints]:
        """Indices into an array with a frame of one cell, which stands for all that is outside."""
        left, top, width, height = self.cells
        return (
            np.minimum(np.maximum(rows + (1 - top), 0), height + 1),
            np.minimum(np.maximum(columns + (1 - left), 0), width + 1),
        )

    def where(self, flags: Flags) -> tuple[Ints, Ints]:
        """The columns and rows of the flagged cells."""
        rows, columns = flags.nonzero()
        return columns + self.cells.left, rows + self.cells.top

    def floor_at(self, points: Points) -> Ints:
        """The surface under cars. Where a smoothed cliff bares a wall cell, the next cell's."""
        columns, rows = self.cells_at(points)
        surfaces = self.surface_of(columns, rows)
        bared = surfaces == Surface.WALL.value
        if bared.any():
            around = self.layout.neighbours(columns[bared], rows[bared])
            beside = self.surface_of(*around)
            apart_m: Floats = np.abs(self.centres(*around) - points[bared][:, None])
            nearest = np.where(beside == Surface.WALL.value, np.inf, apart_m).argmin(axis=1)
            surfaces[bared] = beside[np.arange(len(beside)), nearest]
        return surfaces

    def counts(self) -> dict[str, int]:
        """Painted cells of each surface."""
        counts = np.bincount(self.surfaces[self.painted]).tolist()
        return {Surface(surface).label: count for surface, count in enumerate(counts) if count}

    def name_cell(self, point: complex) -> str:
        """The cell at a point, as Tiled's status bar shows it."""
        columns, rows = self.cells_at(np.array([point]))
        return f"cell {columns[0]}, {rows[0]}"

    @cached_property
    def _framed_surfaces(self) -> NDArray[np.int8]:
        return np.pad(self.surfaces, 1, constant_values=Surface.WALL.value)

    @cached_property
    def _framed_levels(self) -> NDArray[np.int8]:
        return np.pad(self.levels, 1)

    @cached_property
    def _framed_painted(self) -> Flags:
        return np.pad(self.painted, 1)
