"""A lap cut through rock in hexes, with the brushes that give it its ground."""

import math
from functools import cached_property

import numpy as np

from maps.generator.chance import Chance
from maps.generator.lap import Lap
from maps.geometry.shapes import bounds, simplified
from maps.importing.board_lap import LAYOUT
from maps.importing.tmx import HexLayers, TmxShape, Values, hex_tmx
from rules.arrays import Flags, Floats, Points
from rules.terrain import Surface

TILE_M = 14.0
METRES_PER_PIXEL = TILE_M / LAYOUT.width
MARGIN_M = 95.0
ROCK = -1
PAVED_M = (-190.0, 135.0)
START_HALF_M = 17.0
"""The start is paved between these distances from the line, and at least this wide each side."""
POLYGON_STRAY_M = 7.0


class Canyon:
    """Arrays are by row, then column. A share is of the lap between the ends of the paved start."""

    def __init__(self, lap: Lap, width_m: float, chance: Chance) -> None:
        self.lap, self.chance, self.half_m = lap, chance, width_m / 2
        line = lap.line
        low, size = bounds(line.points)
        self._origin = low - MARGIN_M * (1 + 1j)
        columns = math.ceil((size.real + 2 * MARGIN_M) / (0.75 * TILE_M))
        rows = math.ceil((size.imag + 2 * MARGIN_M) / (LAYOUT.height * METRES_PER_PIXEL))
        pixels = LAYOUT.centres(np.arange(columns), np.arange(rows)[:, None])
        self._centres = self._origin + pixels * METRES_PER_PIXEL
        self._open_m = line.length_m + PAVED_M[0] - PAVED_M[1]
        self.surfaces = np.full((rows, columns), ROCK)
        self.levels = np.zeros((rows, columns), np.intp)

    @cached_property
    def _apart_m(self) -> Floats:
        """From each cell to each sample. It is rounded so that ties fall alike on all machines."""
        return np.asarray(np.abs(self._centres[..., None] - self.lap.line.points).round(3))

    @cached_property
    def aside_m(self) -> Floats:
        """From the middle of the way."""
        return np.asarray(self._apart_m.min(axis=-1))

    @cached_property
    def share(self) -> Floats:
        along_m = self._apart_m.argmin(axis=-1) * self.lap.line.step_m
        return np.asarray((along_m - PAVED_M[1]) / self._open_m)

    @property
    def floor(self) -> Flags:
        return np.asarray(self.surfaces != ROCK)

    def stretch(self, first: float = 0.0, last: float = 1.0, wider_m: float = 0.0) -> Flags:
        """The way between two shares. Any more width swells from nothing at each end."""
        part = (self.share - first) / (last - first)
        reach_m = self.half_m + wider_m * np.sin(np.pi * part.clip(0, 1)) ** 0.5
        return np.asarray((part >= 0) & (part <= 1) & (self.aside_m <= reach_m))

    def near(self, points: Points | complex, reach_m: float) -> Flags:
        return np.asarray(np.abs(self._centres[..., None] - points).min(axis=-1) <= reach_m)

    def point(self, share: float, right_m: float = 0.0) -> complex:
        line = self.lap.line
        at = line.index(np.array([PAVED_M[1] + share * self._open_m]))
        return complex(line.beside(right_m)[at][0])

    def paint(self, cells: Flags, surface: Surface) -> None:
        self.surfaces[cells] = ROCK if surface is Surface.WALL else surface

    def tmx(self, properties: Values) -> bytes:
        at_start = (self.share < 0) | (self.share > 1)
        self.paint(at_start & (self.aside_m <= max(self.half_m, START_HALF_M)), Surface.PAVEMENT)
        ring = simplified(np.append(self.lap.line.points, 0), POLYGON_STRAY_M)[:-1]
        track = TmxShape("track", "polygon", np.round((ring - self._origin) / METRES_PER_PIXEL))
        layers = HexLayers({"Terrain": self.surfaces}, self.levels * self.floor, {})
        return hex_tmx({**properties, "metres_per_tile": TILE_M}, LAYOUT, layers, [track])
