"""Soaks painted ground: the land goes grey, the road dark, and puddles mirror the sky.

The water is painted into each chunk, so a wet track is as quick to draw as a dry one.
"""

from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from sprites.lighting.light_map import LightMap
from sprites.track.colours import ASPHALT

LEVELS_PER_WETNESS = 16
"""The steps are too fine to see, so chunks may take them at different times."""
UNLIT = -1
"""The level of a square that has yet to be lit, so that any soaking does that."""
PUDDLES_REPEAT_M = 102.4
PUDDLE_CELLS = 512
PUDDLE_M = 8.0
WETNESSES = (0, 1, 2, 3)
GLOOM = (0.0, 0.25, 0.40, 0.54)
DARKENING = (0.0, 0.42, 0.56, 0.66)
"""How much of the land's colour and of the road's gives way at each of those levels."""
WATER_LINE = (1.1, 0.62, 0.55, 0.5)
"""Hollows deeper than this are puddles."""
SHORE = 0.2
CLOUD = np.array((24, 34, 56))
SOAKED = np.array((16, 22, 36))
SKY = np.array((118, 138, 166))
ROAD_TONES = (0.68, 1.3)
"""The tones of `ASPHALT`, from rubbered in to the pit lane."""
DEPTH_PER_TONE = 0.9
"""The worn line is darker than the rest of the road, and holds less water."""

Depths = NDArray[np.uint8]


class WetPainter:
    """A square of the map, as wet as it was last asked to be, and then lit if it is not day."""

    def __init__(
        self,
        dry: pygame.Surface,
        corner_px: tuple[int, int],
        px_per_m: float,
        light: LightMap | None = None,
    ) -> None:
        self.surface, self._light = dry, light
        self.level = UNLIT if light else 0
        self._dry, self._corner_px, self._px_per_m = dry, corner_px, px_per_m
        self._depths: Depths | None = None

    def soak(self, level: int) -> None:
        if level == self.level:
            return
        self.surface, self.level = self._dry.copy() if level or self._light else self._dry, level
        if level:
            self._wet(level)
        if self._light:
            self._light.shine_on(self.surface, level / LEVELS_PER_WETNESS)

    def _wet(self, level: int) -> None:
        if self._depths is None:
            self._depths = _depths(self._dry, self._corner_px, self._px_per_m)
        water = _washes(level).take(self._depths)
        self.surface.blit(pygame.image.frombuffer(water.data, self._dry.size, "BGRA"))
        if self._dry.get_flags() & pygame.SRCALPHA:
            pygame.surfarray.pixels_alpha(self.surface)[:] = pygame.surfarray.array_alpha(self._dry)


def level_of(wetness: float) -> int:
    return round(wetness * LEVELS_PER_WETNESS)


def _depths(dry: pygame.Surface, corner_px: tuple[int, int], px_per_m: float) -> Depths:
    """The water's depth by row and column: 0 off the asphalt, and from 1 to 255 on it."""
    pixels = np.frombuffer(pygame.image.tobytes(dry, "RGBX"), np.uint8)
    red, green, blue = (pixels[channel::4].astype(np.int16) for channel in range(3))
    darkest, lightest = (round(tone * ASPHALT[1]) for tone in ROAD_TONES)
    road = (abs(green - red - 5) <= 5) & (abs(blue - green - 11) <= 9)
    road &= (green >= darkest) & (green <= lightest)
    side_px = round(PUDDLES_REPEAT_M * px_per_m)
    hollows = _hollows(side_px, max(dry.size))
    left, top = (corner % side_px for corner in corner_px)
    hollow = hollows[top : top + dry.height, left : left + dry.width].ravel()
    worn = np.minimum(green - ASPHALT[1], 0) * round(DEPTH_PER_TONE * 255 / ASPHALT[1])
    return np.asarray((hollow + worn).clip(1, 255) * road, np.uint8)


@lru_cache(maxsize=4)
def _hollows(side_px: int, overlap_px: int) -> Depths:
    """The lie of the road, which repeats without a seam, and a little of its next repeat."""
    picture = pygame.transform.smoothscale(_lie(), (side_px, side_px))
    return np.ascontiguousarray(
        np.pad(pygame.surfarray.array_red(picture), (0, overlap_px), "wrap")
    )


@cache
def _lie() -> pygame.Surface:
    waves = np.fft.fftfreq(PUDDLE_CELLS, PUDDLES_REPEAT_M / PUDDLE_CELLS) * PUDDLE_M
    size = np.hypot(waves[:, None], waves[: PUDDLE_CELLS // 2 + 1])
    angles = np.random.default_rng(0).uniform(0, 2 * np.pi, size.shape)
    heights = np.fft.irfft2(size / (1 + size**2) ** 2.3 * np.exp(1j * angles))
    grey = (128 + 36 * heights / heights.std()).clip(0, 255).astype(np.uint8)
    return pygame.surfarray.make_surface(np.dstack((grey, grey, grey)))


@lru_cache(maxsize=8)
def _washes(level: int) -> NDArray[np.uint32]:
    """What is laid over a pixel of each depth, as blue, green, red and alpha."""
    gloom, darkening, line = (
        np.interp(level / LEVELS_PER_WETNESS, WETNESSES, row)
        for row in (GLOOM, DARKENING, WATER_LINE)
    )
    depth = np.linspace(0, 1, 256)
    puddle = ((depth - line) / SHORE).clip(0, 1)
    sheen = 0.34 * depth + 0.33 * puddle * puddle * (3 - 2 * puddle)
    washes = np.empty((256, 4), np.uint8)
    washes[:, 2::-1] = SOAKED + (SKY - SOAKED) * sheen[:, None]
    washes[:, 3] = 255 * darkening
    washes[0] = *CLOUD[::-1], 255 * gloom
    return washes.view(np.uint32).ravel()
