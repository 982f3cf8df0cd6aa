"""Patterns that repeat without a join, drawn afresh at each scale."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from rules.arrays import Points
from sprites.lettering import Lettering
from sprites.track import colours
from sprites.track.colours import Colour, toned

TILE_M = 16.0
LABELS_KEPT = 16
MOWN_TONE = 0.925
PLAIN_BELOW_PX_PER_M = 3.0
"""Flecks are left out of a tile that is too small to show them."""


class Flecks(NamedTuple):
    """Small shapes strewn over a tile, turned by up to `spread` either side of `angle`."""

    number: int
    length_m: float
    width_m: float
    colour: Colour
    angle: float = 0.0
    spread: float = np.pi
    corners: int = 6


class Stripes(NamedTuple):
    """So many stripes across a tile and down it, each made of these tones of its colour."""

    across: int
    down: int
    tones: tuple[float, ...]
    sway: float = 0.0
    """How far they wind, in stripes."""


@dataclass(frozen=True, eq=False)
class Pattern:
    base: Colour
    flecks: tuple[Flecks, ...]
    seed: int = 0
    """It decides where the flecks fall."""
    slab_m: tuple[float, float] | None = None
    stripes: Stripes | None = None


class Fill(NamedTuple):
    pattern: Pattern
    tone: float = 1.0


def blades(grass: Colour, thickness: float = 1.0) -> tuple[Flecks, ...]:
    return (
        Flecks(round(130 * thickness), 0.6, 0.15, toned(grass, 0.88), 1.3, 0.5, 4),
        Flecks(round(90 * thickness), 0.5, 0.15, toned(grass, 1.1), 1.3, 0.5, 4),
    )


def leaves(number: int) -> tuple[Flecks, ...]:
    """So many fallen leaves of each colour."""
    trees = (colours.RED_MAPLE, colours.BEECH, colours.ASPEN)
    return tuple(Flecks(number, 0.7, 0.42, leaf, corners=4) for leaf in trees)


GRASS_BLADES = blades(colours.GRASS)
ASPHALT = Pattern(
    colours.ASPHALT,
    (
        Flecks(300, 0.24, 0.17, toned(colours.ASPHALT, 1.15), corners=3),
        Flecks(260, 0.28, 0.2, toned(colours.ASPHALT, 0.87), corners=3),
    ),
    seed=1,
)
PAVING = Pattern(
    colours.PAVING, (Flecks(120, 0.2, 0.1, toned(colours.PAVING, 0.95)),), seed=3, slab_m=(4.0, 4.0)
)
LAWN = Pattern(colours.GRASS, tuple(each._replace(number=70) for each in GRASS_BLADES), seed=5)
MOWN = Fill(LAWN, 1.1)
DESERT = Pattern(
    colours.SAND,
    (
        Flecks(30, 2.8, 0.2, toned(colours.SAND, 0.955), -0.5, 0.15, 8),
        Flecks(170, 0.2, 0.15, toned(colours.SAND, 0.88), corners=5),
        Flecks(120, 0.2, 0.15, toned(colours.SAND, 1.08), corners=5),
    ),
    seed=7,
)
ROCK_TOPS = {
    rock: Pattern(
        top,
        (
            Flecks(16, 4.0, 1.6, toned(top, 0.96), -0.4, 0.4, 9),
            Flecks(14, 3.0, 1.1, toned(top, 1.035), -0.4, 0.4, 7),
            Flecks(70, 0.5, 0.22, toned(top, 0.86), corners=4),
            Flecks(14, 0.55, 0.4, toned(cliff, 1.1), corners=5),
        ),
        seed,
    )
    for seed, (rock, (cliff, top)) in enumerate(colours.ROCKS.items(), 15)
}


class Textures:
    """The tiles, stamps and lettering of one scale, each made when it is first needed."""

    def __init__(self, px_per_m: float) -> None:
        self._px_per_m = px_per_m
        self._lettering = Lettering()
        self.tile, self.label = cache(self._tile), lru_cache(LABELS_KEPT)(self._label)
        self.stamp: Callable[..., pygame.Surface] = cache(operator.call)
        """Calls a function with some arguments, only once for each."""

    def _tile(self, fill: Fill) -> pygame.Surface:
        return self._drawn(fill.pattern) if fill.tone == 1 else self._toned(fill)

    def _label(self, words: str, colour: Colour, height_m: float, degrees: float) -> pygame.Surface:
        letters = self._lettering.render(words, height_m * self._px_per_m, None, bold=True)
        letters.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
        return pygame.transform.rotozoom(letters, degrees, 1)

    def _toned(self, fill: Fill) -> pygame.Surface:
        tile = self.tile(Fill(fill.pattern)).copy()
        layer = pygame.Surface(tile.size, 0, 32)
        if fill.tone < 1:
            layer.fill(toned((255, 255, 255), fill.tone))
        else:
            layer.fill(toned(fill.pattern.base, fill.tone - 1))
        blend = pygame.BLEND_RGB_MULT if fill.tone < 1 else pygame.BLEND_RGB_ADD
        tile.blit(layer, special_flags=blend)
        return tile

    def _drawn(self, pattern: Pattern) -> pygame.Surface:
        side = max(round(TILE_M * self._px_per_m), 16)
        tile = pygame.Surface((side, side), 0, 32)
        tile.fill(pattern.base)
        if pattern is LAWN:
            _mow(tile, toned(pattern.base, MOWN_TONE))
        if self._px_per_m >= PLAIN_BELOW_PX_PER_M:
            if pattern.stripes:
                _stripe(tile, pattern.base, pattern.stripes)
            chance = np.random.default_rng(pattern.seed)
            for flecks in pattern.flecks:
                _strew(tile, flecks, chance)
            if pattern.slab_m:
                _joint(
                    tile, pattern.slab_m, toned(pattern.base, 0.9 if pattern.slab_m[1] > 1 else 0.6)
                )
        return tile


def _mow(tile: pygame.Surface, colour: Colour) -> None:
    side = tile.width
    for left in (-side, 0):
        right = left + side // 2
        stripe = [(left, side), (right, side), (right + side, 0), (left + side, 0)]
        pygame.draw.polygon(tile, colour, stripe)


def _stripe(tile: pygame.Surface, base: Colour, stripes: Stripes) -> None:
    y = np.arange(tile.width, dtype=np.float32) / tile.width
    x = y[:, None]
    phase = stripes.across * x + stripes.down * y
    if stripes.sway:
        phase += (
            stripes.sway
            * (np.sin(2 * np.pi * x) * np.cos(2 * np.pi * y) + np.sin(4 * np.pi * x) / 2)
            / 2
        )
    inks = np.array([tile.map_rgb(toned(base, tone)) for tone in stripes.tones], np.uint32)
    bands = np.floor(phase * len(inks)).astype(np.intp)
    pygame.surfarray.blit_array(tile, inks.take(bands, mode="wrap"))


def _strew(tile: pygame.Surface, flecks: Flecks, chance: np.random.Generator) -> None:
    x, y, turn, size = chance.random((4, flecks.number, 1))
    ring = np.exp(2j * np.pi * np.arange(flecks.corners) / flecks.corners)
    oval = (ring.real * flecks.length_m + 1j * ring.imag * flecks.width_m) / 2 / TILE_M
    turned = np.exp(1j * (flecks.angle + (2 * turn - 1) * flecks.spread))
    shapes: Points = x + 1j * y + oval * turned * (0.6 + 0.6 * size)
    for axis in (1, 1j):
        along = (shapes / axis).real
        before, beyond = along.min(axis=1) < 0, along.max(axis=1) > 1
        shapes = np.concatenate((shapes, shapes[before] + axis, shapes[beyond] - axis))
    corners = np.floor(np.stack((shapes.real, shapes.imag), axis=-1) * tile.width)
    for shape in corners.tolist():
        pygame.draw.polygon(tile, flecks.colour, shape)


def _joint(tile: pygame.Surface, slab_m: tuple[float, float], colour: Colour) -> None:
    width, height = (tile.width * metres / TILE_M for metres in slab_m)
    gap = max(round(tile.width * 0.1 / TILE_M), 1)
    for row in range(round(TILE_M / slab_m[1])):
        tile.fill(colour, (0, row * height, tile.width, gap))
        for column in range(round(TILE_M / slab_m[0])):
            tile.fill(colour, ((column + row % 2 / 2) * width, row * height, gap, height + 1))
