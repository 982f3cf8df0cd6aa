"""Patterns that repeat without a join, one for each surface, drawn afresh at each scale."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from rules.arrays import Points
from rules.terrain import Surface
from sprites.lettering import Lettering
from sprites.track import colours
from sprites.track.colours import Colour, toned

TILE_M = 16.0
LABELS_KEPT = 16
MOWN_TONE = 0.925
PLAIN_BELOW_PX_PER_M = 3.0
"""Flecks are left out of a tile that is too small to show them."""


class Pattern(Enum):
    ASPHALT = auto()
    TARMAC = auto()
    PAVING = auto()
    GRASS = auto()
    LAWN = auto()
    GRAVEL = auto()
    SAND = auto()
    MUD = auto()
    SNOW = auto()
    ICE = auto()
    WATER = auto()
    OIL = auto()
    DEBRIS = auto()
    WALL = auto()
    SANDSTONE = auto()
    GRANITE = auto()
    SNOWCAP = auto()
    PEAT = auto()

    @staticmethod
    def of(surface: Surface) -> "Pattern":
        return Pattern.TARMAC if surface is Surface.PAVEMENT else Pattern[surface.name]


@dataclass(frozen=True)
class Fill:
    pattern: Pattern
    tone: float = 1.0


class Flecks(NamedTuple):
    """Small shapes strewn over a tile, turned by up to `spread` either side of `angle`."""

    number: int
    length_m: float
    width_m: float
    colour: Colour
    angle: float = 0.0
    spread: float = np.pi
    corners: int = 6


class Weave(NamedTuple):
    base: Colour
    flecks: tuple[Flecks, ...]
    slab_m: tuple[float, float] | None = None


_TUFTS = (
    Flecks(130, 0.6, 0.15, toned(colours.GRASS, 0.88), 1.3, 0.5, 4),
    Flecks(90, 0.5, 0.15, toned(colours.GRASS, 1.1), 1.3, 0.5, 4),
)
WEAVES = {
    Pattern.ASPHALT: Weave(
        colours.ASPHALT,
        (
            Flecks(300, 0.24, 0.17, toned(colours.ASPHALT, 1.15), corners=3),
            Flecks(260, 0.28, 0.2, toned(colours.ASPHALT, 0.87), corners=3),
        ),
    ),
    Pattern.TARMAC: Weave(colours.TARMAC, (Flecks(200, 0.2, 0.12, toned(colours.TARMAC, 0.9)),)),
    Pattern.PAVING: Weave(
        colours.PAVING, (Flecks(120, 0.2, 0.1, toned(colours.PAVING, 0.95)),), (4.0, 4.0)
    ),
    Pattern.GRASS: Weave(colours.GRASS, _TUFTS),
    Pattern.LAWN: Weave(colours.GRASS, tuple(each._replace(number=70) for each in _TUFTS)),
    Pattern.GRAVEL: Weave(
        colours.GRAVEL,
        (
            Flecks(330, 0.22, 0.17, toned(colours.GRAVEL, 0.88), corners=5),
            Flecks(200, 0.22, 0.17, toned(colours.GRAVEL, 1.09), corners=5),
            Flecks(40, 0.3, 0.24, toned(colours.GRAVEL, 0.78)),
        ),
    ),
    Pattern.SAND: Weave(
        colours.SAND,
        (
            Flecks(30, 2.8, 0.2, toned(colours.SAND, 0.955), -0.5, 0.15, 8),
            Flecks(170, 0.2, 0.15, toned(colours.SAND, 0.88), corners=5),
            Flecks(120, 0.2, 0.15, toned(colours.SAND, 1.08), corners=5),
        ),
    ),
    Pattern.MUD: Weave(
        colours.MUD,
        (
            Flecks(26, 3.0, 1.2, toned(colours.MUD, 0.86), 0.6, 0.3, 12),
            Flecks(44, 3.2, 0.22, toned(colours.MUD, 1.18), 0.6, 0.15),
            Flecks(90, 0.35, 0.3, toned(colours.MUD, 0.72)),
        ),
    ),
    Pattern.SNOW: Weave(
        colours.SNOW,
        (
            Flecks(34, 2.6, 0.3, (223, 231, 243), -0.4, 0.12, 10),
            Flecks(110, 0.2, 0.2, (255, 255, 255), corners=4),
            Flecks(70, 0.14, 0.14, (208, 219, 236), corners=4),
        ),
    ),
    Pattern.ICE: Weave(
        colours.ICE,
        (
            Flecks(9, 7.0, 1.4, toned(colours.ICE, 1.06), -0.8, 0.0, 4),
            Flecks(34, 4.5, 0.07, colours.SNOW, corners=4),
        ),
    ),
    Pattern.WATER: Weave(
        colours.WATER,
        (
            Flecks(22, 3.0, 0.4, toned(colours.WATER, 0.92), 0.0, 0.0, 8),
            Flecks(26, 1.7, 0.16, (140, 196, 226), 0.0, 0.0, 4),
        ),
    ),
    Pattern.OIL: Weave(
        colours.OIL,
        (
            Flecks(26, 3.0, 1.1, (48, 38, 68), -0.5, 0.6, 14),
            Flecks(26, 2.4, 0.7, (32, 60, 72), -0.5, 0.6, 14),
            Flecks(40, 2.2, 1.3, colours.OIL, corners=14),
        ),
    ),
    Pattern.DEBRIS: Weave(
        colours.RUBBLE,
        (
            Flecks(130, 1.0, 0.55, colours.TYRE, corners=3),
            Flecks(100, 0.9, 0.4, colours.STEEL, corners=3),
            Flecks(36, 0.7, 0.4, colours.ORANGE, corners=3),
        ),
    ),
    Pattern.WALL: Weave(
        colours.STONE, (Flecks(160, 0.8, 0.4, toned(colours.STONE, 1.1), 0, 0),), (2.0, 1.0)
    ),
    **{
        Pattern[rock.name]: Weave(
            top,
            (
                Flecks(16, 4.0, 1.6, toned(top, 0.96), -0.4, 0.4, 9),
                Flecks(14, 3.0, 1.1, toned(top, 1.035), -0.4, 0.4, 7),
                Flecks(70, 0.5, 0.22, toned(top, 0.86), corners=4),
                Flecks(14, 0.55, 0.4, toned(cliff, 1.1), corners=5),
            ),
        )
        for rock, (cliff, top) in colours.ROCKS.items()
    },
}


class Textures:
    """The tiles and lettering of one scale, each made when it is first needed."""

    def __init__(self, px_per_m: float) -> None:
        self._px_per_m = px_per_m
        self._tiles: dict[Fill, pygame.Surface] = {}
        self._lettering = Lettering()
        self.label = lru_cache(LABELS_KEPT)(self._label)

    def tile(self, fill: Fill) -> pygame.Surface:
        if fill not in self._tiles:
            self._tiles[fill] = self._woven(fill.pattern) if fill.tone == 1 else self._toned(fill)
        return self._tiles[fill]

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
            layer.fill(toned(WEAVES[fill.pattern].base, fill.tone - 1))
        blend = pygame.BLEND_RGB_MULT if fill.tone < 1 else pygame.BLEND_RGB_ADD
        tile.blit(layer, special_flags=blend)
        return tile

    def _woven(self, pattern: Pattern) -> pygame.Surface:
        weave = WEAVES[pattern]
        side = max(round(TILE_M * self._px_per_m), 16)
        tile = pygame.Surface((side, side), 0, 32)
        tile.fill(weave.base)
        if pattern is Pattern.LAWN:
            _mow(tile, toned(weave.base, MOWN_TONE))
        if self._px_per_m >= PLAIN_BELOW_PX_PER_M:
            chance = np.random.default_rng(pattern.value)
            for flecks in weave.flecks:
                _strew(tile, flecks, chance)
            if weave.slab_m:
                _joint(tile, weave.slab_m, toned(weave.base, 0.9 if weave.slab_m[1] > 1 else 0.6))
        return tile


def _mow(tile: pygame.Surface, colour: Colour) -> None:
    side = tile.width
    for left in (-side, 0):
        right = left + side // 2
        stripe = [(left, side), (right, side), (right + side, 0), (left + side, 0)]
        pygame.draw.polygon(tile, colour, stripe)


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
