"""Tufts, flowers, stones, puddles and cracks. Each is drawn once for a scale and then stamped."""

import cmath
import math
import random

import pygame

from maps.scenery.wilderness import Litter
from sprites.surfaces.style import Clump
from sprites.surfaces.table import STYLES
from sprites.track.chunk_canvas import ChunkCanvas
from sprites.track.polygons import circle

REACH_M = 2.4
SMALLEST_PX_PER_M = 2.0
LOOKS = 12
"""Different stamps for each surface."""


def strew(litter: Litter, canvas: ChunkCanvas) -> None:
    looks, places = (litter.luck * LOOKS).astype(int).tolist(), canvas.pixels(litter.centres)
    for surface, look, (x, y) in zip(litter.surfaces.tolist(), looks, places, strict=True):
        if clumps := STYLES[surface].litter:
            stamp = canvas.textures.stamp(_stamp, clumps[look % len(clumps)], look, canvas.scale)
            canvas.image.blit(stamp, (x - stamp.width // 2, y - stamp.width // 2))


def _stamp(clump: Clump, look: int, px_per_m: float) -> pygame.Surface:
    chance = random.Random(look)
    side = 2 * math.ceil(REACH_M * px_per_m)
    stamp = pygame.Surface((side, side), 0, 32)
    stamp.set_colorkey((0, 0, 0))
    oval = [complex(each.real * clump.length_m, each.imag * clump.width_m) for each in circle(0.5)]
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
            points = [(centre + shift + turn * each) * px_per_m for each in oval]
            pygame.draw.polygon(
                stamp, colour, [(side / 2 + p.real, side / 2 + p.imag) for p in points]
            )
    return stamp
