"""Pictures of clouds, and of handfuls of grit.

Each is made in its colour, size and opacity, as software draws that three times as quickly as a
picture that it must tint.
"""

from functools import lru_cache

import numpy as np
import pygame

from sprites.effects.styles import Form, Spray
from sprites.palette import SHADOW_DIRECTION, Colour

SHAPES = 4
"""Each form has so many shapes."""
LOBES = 6
BITS: dict[Form, tuple[int, float]] = {"grit": (7, 0.13), "clods": (3, 0.27)}
"""How many are in a handful, and the radius of the largest as a share of the handful's."""


def puff(spray: Spray, shape: int, size_px: int, opacity: float) -> pygame.Surface:
    picture = _white(spray.form, spray.shade, shape, size_px).copy()
    picture.fill((*spray.colour, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=1024)
def _white(form: Form, shade: Colour, shape: int, size_px: int) -> pygame.Surface:
    """Balls, each lit from the upper left: soft ones that merge, or hard ones that lie apart."""
    chance, across = np.random.default_rng(shape), (np.arange(size_px) + 0.5) / size_px * 2 - 1
    if form == "cloud":
        count, edge = LOBES, 0.55
        radii = chance.uniform(0.5, 0.76, count)
        out = 1 - radii
    else:
        (count, largest), edge = BITS[form], 2 / size_px
        radii = np.maximum(largest * chance.uniform(0.55, 1, count), 0.55 * edge) + edge / 2
        out = (1 - radii) * np.sqrt(chance.uniform(0.1, 1, count))
    centres = out * np.exp(2j * np.pi * (np.arange(count) + chance.random(count)) / count)
    plane = (across[:, None] + 1j * across).astype(np.complex64)
    cover, shaded = np.zeros((2, size_px, size_px), np.float32)
    for centre, radius in zip(centres.tolist(), radii.tolist(), strict=True):
        offsets = plane - centre
        ball = ((radius - abs(offsets)) / edge).clip(0, 1)
        ball *= ball * (3 - 2 * ball)
        away = ((offsets * (1 / SHADOW_DIRECTION / radius)).real + 0.3).clip(0, 1)
        shaded += away * ball - shaded * ball
        cover += (1 - cover) * ball
    shaded /= np.maximum(cover, 1e-3)
    picture = pygame.Surface((size_px, size_px), pygame.SRCALPHA)
    pygame.surfarray.pixels3d(picture)[:] = 255 + (np.array(shade) - 255) * shaded[..., None]
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * cover
    return picture
