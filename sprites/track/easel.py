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

from rules.arrays import Points
from sprites.track import colours
from sprites.track.colours import Colour
from sprites.track.textures import Fill, Textures

OVERSAMPLE = 2
"""The canvas is this much finer than the chunk, which is what smooths the edges."""
BLUR_PX = 2
"""Shadows are averaged over squares of this side and then stretched, which softens them."""
MARGIN_PX = 2 * BLUR_PX
FINEST_PX = 0.45
"""A detail that would be smaller than this is left out."""

Ink = Colour | Fill
Pixels = Sequence[Sequence[float]]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in metres."""


class Easel:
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
    def canvas(self) -> pygame.Surface:
        return pygame.Surface((self.size_px * OVERSAMPLE,) * 2, 0, 32)

    def box(self, margin_m: float = 0.0) -> Box:
        """All that can show in the chunk, and `margin_m` more."""
        margin_m += MARGIN_PX / self.px_per_m
        left, top, side = self.corner.real, self.corner.imag, self.size_px / self.px_per_m
        return left - margin_m, top - margin_m, left + side + margin_m, top + side + margin_m

    def pixel(self, point: complex) -> tuple[int, int]:
        x, y = self._origin
        return math.floor(point.real * self.scale) - x, math.floor(point.imag * self.scale) - y

    def pixels(self, points: Points) -> list[list[int]]:
        pairs = np.ascontiguousarray(points).view(np.float64).reshape(-1, 2)
        return cast(
            list[list[int]], (np.floor(pairs * self.scale).astype(int) - self._origin).tolist()
        )

    def cover(self, fill: Fill) -> None:
        side = self.canvas.width
        self.polygon(fill, [(-1, -1), (side, -1), (side, side), (-1, side)])

    def polygon(self, ink: Ink, corners: Pixels) -> None:
        if not isinstance(ink, Fill):
            pygame.draw.polygon(self.canvas, ink, corners)
            return
        xs, ys = zip(*corners, strict=True)
        if max(xs) < 0 or max(ys) < 0 or min(xs) > self.canvas.width or min(ys) > self.canvas.width:
            return  # gfxdraw takes a polygon that misses the surface for an error.
        tile = self.textures.tile(ink)
        x, y = self._origin
        gfxdraw.textured_polygon(self.canvas, corners, tile, -x % tile.width, y % tile.width)

    def finish(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self.canvas, (self.size_px, self.size_px))


class Glass(Easel):
    """An easel that is clear wherever nothing is painted."""

    @cached_property
    def canvas(self) -> pygame.Surface:
        canvas = pygame.Surface((self.size_px * OVERSAMPLE,) * 2, pygame.SRCALPHA, 32)
        canvas.fill((*colours.ASPHALT, 0))
        return canvas


DAPPLE_PX = 32
DAPPLE_DEPTH = np.array([30.0, 19.0, 17.0])
"""How much red, green and blue the darkest stretch of open ground loses, out of 255."""
DAPPLE_WAVES = np.array([0.031 + 0.017j, -0.023 + 0.047j, 0.083 - 0.049j, 0.061 + 0.127j])
"""In radians a metre."""


class Shade:
    """The light that falls on a chunk's ground: broad, gentle dapples, and soft shadows."""

    def __init__(self, easel: Easel) -> None:
        self._easel = easel
        left, top = (
            (edge - MARGIN_PX) // DAPPLE_PX * DAPPLE_PX for edge in (easel.left_px, easel.top_px)
        )
        self._inset = (easel.left_px - left, easel.top_px - top)
        squares = (easel.size_px + 2 * MARGIN_PX) // DAPPLE_PX + 2
        dapples = _dapples(complex(left, top), squares + 1, easel.px_per_m)
        self._mask = pygame.transform.smoothscale(dapples, (squares * DAPPLE_PX,) * 2)

    def polygon(self, corners: Pixels) -> None:
        """Cast a shadow, given in the easel's pixels."""
        pygame.draw.polygon(self._mask, colours.SHADOW, [self._place(*each) for each in corners])

    def disc(self, centre: Sequence[float], radius_m: float) -> None:
        radius_px = max(radius_m * self._easel.px_per_m, 1)
        pygame.draw.circle(self._mask, colours.SHADOW, self._place(*centre), radius_px)

    def fall(self) -> None:
        """Darken all that has been painted so far."""
        x, y = (inset // BLUR_PX * BLUR_PX for inset in self._inset)
        squares = self._easel.size_px // BLUR_PX + 2
        part = self._mask.subsurface(x, y, squares * BLUR_PX, squares * BLUR_PX)
        coarse = pygame.transform.smoothscale(part, (squares, squares))
        soft = pygame.transform.smoothscale(coarse, ((squares - 1) * BLUR_PX * OVERSAMPLE,) * 2)
        at = ((x - self._inset[0]) * OVERSAMPLE, (y - self._inset[1]) * OVERSAMPLE)
        self._easel.canvas.blit(soft, at, special_flags=pygame.BLEND_RGB_MULT)

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return x // OVERSAMPLE + self._inset[0], y // OVERSAMPLE + self._inset[1]


def _dapples(corner_px: complex, samples: int, px_per_m: float) -> pygame.Surface:
    steps = np.arange(samples) * DAPPLE_PX
    points = (corner_px + steps[:, None] + 1j * steps) / px_per_m
    waves = DAPPLE_WAVES * min(px_per_m / 2, 1)  # Longer from afar, where samples lie far apart.
    depth = 0.5 + np.sin((points[..., None] * waves.conj()).real).mean(axis=-1) / 2
    dapples = pygame.Surface((samples, samples), 0, 32)
    pygame.surfarray.blit_array(dapples, (255 - depth[..., None] * DAPPLE_DEPTH).astype(np.uint8))
    return dapples
