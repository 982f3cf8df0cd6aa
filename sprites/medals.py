"""The medals. Each has its own emblem as well as its own metal."""

import cmath
import math

import pygame

from race.medals.targets import Medal
from sprites import vector
from sprites.palette import ACCENT, BLACK, MUTED, NIGHT, PURPLE, RED, SLATE, WHITE, Colour, mix

METALS: dict[Medal, Colour] = {
    Medal.NONE: MUTED,
    Medal.BRONZE: (214, 140, 84),
    Medal.SILVER: (204, 213, 226),
    Medal.GOLD: ACCENT,
    Medal.ACE: PURPLE,
}
EXTENT = 100
"""A medal's disc is this wide. With its ribbon it needs twice the height."""
RAYS = 12
_RIBBON: Colour = (52, 104, 220)
_HALF_SPADE = "M0 -27C10 -14 24 -7 24 5C24 16 10 19 4 11L9 25H0"
_SPADE = f"{_HALF_SPADE}H-9L-4 11C-10 19 -24 16 -24 5C-24 -7 -10 -14 0 -27Z"


def medal_shapes(medal: Medal, *, won: bool = True) -> str:
    """One that is not `won` is only an outline."""
    metal = METALS[medal]
    if medal is Medal.NONE:
        return vector.disc(0, 0, 46, mix(NIGHT, SLATE, 0.5)) + vector.ring(44, SLATE, 7)
    if not won:
        faint = mix(NIGHT, metal, 0.62)
        return vector.disc(0, 0, 46, NIGHT) + vector.ring(44, faint, 7) + _emblem(medal, faint)
    shade, shine = mix(metal, BLACK, 0.38), mix(metal, WHITE, 0.6)
    return (
        vector.disc(0, 0, 49, shade)
        + vector.disc(-1, -1.5, 46.5, metal)
        + vector.line("M-40 -10A41 41 0 0 1 -10 -40", shine, 4)
        + vector.disc(0, 0, 36, mix(metal, BLACK, 0.2))
        + vector.disc(1, 1.5, 34, mix(metal, BLACK, 0.06))
        + vector.placed(_emblem(medal, shine), 1.2, 1.6)
        + _emblem(medal, mix(metal, BLACK, 0.55))
    )


def medal_picture(medal: Medal, width_px: float, *, won: bool = True) -> pygame.Surface:
    return vector.render(medal_shapes(medal, won=won), (EXTENT, EXTENT), width_px / EXTENT)


def on_its_ribbon(medal: Medal, width_px: float) -> pygame.Surface:
    """The disc is in the middle of the picture."""
    band = vector.path("M-46 -98H-12L20 -40H-14Z", _RIBBON) + vector.path(
        "M-34 -98H-24L8 -40H-2Z", WHITE
    )
    other = vector.path("M46 -98H12L-20 -40H14Z", RED) + vector.path("M34 -98H24L-8 -40H2Z", WHITE)
    clasp = vector.box(-17, -54, 34, 12, mix(METALS[medal], BLACK, 0.3), 3)
    shapes = band + other + clasp + medal_shapes(medal)
    return vector.render(shapes, (EXTENT, 2 * EXTENT), width_px / EXTENT)


def rays(width_px: int) -> pygame.Surface:
    """White beams from the middle, which fade as they go."""
    half = math.pi / RAYS / 2
    beam = vector.path(vector.through([0, cmath.rect(50, -half), cmath.rect(50, half)]), WHITE)
    beams = "".join(vector.placed(beam, degrees=360 * each / RAYS) for each in range(RAYS))
    picture = vector.render(beams, (EXTENT, EXTENT), width_px / EXTENT)
    picture.blit(vector.glow(picture.width), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _emblem(medal: Medal, colour: Colour) -> str:
    """One stripe, two stripes, a star, and the ace of spades."""
    if medal is Medal.ACE:
        return vector.path(_SPADE, colour)
    if medal is Medal.GOLD:
        points = (cmath.rect(12 if at % 2 else 28, math.pi * (at / 5 - 0.5)) for at in range(10))
        return vector.path(vector.through(points), colour)
    heights = (0,) if medal is Medal.BRONZE else (-10, 9)
    return "".join(vector.line(f"M-17 {y + 7}L0 {y - 7}L17 {y + 7}", colour, 9) for y in heights)
