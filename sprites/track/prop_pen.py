"""Drawing one prop in its own metres: x along the road, y away from it, and 0 in the middle."""

import cmath
import math
import random
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise

import numpy as np
import pygame

from maps.scenery.props import Prop
from maps.scenery.scatter import within
from rules.arrays import Points
from sprites.palette import SHADOW_DIRECTION
from sprites.track.chunk_canvas import ChunkCanvas, Ink
from sprites.track.colours import Colour, toned
from sprites.track.shade import Shade

SHADOW_PER_HEIGHT = 0.55
SLOPE_CONTRAST = 0.17
LOW_M = 2.0
"""The shadow of anything lower is just its shape, shifted."""
STRIPE_M = 0.8


class PropPen:
    """Ground and shadows are painted at once. What stands up waits in `standing` for the shade."""

    def __init__(self, prop: Prop, canvas: ChunkCanvas, shade: Shade) -> None:
        self.prop = prop
        self.x, self.y = prop.length_m / 2, prop.depth_m / 2
        """Half the plot's length and depth."""
        self.chance = random.Random(prop.number)
        self.standing: list[Callable[[], object]] = []
        self._canvas = canvas
        self._shade = shade

    @property
    def up(self) -> complex:
        """The way to the top of the map. What would be a dot from above is drawn leaning so."""
        return -1j / self.prop.heading

    def shows(self, detail_m: float) -> bool:
        return detail_m >= self._canvas.finest_m

    def sees(self, centre: complex, radius_m: float) -> bool:
        """Whether the chunk shows any of a circle."""
        point = self.prop.centre + self.prop.heading * centre
        left, top, right, bottom = self._canvas.box(radius_m)
        return left < point.real < right and top < point.imag < bottom

    def lit(self, colour: Colour, facing: complex) -> Colour:
        """The colour of a slope that falls away towards `facing`."""
        away = (facing * self.prop.heading / SHADOW_DIRECTION).real
        return toned(colour, 1 - SLOPE_CONTRAST * away)

    def ground(self, ink: Ink, corners: Sequence[complex]) -> None:
        self._canvas.polygon(ink, self._pixels(corners))

    def shape(self, ink: Ink, corners: Sequence[complex]) -> None:
        self.standing.append(partial(self._canvas.polygon, ink, self._pixels(corners)))

    def block(self, ink: Ink, corners: Sequence[complex], height_m: float) -> None:
        """A shape with four corners that casts a shadow."""
        cast = SHADOW_DIRECTION * height_m * SHADOW_PER_HEIGHT / self.prop.heading
        foot, top = self._pixels(corners), self._pixels([corner + cast for corner in corners])
        self.standing.append(partial(self._canvas.polygon, ink, foot))
        self._shade.polygon(top)
        for one, other in ((0, 2), (1, 3)) if height_m > LOW_M else ():
            self._shade.polygon([foot[one], foot[other], top[other], top[one]])

    def solid(self, ink: Ink, corners: Sequence[complex], height_m: float) -> None:
        """A rounded shape that casts a shadow."""
        cast = SHADOW_DIRECTION * height_m * SHADOW_PER_HEIGHT / self.prop.heading
        middle = sum(corners) / len(corners)
        swept = [at + cast * (((at - middle) / cast).real > 0) for at in corners]
        self._shade.polygon(self._pixels(swept))
        self.shape(ink, corners)

    def line(self, colour: Colour, points: Sequence[complex], width_m: float) -> None:
        width_px = max(round(width_m * self._canvas.scale), 1)
        self.standing.append(
            partial(_line, self._canvas.image, colour, self._pixels(points), width_px)
        )

    def awning(
        self, stripes: Sequence[Colour], centre: complex, length_m: float, depth_m: float
    ) -> None:
        self.block(stripes[0], around(centre, length_m, depth_m), LOW_M)
        count = round(length_m / STRIPE_M) | 1
        for number in range(count * self.shows(STRIPE_M / 2)):
            if number % len(stripes):
                middle = centre + length_m * ((number + 0.5) / count - 0.5)
                self.shape(
                    stripes[number % len(stripes)], around(middle, length_m / count, depth_m)
                )

    def disc(self, colour: Colour, centre: complex, radius_m: float) -> None:
        (middle,) = self._pixels([centre])
        radius_px = radius_m * self._canvas.scale
        self.standing.append(
            partial(pygame.draw.circle, self._canvas.image, colour, middle, radius_px)
        )

    def dots(self, palette: Sequence[Colour], centres: Points, radius_m: float) -> None:
        """Many small discs, each of a colour from the palette."""
        if not self.shows(radius_m):
            return
        picks = np.frombuffer(self.chance.randbytes(len(centres)), np.uint8) % len(palette)
        points = self.prop.centre + self.prop.heading * centres
        seen = within(self._canvas.box(radius_m), points)
        inks = [palette[pick] for pick in picks[seen].tolist()]
        radius_px = max(round(radius_m * self._canvas.scale), 1)
        self.standing.append(
            partial(_dots, self._canvas.image, inks, self._canvas.pixels(points[seen]), radius_px)
        )

    def text(self, colour: Colour, words: str, centre: complex, height_m: float) -> None:
        """Writes along the prop, whichever way up reads better."""
        if not self.shows(height_m / 8):
            return
        degrees = (90 - math.degrees(cmath.phase(self.prop.heading))) % 180 - 90
        label = self._canvas.textures.label(words, colour, height_m, round(degrees, 1))
        ((x, y),) = self._pixels([centre])
        corner = (x - label.width // 2, y - label.height // 2)
        self.standing.append(partial(self._canvas.image.blit, label, corner))

    def _pixels(self, corners: Sequence[complex]) -> list[tuple[int, int]]:
        return self._canvas.placed(corners, self.prop.centre, self.prop.heading)


def box(left: float, top: float, right: float, bottom: float) -> list[complex]:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


def around(centre: complex, length_m: float, depth_m: float, turn: complex = 1) -> list[complex]:
    x, y = length_m / 2, depth_m / 2
    along, across = turn * x, turn * y * 1j
    one, other = centre - across, centre + across
    return [one - along, one + along, other + along, other - along]


def oval(
    centre: complex, x_m: float, y_m: float, corners: int = 24, *, squareness: float = 1.0
) -> list[complex]:
    """It reaches `x_m` and `y_m` from its middle. Below 1, `squareness` fills out its corners."""
    ring = _ring(corners, squareness)
    return [centre + complex(x * x_m, y * y_m) for x, y in ring]


@cache
def _ring(corners: int, power: float) -> list[tuple[float, float]]:
    angles = (np.arange(corners) + 0.5) * math.tau / corners
    xs, ys = (np.sign(each) * abs(each) ** power for each in (np.cos(angles), np.sin(angles)))
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _line(image: pygame.Surface, ink: Colour, points: list[tuple[int, int]], width: int) -> None:
    """Polygons keep their pixels when a chunk's edge cuts them, as pygame's lines do not."""
    for (x, y), (to_x, to_y) in pairwise(points):
        right, down = (0, width - 1) if abs(to_x - x) > abs(to_y - y) else (width - 1, 0)
        pygame.draw.polygon(
            image, ink, [(x, y), (to_x, to_y), (to_x + right, to_y + down), (x + right, y + down)]
        )


def _dots(image: pygame.Surface, inks: list[Colour], at: list[list[int]], radius: int) -> None:
    for ink, centre in zip(inks, at, strict=True):
        pygame.draw.circle(image, ink, centre, radius)
