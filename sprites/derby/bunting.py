"""A party's backcloth: a sunburst, with flags strung along the top."""

import cmath
import math
from itertools import cycle

import pygame

from sprites import vector
from sprites.animals.coats import COLOURS
from sprites.canvas import Canvas
from sprites.palette import WHITE, Colour

SKY: Colour = (34, 104, 200)
RAY: Colour = (46, 122, 216)
RAYS = 18
SWAG_WIDTH = 320
SWAG_FLAGS = 8
SAG = 14
LARGEST_SUNBURST_PX = 1280


def draw_backcloth(canvas: Canvas) -> None:
    shrink = min(LARGEST_SUNBURST_PX / max(canvas.size), 1)
    size = (canvas.size[0] * shrink, canvas.size[1] * shrink)
    canvas.draw(canvas.cached(("sunburst", size), lambda: _sunburst(size)), canvas.rect)
    scale = canvas.scale
    swag = canvas.cached(("swag", scale), lambda: vector.render(_swag(), (SWAG_WIDTH, 80), scale))
    for place in range(math.ceil(canvas.size[0] / scale / SWAG_WIDTH)):
        canvas.sprite(swag, complex((place + 0.5) * SWAG_WIDTH * scale, 0))


def _sunburst(size: tuple[float, float]) -> pygame.Surface:
    reach = max(size)
    edge = cmath.rect(reach, math.pi / RAYS)
    ray = vector.path(f"M0 0L{reach} 0L{edge.real} {edge.imag}Z", RAY)
    rays = "".join(vector.placed(ray, degrees=360 * n / RAYS) for n in range(RAYS))
    return vector.render(vector.box(-reach, -reach, 2 * reach, 2 * reach, SKY) + rays, size, 1)


def _swag() -> str:
    half = SWAG_WIDTH / 2
    shapes = vector.line(f"M{-half} 0Q0 {2 * SAG} {half} 0", WHITE, 2)
    for flag, colour in zip(range(SWAG_FLAGS), cycle(COLOURS.values())):
        along = (2 * flag + 1) / SWAG_FLAGS - 1
        pennant = vector.path("M-12 0L12 0L0 22Z", colour, line=WHITE, width=1.5)
        shapes += vector.placed(pennant, along * half, SAG * (1 - along**2), -10 * along)
    return shapes
