"""Painted cells from so far off that each is a spot of colour."""

import numpy as np
import pygame
from numpy.typing import NDArray

from maps.scenery.terrain import Cells, Terrain
from rules.terrain import Surface
from sprites.surfaces.table import STYLES
from sprites.track import colours
from sprites.track.themes.looks import rock_paint

LEVEL_TONE = 0.06


def cells_in(terrain: Terrain, corner: complex, size_px: tuple[int, int], px_per_m: float) -> Cells:
    """The cell under each pixel, by x and then y."""
    xs, ys = (np.arange(side) + 0.5 for side in size_px)
    return terrain.cells_at(corner + (xs[:, None] + 1j * ys) / px_per_m)


def picture(terrain: Terrain, cells: Cells, shown: NDArray[np.bool_]) -> pygame.Surface:
    """The picture is clear wherever a cell is not `shown`."""
    palette = np.array([STYLES[surface].pattern.base for surface in Surface])
    palette[Surface.WALL] = colours.toned(rock_paint(terrain)[1].base, 0.8)
    tones = 1 + LEVEL_TONE * np.clip(cells.levels, -3, 3)[..., None]
    spots = pygame.Surface(shown.shape, pygame.SRCALPHA, 32)
    pygame.surfarray.pixels3d(spots)[:] = np.minimum(palette[cells.surfaces] * tones, 255)
    pygame.surfarray.pixels_alpha(spots)[:] = shown * 255
    return spots
