"""The light on one chunk. It is painted in, so a lit track is as quick to draw as one by day."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
import pygame

from maps.scenery.scatter import Box
from rules.arrays import Floats, Points

CELL_PX = 4
"""Light is worked out this far apart, and blended between."""
MOST_GAIN = 2.0
LIGHT_REACH_M = 22.0
"""No prop or tree lights or shades the ground further off than this."""
SOAKED = 2.0
"""From this wetness up, the light is that of a wet track."""

Stamp = tuple[pygame.Surface, tuple[int, int]]
"""A picture, and where its top left corner goes in the chunk."""


class Square(NamedTuple):
    """A chunk's place. Those that are whole cells apart share their edges' samples, and so join."""

    left_m: float
    top_m: float
    size_px: int
    px_per_m: float

    @property
    def samples(self) -> int:
        """How many there are along a side."""
        return math.ceil(self.size_px / CELL_PX) + 1

    def box(self, margin_m: float) -> Box:
        side_m = self.samples * CELL_PX / self.px_per_m
        left, top = self.left_m - margin_m, self.top_m - margin_m
        return left, top, left + side_m + 2 * margin_m, top + side_m + 2 * margin_m

    def pixels(self, points: Points) -> list[Any]:
        """Each point as x and y, rounded on the whole map's grid so that neighbours agree."""
        corner = np.rint(np.array([self.left_m, self.top_m]) * self.px_per_m)
        pairs = np.stack((points.real, points.imag), axis=-1) * self.px_per_m
        pixels: list[Any] = (np.floor(pairs) - corner).astype(int).tolist()
        return pixels


@dataclass(frozen=True, eq=False)
class LightMap:
    """Each array holds red, green and blue by column and row, or one colour for all."""

    samples: int
    dry: Floats
    wet: Floats
    """What the ground's colours by day are multiplied by."""
    haze: Floats
    """Light in the air, which is added."""
    stamps: Sequence[Stamp] = ()
    """What shines by itself, and stands over the ground."""

    def shine_on(self, picture: pygame.Surface, wetness: float) -> None:
        """A bridge's picture, which has clear parts, gets no stamps."""
        gain = self.dry + (self.wet - self.dry) * min(wetness / SOAKED, 1)
        # A blit can only darken, so the picture gets half of the gain and is then doubled.
        picture.blit(self._spread(gain * (255 / MOST_GAIN)), special_flags=pygame.BLEND_RGB_MULT)
        picture.blit(picture.copy(), special_flags=pygame.BLEND_RGB_ADD)
        if self.haze.any():
            picture.blit(self._spread(self.haze), special_flags=pygame.BLEND_RGB_ADD)
        if not picture.get_flags() & pygame.SRCALPHA:
            picture.fblits(self.stamps)

    def _spread(self, colours: Floats) -> pygame.Surface:
        coarse = pygame.Surface((self.samples, self.samples), 0, 32)
        pygame.surfarray.pixels3d(coarse)[:] = np.minimum(colours, 255)
        return pygame.transform.smoothscale(coarse, ((self.samples - 1) * CELL_PX,) * 2)


class Lighting(Protocol):
    def over(self, square: Square) -> LightMap: ...
