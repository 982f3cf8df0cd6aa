"""The whole lap, with a dot for each car."""

from functools import partial

import numpy as np

from maps.course import Course
from race.frame import Frame
from race.setup import Setup
from sprites.cache import Cache
from sprites.canvas import Texture
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, NIGHT, SLATE, WHITE, Colour
from sprites.track.outline import Outline, outline
from sprites.vector import disc

MINIMAP_SIZE = (196, 148)
INSET = 8


class Minimap:
    def __init__(self, course: Course, setup: Setup) -> None:
        self._course = course
        self._colours = [entrant.livery.body for entrant in setup.entrants]
        self._laps: Cache[float, tuple[Outline, Texture]] = Cache(2)

    def draw(self, pen: Pen, frame: Frame, own: int) -> None:
        lap, texture = self._laps.get(pen.scale, lambda: self._trace(pen))
        pen.backing()
        area = texture.get_rect(center=pen.area.center)
        pen.canvas.draw(texture, area, opacity=pen.opacity)
        corner = complex(area.left - pen.area.left, area.top - pen.area.top)
        dots = (lap.place(frame.position) + corner) / pen.scale
        xs, ys = (
            values.clip(INSET, side - INSET).tolist()
            for values, side in zip((dots.real, dots.imag), MINIMAP_SIZE, strict=True)
        )
        cleared, out = frame.cleared.tolist(), frame.out.tolist()
        for car in np.argsort(-frame.place).tolist():
            if not cleared[car]:
                colour = SLATE if out[car] else self._colours[car]
                pen.art(("dot", colour), partial(_dot, colour), xs[car], ys[car], (10, 10))
        pen.art("own dot", _own_dot, xs[own], ys[own], (16, 16))

    def _trace(self, pen: Pen) -> tuple[Outline, Texture]:
        width, height = (max(round((side - 2 * INSET) * pen.scale), 16) for side in MINIMAP_SIZE)
        lap = outline(self._course, (width, height))
        return lap, pen.canvas.texture(lap.surface)


def _dot(colour: Colour) -> str:
    return disc(0, 0, 4.6, NIGHT) + disc(0, 0, 3.5, colour)


def _own_dot() -> str:
    return disc(0, 0, 7.5, NIGHT) + disc(0, 0, 6.2, WHITE) + disc(0, 0, 4.8, ACCENT)
