"""What lies under the cars on a drawn circuit."""

import numpy as np

from maps.cells.board import Board
from maps.circuit.lines import RacingLines
from maps.course import Deck, Region
from maps.geometry.patches import Patches
from maps.road.route import Route
from rules.arrays import Floats, Ints, Points
from rules.cars.spec import CarSpec
from rules.terrain import Surface

_PAVEMENT = Surface.PAVEMENT.value


class CircuitGround:
    def __init__(
        self,
        road: Route,
        way: Route,
        decks: Ints,
        board: Board,
        runoff: tuple[Region, ...],
        patches: tuple[Region, ...],
    ) -> None:
        """`way` is the road, less whatever stands on it."""
        self._road, self._board = road, board
        self._tiled = bool(board.painted.any())
        self._paved = np.full(len(road), _PAVEMENT, dtype=np.intp)
        self._aloft = decks == Deck.BRIDGE
        self._runoff, self._patches = Patches(runoff), Patches(patches)
        patched = self._patches.near(road)
        self._lines = RacingLines(way, patched, self._across_road)
        self._plain_m = np.where(patched, -1.0, np.minimum(road.left_m, road.right_m))
        """Within this of the centre line there is nothing but pavement."""

    def surface_at(self, points: Points, station_m: Floats, offset_m: Floats) -> Ints:
        samples = self._road.index(station_m)
        surfaces = self._paved[samples]
        doubtful = (abs(offset_m) > self._plain_m[samples]).nonzero()[0]
        if len(doubtful):
            surfaces[doubtful] = self._look_up(
                points[doubtful], samples[doubtful], offset_m[doubtful]
            )
        return surfaces

    def route_for(self, car: CarSpec) -> Route:
        return self._lines.line_for(car)

    def _across_road(self, samples: Ints, offset_m: Floats) -> Ints:
        points = self._road.points[samples] + self._road.directions[samples] * 1j * offset_m
        return self._look_up(points, samples, offset_m)

    def _look_up(self, points: Points, samples: Ints, offset_m: Floats) -> Ints:
        surfaces = np.full(len(points), self._board.bare.value, dtype=np.intp)
        if self._tiled:
            cells = self._board.cells_at(points)
            surfaces = np.where(
                self._board.is_painted(*cells), self._board.surface_of(*cells), surfaces
            )
        self._runoff.cover(points, surfaces)
        road = self._road
        on_road = (-road.left_m[samples] <= offset_m) & (offset_m <= road.right_m[samples])
        surfaces[on_road] = _PAVEMENT
        self._patches.cover(points, surfaces)
        surfaces[self._aloft[samples]] = _PAVEMENT
        return surfaces
