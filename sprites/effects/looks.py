"""What each surface does when it is driven on, and what a slide and a hit look like."""

from dataclasses import dataclass

from rules.terrain import Surface
from sprites.effects.pools import Spray, Track


@dataclass(frozen=True)
class Wake:
    track: Track
    sprays: tuple[Spray, ...] = ()


SPARK = Spray("streak", (255, 222, 120), 1, (0.2, 0.06), 0.55, 0.7, 34)
FLASH = Spray("puff", (255, 240, 190), 1, (2.0, 5.0), 0.16, 0.5, 0)
SMOKE = Spray("puff", (232, 234, 238), 0.34, (2.0, 5.6), 1.1, 0.25, 2.5)
SHARD = Spray("shard", (255, 255, 255), 1, (0.8, 0.6), 0.8, 0.75, 20)
"""Of bodywork, in the car's colour."""
GREY_SMOKE = Spray("puff", (196, 200, 206), 0.5, (1.8, 5.0), 1.1, 0.45, 2.5)
BLACK_SMOKE = Spray("puff", (22, 21, 24), 0.6, (1.6, 6.4), 1.4, 0.45, 3)
EMBER = (214, 58, 24)
EXPLOSION = (
    *[Spray("puff", (24, 22, 24), 0.9, (3, 11), 1.9, 0.5, 22)] * 7,
    *[Spray("puff", EMBER, 1, (3, 8), 0.8, 0.8, 20)] * 5,
    *[Spray("puff", (255, 150, 36), 1, (4, 10), 0.75, 0.8, 15)] * 5,
    *[Spray("puff", (255, 228, 130), 1, (4, 8), 0.5, 0.8, 7)] * 3,
    Spray("puff", (255, 250, 226), 1, (8, 22), 0.18, 0.9, 0),
    *[Spray("streak", (255, 214, 110), 1, (0.3, 0.1), 0.8, 0.7, 60)] * 10,
)
FUEL = Track((150, 110, 30), 0.6, 0.45, 9)

SCRUB = Wake(Track((10, 10, 12), 0.16, 0.36, 7))
"""On pavement, at the limit."""
SLIDE = Wake(Track((10, 10, 12), 0.45, 0.42, 14), (SMOKE,))
"""On pavement, past it."""

WAKES = {
    Surface.GRASS: Wake(
        Track((44, 70, 32), 0.45, 0.42, 10),
        (
            Spray("puff", (196, 214, 140), 0.35, (1.4, 3.6), 0.6, 0.3, 3),
            Spray("bit", (52, 96, 40), 1, (0.7, 0.5), 0.55, 0.4, 7),
        ),
    ),
    Surface.GRAVEL: Wake(
        Track((122, 100, 68), 0.5, 0.55, 14),
        (
            Spray("puff", (236, 218, 178), 0.55, (1.6, 6.0), 1.2, 0.3, 3),
            Spray("bit", (104, 88, 68), 1, (0.42, 0.36), 0.5, 0.5, 9),
        ),
    ),
    Surface.MUD: Wake(
        Track((44, 28, 16), 0.6, 0.6, 18),
        (Spray("bit", (62, 40, 22), 1, (0.9, 0.6), 0.6, 0.5, 6),),
    ),
    Surface.SNOW: Wake(
        Track((140, 162, 196), 0.55, 0.55, 18),
        (Spray("puff", (255, 255, 255), 0.9, (1.2, 4.2), 0.8, 0.4, 4),),
    ),
    Surface.ICE: Wake(
        Track((255, 255, 255), 0.65, 0.16, 9),
        (Spray("streak", (240, 252, 255), 1, (0.14, 0.1), 0.35, 0.5, 7),),
    ),
    Surface.WATER: Wake(
        Track((226, 244, 255), 0.45, 0.8, 1.4),
        (
            Spray("puff", (220, 240, 255), 0.6, (1.4, 4.0), 0.6, 0.45, 6),
            Spray("bit", (255, 255, 255), 0.9, (0.5, 0.3), 0.45, 0.6, 10),
        ),
    ),
    Surface.OIL: Wake(
        Track((74, 52, 104), 0.6, 0.46, 16),
        (Spray("bit", (12, 10, 20), 0.9, (0.5, 0.4), 0.35, 0.5, 4),),
    ),
    Surface.DEBRIS: Wake(
        Track((150, 146, 138), 0.3, 0.3, 6),
        (Spray("bit", (204, 208, 216), 1, (0.5, 0.5), 0.7, 0.6, 11),),
    ),
}
