"""One chunk while it is being painted: shapes go in as metres and come out antialiased.

Everything is rounded on the whole map's pixel grid, never the chunk's, so chunks join exactly.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import cast

import numpy as np
import pygame
from pygame import gfxdraw

from maps.scenery.scatter import Box
from rules.arrays import Points
from sprites.track import colours
from sprites.track.colours import Colour
from sprites.track.textures import Fill, Textures

OVERSAMPLE = 2
"""The image is this much finer than the chunk, which is what smooths the edges."""
SCALES_KEPT = 8
MARGIN_PX = 4
"""A shape this far outside a chunk may still blur into it."""
FINEST_PX = 0.45
"""A detail that would be smaller than this is left out."""

Ink = Colour | Fill
Pixels = Sequence[Sequence[float]]


class ChunkCanvas:
    def __init__(self, corner: complex, size_px: int, px_per_m: float, textures: Textures) -> None:
        self.size_px = size_px
        self.px_per_m = px_per_m
        self.left_px = math.floor(corner.real * px_per_m + 0.501)
        self.top_px = math.floor(corner.imag * px_per_m + 0.501)
        self.corner = complex(self.left_px, self.top_px) / px_per_m
        self.scale = px_per_m * OVERSAMPLE
        self.finest_m = FINEST_PX / px_per_m
        self.textures = textures
        self._origin = (self.left_px * OVERSAMPLE, self.top_px * OVERSAMPLE)

    @cached_property
    def image(self) -> pygame.Surface:
        return pygame.Surface((self.size_px * OVERSAMPLE,) * 2, 0, 32)

    def box(self, margin_m: float = 0.0) -> Box:
        """All that can show in the chunk, and `margin_m` more."""
        margin_m += MARGIN_PX / self.px_per_m
        left, top, side = self.corner.real, self.corner.imag, self.size_px / self.px_per_m
        return left - margin_m, top - margin_m, left + side + margin_m, top + side + margin_m

    def pixel(self, point: complex) -> tuple[int, int]:
        return self.placed([point], 0, 1)[0]

    def placed(self, shape: Sequence[complex], at: complex, turn: complex) -> list[tuple[int, int]]:
        """The pixels of a shape with few corners, turned and moved."""
        (x, y), floor = self._origin, math.floor
        at, turn = at * self.scale, turn * self.scale
        return [(floor((p := at + turn * each).real) - x, floor(p.imag) - y) for each in shape]

    def pixels(self, points: Points) -> list[list[int]]:
        pairs = np.ascontiguousarray(points).view(np.float64).reshape(-1, 2)
        return cast(
            list[list[int]], (np.floor(pairs * self.scale).astype(int) - self._origin).tolist()
        )

    def cover(self, fill: Fill) -> None:
        tile = self.textures.tile(fill)
        xs, ys = (
            range(-(edge % tile.width), self.image.width, tile.width) for edge in self._origin
        )
        self.image.fblits([(tile, (x, y)) for x in xs for y in ys])

    def polygon(self, ink: Ink, corners: Pixels) -> None:
        if not isinstance(ink, Fill):
            pygame.draw.polygon(self.image, ink, corners)
            return
        xs, ys = zip(*corners, strict=True)
        if max(xs) < 0 or max(ys) < 0 or min(xs) > self.image.width or min(ys) > self.image.width:
            return  # gfxdraw takes a polygon that misses the surface for an error.
        tile = self.textures.tile(ink)
        x, y = self._origin
        gfxdraw.textured_polygon(self.image, corners, tile, -x % tile.width, y % tile.width)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self.image, (self.size_px, self.size_px))


class ClearChunkCanvas(ChunkCanvas):
    """A canvas that is clear wherever nothing is painted."""

    @cached_property
    def image(self) -> pygame.Surface:
        image = pygame.Surface((self.size_px * OVERSAMPLE,) * 2, pygame.SRCALPHA, 32)
        image.fill((*colours.ASPHALT, 0))
        return image
