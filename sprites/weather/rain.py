"""Falling rain, its splashes, and lightning. All follow from the race's clock alone."""

import cmath
import math
from dataclasses import dataclass

import numpy as np
import pygame

from rules.arrays import Floats, Points
from rules.weather import Rain
from sprites import vector
from sprites.camera import Lens, magnification
from sprites.canvas import Canvas
from sprites.palette import WHITE, Colour


@dataclass(frozen=True)
class RainStyle:
    """Counts and lengths are for 720p."""

    drops: int
    splashes: int
    streak_px: float
    slant: float
    """The angle from straight down the screen, in radians."""


FALLS = {
    Rain.LIGHT: RainStyle(110, 14, 17, 0.18),
    Rain.HEAVY: RainStyle(200, 18, 29, 0.3),
    Rain.STORM: RainStyle(250, 18, 44, 0.75),
}
MOST_DROPS = max(fall.drops for fall in FALLS.values())
DROP: Colour = (214, 228, 246)
DROP_OPACITIES = (60, 95, 140)
DROP_S, SPLASH_S = 0.3, 0.42
STREAKS_TRAVELLED = 6
SPLASH_PX = (4, 7, 10, 13)
GUST = 0.22
"""A gust is this share of the slant."""
PARALLAX = 0.45
"""Seen from above, rain falls towards the middle of the picture."""
SCATTER = complex(0.7548776662, 0.5698402910)
"""Steps of this never come back to the same place."""
FLASH: Colour = (226, 234, 255)
FLASH_OPACITY = 0.3


STRIKE_EVERY_S = 11.0
STRIKE_S = 0.22
GOLDEN = 0.618034


def strike_at(time_s: float, seed: int) -> float:
    """The time of the latest strike. There is one in the first half of each spell."""

    def strike_in(spell: int) -> float:
        return (spell + (spell * spell + seed % 1000) * GOLDEN % 1 / 2) * STRIKE_EVERY_S

    spell = math.floor(time_s / STRIKE_EVERY_S)
    return strike_in(spell if strike_in(spell) <= time_s else spell - 1)


def flash_at(time_s: float, seed: int) -> float:
    """The brightness, from 1 at a strike to 0 when its light has gone."""
    return max(1 - (time_s - strike_at(time_s, seed)) / STRIKE_S, 0)


class Rainfall:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        across, down, self._phases = np.random.default_rng(0).random((3, MOST_DROPS))
        self._places: Points = across + 1j * down
        self._centre = self._slid = 0j

    def follow(self, lens: Lens) -> None:
        """Call it before drawing. Each viewport needs a `Rainfall` of its own."""
        self._slid += (lens.centre - self._centre) * lens.gain
        self._centre = lens.centre

    def draw_splashes(self, lens: Lens, rain: Rain, time_s: float) -> None:
        count, scale = FALLS[rain].splashes, magnification(lens.size)
        turns, ages = np.divmod(time_s / SPLASH_S + self._phases[:count], 1)
        rings = [self._canvas.painted(_splash, round(size * scale)) for size in SPLASH_PX]
        pixels = self._scattered(lens, turns)
        for pixel, age in zip(pixels.tolist(), ages.tolist(), strict=True):
            self._canvas.sprite(rings[int(age * len(rings))], pixel, opacity=0.6 * (1 - age))

    def draw_drops(self, lens: Lens, rain: Rain, time_s: float) -> None:
        fall, scale = FALLS[rain], magnification(lens.size)
        turns, ages = np.divmod(
            time_s / DROP_S + self._phases[: round(fall.drops * min(scale, 1))], 1
        )
        lands = self._scattered(lens, turns)
        wind = cmath.rect(1, np.pi / 2 + fall.slant * (1 + GUST * np.sin(time_s * 0.9)))
        inward = (complex(*lens.size) / 2 - lands) / max(lens.size)
        streaks = (wind + PARALLAX * inward) * fall.streak_px * scale * (1.3 - 0.7 * ages)
        heads = lands + streaks * STREAKS_TRAVELLED * (0.5 * ages - 0.25)
        for depth, opacity in enumerate(DROP_OPACITIES):
            some = slice(depth, None, len(DROP_OPACITIES))
            self._canvas.lines(heads[some], (heads - streaks)[some], scale, (*DROP, opacity))

    def draw_lightning(self, time_s: float, seed: int) -> None:
        """One soft flash, never a flicker."""
        if (flash := flash_at(time_s, seed)) and self._canvas.flashes:
            self._canvas.fill(self._canvas.rect, (*FLASH, round(255 * FLASH_OPACITY * flash)))

    def _scattered(self, lens: Lens, turns: Floats) -> Points:
        """A new place for each turn, which stays with the ground as the camera moves."""
        width, height = lens.size
        places = self._places[: len(turns)] + SCATTER * turns * (1 + self._phases[: len(turns)])
        across, down = places.real * width - self._slid.real, places.imag * height - self._slid.imag
        return np.asarray(across % width + 1j * (down % height))


def _splash(size_px: int) -> pygame.Surface:
    ring = vector.ring(size_px / 2, WHITE, 1 + size_px / 40)
    return vector.render(ring, (size_px + 2, size_px + 2), 1)
