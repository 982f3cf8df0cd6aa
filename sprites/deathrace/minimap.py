"""The whole lap in a corner: the hexes, the finish line and the way round."""

import cmath
import math

import numpy as np
import pygame

from race.deathrace.hex_track import HexTrack
from rules.terrain import Surface
from sprites import vector
from sprites.deathrace.ground import breadth_m
from sprites.palette import TEXT, WHITE

ARROWS = 7
TINTS = {
    Surface.PAVEMENT: (92, 100, 116),
    Surface.GRASS: (62, 104, 66),
    Surface.GRAVEL: (122, 112, 88),
    Surface.MUD: (96, 66, 42),
    Surface.SNOW: (168, 178, 194),
    Surface.ICE: (116, 168, 190),
    Surface.WATER: (44, 104, 168),
    Surface.OIL: (58, 44, 82),
    Surface.DEBRIS: (116, 96, 92),
}


class Minimap:
    def __init__(self, table: HexTrack, size: tuple[float, float]) -> None:
        self._table, self._size = table, size
        points, self._hex_m = table.centres, breadth_m(table)
        low = complex(points.real.min(), points.imag.min())
        span = complex(points.real.max(), points.imag.max()) - low
        self.middle = low + span / 2
        span += self._hex_m * (2 + 2j)
        self.scale = min(size[0] / span.real, size[1] / span.imag)
        """From metres to the units of `size`."""

    def paint(self, size_px: tuple[int, int]) -> pygame.Surface:
        table, hex_m = self._table, self._hex_m
        shapes = "".join(
            vector.disc(at.real, at.imag, hex_m * 0.6, TINTS[surface])
            for at, surface in zip(table.centres - self.middle, table.track.surfaces, strict=True)
            if surface in TINTS
        )
        road, gates, unit = table.course.road, table.course.gates, 1 / self.scale
        chevron = vector.line(
            f"M{-2 * unit} {-3 * unit}L{unit} 0L{-2 * unit} {3 * unit}", TEXT, 1.4 * unit
        )
        for index in road.index((np.arange(ARROWS) + 0.5) * road.length_m / ARROWS):
            at, degrees = (
                road.points[index] - self.middle,
                math.degrees(cmath.phase(road.directions[index])),
            )
            shapes += vector.placed(chevron, at.real, at.imag, degrees)
        a, b = gates.left[0] - self.middle, gates.right[0] - self.middle
        shapes += vector.line(f"M{a.real} {a.imag}L{b.real} {b.imag}", WHITE, 2 * unit)
        extent = (self._size[0] * unit, self._size[1] * unit)
        return vector.render(shapes, extent, size_px[0] / extent[0])
