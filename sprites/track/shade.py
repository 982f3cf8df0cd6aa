"""The light that falls on a chunk's ground: broad, gentle dapples, and soft shadows."""

import numpy as np
import pygame

from maps.scenery.scatter import waves
from sprites.track import colours
from sprites.track.chunk_canvas import MARGIN_PX, OVERSAMPLE, ChunkCanvas, Pixels
from sprites.track.colours import Colour

BLUR_PX = 2
"""Shadows are averaged over squares of this side and then stretched, which softens them."""
DAPPLE_PX = 32
DAPPLE_DEPTH = np.array([24.0, 21.0, 21.0])
"""How much red, green and blue the darkest stretch of open ground loses, out of 255."""
DAPPLE_WAVES = np.array([0.031 + 0.017j, -0.023 + 0.047j, 0.083 - 0.049j, 0.061 + 0.127j])
"""The dapples' wave numbers, in radians a metre."""


class Shade:
    def __init__(self, canvas: ChunkCanvas) -> None:
        self._canvas = canvas
        left, top = (
            (edge - MARGIN_PX) // DAPPLE_PX * DAPPLE_PX for edge in (canvas.left_px, canvas.top_px)
        )
        self._inset = (canvas.left_px - left, canvas.top_px - top)
        squares = (canvas.size_px + 3 * MARGIN_PX) // DAPPLE_PX + 2
        dapples = _dapples(complex(left, top), squares + 1, canvas.px_per_m)
        self._mask = pygame.transform.smoothscale(dapples, (squares * DAPPLE_PX,) * 2)

    def polygon(self, corners: Pixels, colour: Colour = colours.SHADOW) -> None:
        """Cast a shadow, given in the canvas's pixels."""
        left, top = self._inset
        corners = [(x // OVERSAMPLE + left, y // OVERSAMPLE + top) for x, y in corners]
        pygame.draw.polygon(self._mask, colour, corners)

    def disc(self, centre: complex, radius_m: float) -> None:
        (x, y), (left, top) = self._canvas.pixel(centre), self._inset
        middle = (x // OVERSAMPLE + left, y // OVERSAMPLE + top)
        radius_px = max(radius_m * self._canvas.px_per_m, 1)
        pygame.draw.circle(self._mask, colours.SHADOW, middle, radius_px)

    def fall(self) -> None:
        """Darken all that has been painted so far."""
        x, y = (inset // BLUR_PX * BLUR_PX for inset in self._inset)
        squares = self._canvas.size_px // BLUR_PX + 3
        light = self._mask.subsurface(x, y, squares * BLUR_PX, squares * BLUR_PX)
        coarse = pygame.transform.smoothscale(light, (squares, squares))
        light = pygame.transform.smoothscale(coarse, ((squares - 1) * BLUR_PX,) * 2)
        light = pygame.transform.scale_by(light, OVERSAMPLE)
        at = ((x - self._inset[0]) * OVERSAMPLE, (y - self._inset[1]) * OVERSAMPLE)
        self._canvas.image.blit(light, at, special_flags=pygame.BLEND_RGB_MULT)


def _dapples(corner_px: complex, samples: int, px_per_m: float) -> pygame.Surface:
    steps = np.arange(samples) * DAPPLE_PX
    points = np.asarray(corner_px + steps[:, None] + 1j * steps, complex) / px_per_m
    numbers = DAPPLE_WAVES * min(px_per_m / 2, 1)  # Longer from afar, where samples lie far apart.
    depth = 0.5 + waves(points, numbers) / 2
    dapples = pygame.Surface((samples, samples), 0, 32)
    pygame.surfarray.blit_array(dapples, (255 - depth[..., None] * DAPPLE_DEPTH).astype(np.uint8))
    return dapples
