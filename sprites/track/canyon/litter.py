"""Tufts, flowers, stones, puddles and cracks. Each is drawn once for a scale and then stamped."""

import cmath
import math
import random
from typing import NamedTuple

import pygame

from maps.scenery.wilderness import Litter
from rules.terrain import Surface
from sprites.track import colours
from sprites.track.chunk_canvas import ChunkCanvas
from sprites.track.colours import Colour, toned

REACH_M = 2.4
SMALLEST_PX_PER_M = 2.0


class Clump(NamedTuple):
    """So many ovals near one another, each over a shadow or a rim of the colour `under`."""

    colour: Colour
    under: Colour
    number: int
    length_m: float
    width_m: float
    level: bool = False
    """They all lie the same way."""


_TUFTS = Clump(toned(colours.GRASS, 1.14), toned(colours.GRASS, 0.76), 11, 0.9, 0.24)
_CLOVER = Clump(toned(colours.GRASS, 0.91), toned(colours.GRASS, 0.88), 7, 1.5, 1.1)
_STONES = Clump(toned(colours.GRAVEL, 0.92), toned(colours.GRAVEL, 0.68), 4, 0.7, 0.5)
CLUMPS = {
    Surface.GRASS: (
        _TUFTS,
        _TUFTS._replace(number=7),
        _CLOVER,
        Clump(colours.WHITE, toned(colours.GRASS, 0.8), 7, 0.3, 0.3),
        Clump(colours.YELLOW, toned(colours.GRASS, 0.8), 8, 0.3, 0.3),
    ),
    Surface.GRAVEL: (
        _STONES,
        _STONES._replace(colour=colours.ROCK, number=3),
        Clump(toned(colours.GRAVEL, 1.06), toned(colours.GRAVEL, 0.9), 3, 2.8, 0.3, level=True),
    ),
    Surface.MUD: (
        Clump((128, 110, 90), toned(colours.MUD, 0.72), 4, 3.0, 1.9, level=True),
        Clump(toned(colours.MUD, 1.2), toned(colours.MUD, 0.7), 6, 0.6, 0.5),
        Clump(toned(colours.GRASS, 0.85), toned(colours.MUD, 0.7), 9, 0.9, 0.2),
    ),
    Surface.SNOW: (
        Clump((252, 253, 255), (204, 216, 236), 2, 3.0, 0.7, level=True),
        Clump((252, 253, 255), (196, 208, 230), 5, 0.6, 0.5),
    ),
    Surface.ICE: (Clump(colours.SNOW, toned(colours.ICE, 0.86), 4, 2.8, 0.1),),
    Surface.WATER: (Clump((206, 232, 244), toned(colours.WATER, 0.9), 2, 1.8, 0.18, level=True),),
    Surface.PAVEMENT: (
        Clump(toned(colours.TARMAC, 0.8), toned(colours.TARMAC, 1.08), 2, 2.6, 0.1),
        Clump(toned(colours.TARMAC, 0.95), toned(colours.TARMAC, 0.95), 3, 1.8, 1.2),
    ),
}
LOOKS = 12
"""Different stamps for each surface."""


class LitterStamps:
    """The litter of one scale."""

    def __init__(self) -> None:
        self._stamps: dict[tuple[int, int], pygame.Surface] = {}

    def strew(self, litter: Litter, easel: ChunkCanvas) -> None:
        looks = (litter.luck * LOOKS).astype(int).tolist()
        for surface, look, (x, y) in zip(
            litter.surfaces.tolist(), looks, easel.pixels(litter.centres), strict=True
        ):
            if clumps := CLUMPS.get(surface):
                if (surface, look) not in self._stamps:
                    self._stamps[surface, look] = _stamp(clumps[look % len(clumps)], look, easel)
                stamp = self._stamps[surface, look]
                easel.canvas.blit(stamp, (x - stamp.width // 2, y - stamp.width // 2))


def _stamp(clump: Clump, look: int, easel: ChunkCanvas) -> pygame.Surface:
    chance = random.Random(look)
    side = 2 * math.ceil(REACH_M * easel.scale)
    stamp = pygame.Surface((side, side), 0, 32)
    stamp.set_colorkey((0, 0, 0))
    ring = [cmath.rect(0.5, math.tau * corner / 10) for corner in range(10)]
    oval = [complex(each.real * clump.length_m, each.imag * clump.width_m) for each in ring]
    room_m = REACH_M - clump.length_m / 2 - 0.3
    places = [
        (
            cmath.rect(room_m * chance.uniform(0.2, 1), chance.uniform(0, math.tau)),
            cmath.rect(chance.uniform(0.6, 1), -0.2 if clump.level else chance.uniform(0, math.pi)),
        )
        for _ in range(clump.number)
    ]
    for colour, shift in ((clump.under, 0.16 + 0.18j), (clump.colour, 0j)):
        for centre, turn in places:
            points = [(centre + shift + turn * each) * easel.scale for each in oval]
            pygame.draw.polygon(
                stamp, colour, [(side / 2 + p.real, side / 2 + p.imag) for p in points]
            )
    return stamp
