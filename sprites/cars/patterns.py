"""A livery's pattern, in its trim colour, over whatever of a car is in its body colour."""

from collections.abc import Callable, Mapping

import pygame

from rules.cars.spec import Livery, Pattern
from sprites.palette import WHITE
from sprites.vector import box, disc, line, mirrored, path, render

_ALONG = range(-240, 241, 48)
_FLAME = "M250 0V60H90Q10 120 -90 92Q0 84 20 58Q-70 66 -150 36Q-50 38 -10 20Q-60 16 -110 0Z"
_TIGER = "M{0} 130Q{1} 70 {2} 4Q{3} 70 {4} 130Z"
_SHAPES: dict[Pattern, str] = {
    "stripes": mirrored(box(-250, 5, 500, 15, WHITE) + box(-250, 52, 500, 9, WHITE)),
    "chevrons": "".join(
        line(f"M{x - 90} -110L{x} 0L{x - 90} 110", WHITE, 22) for x in range(-150, 320, 76)
    ),
    "spots": "".join(
        disc(x, y + 26 * (column % 2), 14, WHITE)
        for column, x in enumerate(_ALONG)
        for y in range(-104, 105, 52)
    ),
    "chequer": "".join(
        box(x, y + 36 * (column % 2), 36, 36, WHITE)
        for column, x in enumerate(range(-252, 250, 36))
        for y in range(-144, 120, 72)
    ),
    "quarters": box(-30, 0, 280, 130, WHITE) + box(-250, -130, 220, 130, WHITE),
    "tiger": mirrored(
        "".join(path(_TIGER.format(x - 50, x - 34, x + 12, x - 4, x - 12), WHITE) for x in _ALONG)
    ),
    "flames": mirrored(path(_FLAME, WHITE)),
    "bolt": mirrored(path("M240 0L-20 22L10 44L-190 92L-70 44L-100 22L-40 0Z", WHITE)),
}
"""Each is in centimetres from the car's centre, with the nose towards +x."""


def patterned(
    shapes_in: Callable[[Livery], str],
    livery: Livery,
    extent: tuple[float, float],
    scale: float,
    recut: Mapping[Pattern, str] | None = None,
) -> pygame.Surface:
    """The car is painted again all in its trim, and that shows through the pattern.

    `recut` has the patterns that this kind of car wears in a shape of its own.
    """
    picture = render(shapes_in(livery), extent, scale)
    if livery.pattern in _SHAPES:
        over = render(shapes_in(Livery(livery.trim, livery.trim)), extent, scale)
        stencil = render({**_SHAPES, **(recut or {})}[livery.pattern], extent, scale)
        stencil.fill(WHITE, special_flags=pygame.BLEND_RGB_MAX)
        over.blit(stencil, special_flags=pygame.BLEND_RGBA_MULT)
        picture.blit(over)
    return picture
