"""What lies under the cars on a painted map."""

import numpy as np

from maps.cells.board import Board
from maps.course import Region
from maps.geometry.patches import Patches
from rules.arrays import Flags, Ints, Points


class PaintedFloor:
    """The cells, and the author's patches over them."""

    def __init__(self, board: Board, patches: tuple[Region, ...]) -> None:
        self._board, self._patches = board, Patches(patches)

    def at(self, points: Points) -> Ints:
        flat = np.ravel(points)
        surfaces = self._board.floor_at(flat)
        self._patches.cover(flat, surfaces)
        return surfaces.reshape(points.shape)

    def painted(self, points: Points) -> Flags:
        return self._board.is_painted(*self._board.cells_at(points))
