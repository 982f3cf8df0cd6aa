"""Where cells lie, in Tiled's pixels: rectangles, and hexes in all four stagger settings.

Cells are given as arrays of columns and rows, which broadcast together and may be negative.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rules.arrays import Ints, Points

T = TypeVar("T")


class Box(NamedTuple):
    """A rectangle of whole cells or whole pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def union(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        right, bottom = max(self.right, other.right), max(self.bottom, other.bottom)
        return Box(left, top, right - left, bottom - top)

    def overlap(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))


@dataclass(frozen=True)
class SquareLayout:
    width: int
    height: int

    def boxes(self, columns: ArrayLike, rows: ArrayLike) -> Points:
        """The top left of each cell's box, which is `width` by `height`."""
        return np.asarray(np.multiply(columns, self.width) + 1j * np.multiply(rows, self.height))

    def centres(self, columns: ArrayLike, rows: ArrayLike) -> Points:
        return self.boxes(columns, rows) + complex(self.width, self.height) / 2

    def corners(self, columns: ArrayLike, rows: ArrayLike) -> Points:
        """Four to a cell on a new last axis, clockwise on the screen."""
        shape = np.array([0, self.width, complex(self.width, self.height), 1j * self.height])
        return np.asarray(self.boxes(columns, rows)[..., None] + shape)

    def neighbours(self, columns: ArrayLike, rows: ArrayLike) -> tuple[Ints, Ints]:
        """Columns and rows on a new last axis; neighbour k lies between corners k and k + 1."""
        columns, rows = np.broadcast_arrays(columns, rows)
        return np.add.outer(columns, [0, 1, 0, -1]), np.add.outer(rows, [-1, 0, 1, 0])

    def cells_at(self, points: ArrayLike) -> tuple[Ints, Ints]:
        """The column and row that hold each point."""
        points = np.asarray(points)
        return _floor(points.real / self.width), _floor(points.imag / self.height)

    def pixels(self, cells: Box) -> Box:
        """The picture that Tiled makes of these cells."""
        width, height = self.width, self.height
        return Box(
            cells.left * width, cells.top * height, cells.width * width, cells.height * height
        )


@dataclass(frozen=True)
class HexLayout:
    """A hexagonal map, regular or not. Like Tiled, it rounds an odd tile size down.

    The arithmetic is written once, along and across the stagger axis. A line is a column of
    flat-topped hexes (axis x) or a row of pointy-topped ones (axis y).
    """

    tile_width: int
    tile_height: int
    side: int
    axis: Literal["x", "y"]
    index: Literal["odd", "even"]

    @property
    def width(self) -> int:
        return self.tile_width & ~1

    @property
    def height(self) -> int:
        return self.tile_height & ~1

    @property
    def uneven(self) -> bool:
        """True if a size is odd: versions of Tiled then place the cells a little differently."""
        return bool((self.tile_width | self.tile_height | self.side) & 1)

    def shifted(self, lines: ArrayLike) -> Ints:
        """1 for each line that is pushed half a cell down or to the right, else 0."""
        return np.asarray((np.asarray(lines) + (self.index == "even")) & 1)

    def boxes(self, columns: ArrayLike, rows: ArrayLike) -> Points:
        """The top left of each cell's box, which is `width` by `height`."""
        lines, places = self._swap(np.asarray(columns), np.asarray(rows))
        return self._points(lines * self._step, (places + self.shifted(lines) / 2) * self._breadth)

    def centres(self, columns: ArrayLike, rows: ArrayLike) -> Points:
        return self.boxes(columns, rows) + complex(self.width, self.height) / 2

    def corners(self, columns: ArrayLike, rows: ArrayLike) -> Points:
        """Six to a cell on a new last axis, clockwise on the screen; neighbours share them."""
        tip, step = self._tip, self._step
        along = np.array([0, tip, step, step + tip, step, tip])
        across = np.array([0.5, 0, 0, 0.5, 1, 1]) * self._breadth
        shape = self._points(along, across)
        if self.axis == "y":
            shape = shape[[0, 5, 4, 3, 2, 1]]
        return np.asarray(self.boxes(columns, rows)[..., None] + shape)

    def neighbours(self, columns: ArrayLike, rows: ArrayLike) -> tuple[Ints, Ints]:
        """Columns and rows on a new last axis; neighbour k lies between corners k and k + 1."""
        lines, places = self._swap(*np.broadcast_arrays(columns, rows))
        order = 1 if self.axis == "x" else -1
        along = np.array([-1, 0, 1, 1, 0, -1])[::order]
        across = np.array([-1, -1, -1, 0, 1, 0])[::order]
        shift = self.shifted(lines)[..., None] * abs(along)
        return self._swap(lines[..., None] + along, places[..., None] + across + shift)

    def cells_at(self, points: ArrayLike) -> tuple[Ints, Ints]:
        """The column and row whose hexagon holds each point."""
        points = np.asarray(points)
        along, across = self._swap(points.real, points.imag)
        across = across / self._breadth
        lines = _floor(along / self._step)
        off_middle = abs((across - self.shifted(lines) / 2) % 1 * 2 - 1)
        lines = lines - (along - lines * self._step < self._tip * off_middle)
        return self._swap(lines, _floor(across - self.shifted(lines) / 2))

    def pixels(self, cells: Box) -> Box:
        """The picture that Tiled makes of these cells."""
        line, place = self._swap(cells.left, cells.top)
        lines, places = self._swap(cells.width, cells.height)
        stagger = self._breadth // 2 if lines > 1 else 0
        return Box(
            *self._swap(line * self._step, place * self._breadth),
            *self._swap(lines * self._step + self._tip, places * self._breadth + stagger),
        )

    @property
    def _breadth(self) -> int:
        return self._swap(self.width, self.height)[1]

    @property
    def _tip(self) -> int:
        """How far a hex's point stands out beyond its straight sides."""
        return int((self._swap(self.width, self.height)[0] - self.side) / 2)

    @property
    def _step(self) -> int:
        return self._tip + self.side

    def _swap(self, first: T, second: T) -> tuple[T, T]:
        """Converts from x and y to along and across, or back."""
        return (first, second) if self.axis == "x" else (second, first)

    def _points(self, along: ArrayLike, across: ArrayLike) -> Points:
        x, y = self._swap(np.asarray(along), np.asarray(across))
        return np.asarray(x + 1j * y)


Layout = SquareLayout | HexLayout


def painted_box(gids: NDArray[np.uint32], left: int, top: int) -> Box | None:
    """The least box round the cells that hold a tile, given the column and row of the first."""
    rows, columns = np.flatnonzero(gids.any(axis=1)), np.flatnonzero(gids.any(axis=0))
    if not len(rows):
        return None
    width, height = columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1
    return Box(left + int(columns[0]), top + int(rows[0]), int(width), int(height))


def _floor(values: ArrayLike) -> Ints:
    return np.asarray(np.floor(values), np.intp)
