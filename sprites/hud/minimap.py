"""The whole lap, with a dot for each car."""

import numpy as np

from maps.course import Course
from race.frames.frame import Frame
from race.setup import Setup
from sprites.cache import Cache
from sprites.canvas import Texture
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, AMBER, NIGHT, SLATE, WHITE, Colour
from sprites.track.outline import Outline, outline
from sprites.vector import disc, path, render

MINIMAP_SIZE = (196, 148)
INSET = 8
OUT, SAFETY, OWN = -3, -2, -1
"""Where these dots come, after each car's own."""


class Minimap:
    def __init__(self, course: Course, setup: Setup) -> None:
        self._course = course
        self._colours = [entrant.livery.body for entrant in setup.entrants]
        self._laps: Cache[float, tuple[Outline, Texture, list[Texture]]] = Cache(2)

    def draw(self, pen: Pen, frame: Frame, own: int | None) -> list[complex]:
        """Gives each car's place, in pixels."""
        lap, texture, dots = self._laps.get(pen.scale, lambda: self._trace(pen))
        pen.backing()
        area = texture.get_rect(center=pen.area.center)
        pen.canvas.draw(texture, area, opacity=pen.opacity)
        places = lap.place(frame.position) + complex(*area.topleft)
        inside = pen.area.inflate(-2 * INSET * pen.scale, -2 * INSET * pen.scale)
        xs = places.real.clip(inside.left, inside.right).round().tolist()
        ys = places.imag.clip(inside.top, inside.bottom).round().tolist()
        cleared, out = frame.cleared.tolist(), frame.out.tolist()
        cars = [car for car in np.argsort(-frame.place).tolist() if not cleared[car]]
        shown = [(car, dots[OUT if out[car] else car]) for car in cars]
        for point in frame.safety_position:
            at = complex(lap.place(np.array([point]))[0]) + complex(*area.topleft)
            pen.canvas.sprite(dots[SAFETY], at, opacity=pen.opacity)
        for car, dot in shown if own is None else (*shown, (own, dots[OWN])):
            pen.canvas.draw(dot, dot.get_rect(center=(xs[car], ys[car])), opacity=pen.opacity)
        return list(map(complex, xs, ys))

    def _trace(self, pen: Pen) -> tuple[Outline, Texture, list[Texture]]:
        width, height = (max(round((side - 2 * INSET) * pen.scale), 16) for side in MINIMAP_SIZE)
        lap = outline(self._course, (width, height))
        dots = [render(_dot(colour), (10, 10), pen.scale) for colour in (*self._colours, SLATE)]
        dots.append(render(_safety_dot(), (12, 12), pen.scale))
        dots.append(render(_own_dot(), (16, 16), pen.scale))
        return lap, pen.canvas.texture(lap.surface), list(map(pen.canvas.texture, dots))


def _dot(colour: Colour) -> str:
    return disc(0, 0, 4.6, NIGHT) + disc(0, 0, 3.5, colour)


def _safety_dot() -> str:
    return path("M0 -5.5L5.5 0L0 5.5L-5.5 0Z", AMBER, line=NIGHT, width=1.2)


def _own_dot() -> str:
    return disc(0, 0, 7.5, NIGHT) + disc(0, 0, 6.2, WHITE) + disc(0, 0, 4.8, ACCENT)
