"""The whole lap with a dot for each racer, for a race, a lap chart or a tabletop game."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from maps.course import Course
from race.frames.frame import Frame
from race.setup import Setup
from rules.arrays import Points
from sprites.cache import Cache
from sprites.canvas import Texture
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, AMBER, NIGHT, SLATE, WHITE, Colour
from sprites.track.outline import Highlight, Outline, outline
from sprites.vector import disc, path, render

MINIMAP_SIZE = (196, 148)
INSET = 8


class Dot(NamedTuple):
    colour: Colour
    ring: Colour | None = None
    """A dot with a ring is larger."""
    diamond: bool = False


OUT, OWN, SAFETY_CAR = Dot(SLATE), Dot(ACCENT, WHITE), Dot(AMBER, diamond=True)
_Lap = tuple[Outline, Texture, dict[Dot, Texture]]


class Minimap:
    def __init__(self, course: Course, dot_size: float = 1.0, *, arrows: bool = False) -> None:
        self.highlight: Highlight | None = None
        self._course, self._dot_size, self._arrows = course, dot_size, arrows
        self._laps: Cache[object, _Lap] = Cache(2)

    def draw(self, pen: Pen, points: Points, dots: Sequence[Dot]) -> None:
        """Draws each dot at its point of the course, the last on top."""
        lap, texture, pictures = self._lap(pen)
        pen.canvas.draw(texture, texture.get_rect(center=pen.area.center), opacity=pen.opacity)
        for dot, centre in zip(dots, lap.pixels(points, pen.area.center), strict=True):
            if (picture := pictures.get(dot)) is None:
                side, scale = 15 if dot.ring else 11, pen.scale * self._dot_size
                picture = pictures[dot] = pen.canvas.texture(
                    render(_shapes(dot), (side, side), scale)
                )
            pen.canvas.draw(picture, picture.get_rect(center=centre), opacity=pen.opacity)

    def pixels(self, pen: Pen, points: Points) -> list[list[int]]:
        return self._lap(pen)[0].pixels(points, pen.area.center)

    def _lap(self, pen: Pen) -> _Lap:
        return self._laps.get((pen.area.size, pen.scale, self.highlight), lambda: self._paint(pen))

    def _paint(self, pen: Pen) -> _Lap:
        width, height = (max(round(side - 2 * INSET * pen.scale), 16) for side in pen.area.size)
        lap = outline(self._course, (width, height), self.highlight, arrows=self._arrows)
        return lap, pen.canvas.texture(lap.surface), {}


class RaceMinimap(Minimap):
    """A real-time race's cars on a minimap, with the leader's dot on top of the rest."""

    def __init__(self, course: Course, setup: Setup) -> None:
        super().__init__(course)
        self._dots = [Dot(entrant.livery.body) for entrant in setup.entrants]

    def draw_cars(self, pen: Pen, frame: Frame, own: int | None) -> None:
        pen.backing()
        cleared, out = frame.cleared.tolist(), frame.out.tolist()
        cars = [
            car for car in frame.place.argsort().tolist()[::-1] if not cleared[car] and car != own
        ]
        dots = [SAFETY_CAR] * len(frame.safety_position)
        dots += [OUT if out[car] else self._dots[car] for car in cars]
        if own is not None:
            cars, dots = [*cars, own], [*dots, OWN]
        self.draw(pen, np.concatenate((frame.safety_position, frame.position.take(cars))), dots)


def _shapes(dot: Dot) -> str:
    if dot.diamond:
        return path("M0 -5.5L5.5 0L0 5.5L-5.5 0Z", dot.colour, line=NIGHT, width=1.2)
    if dot.ring:
        return disc(0, 0, 7.5, NIGHT) + disc(0, 0, 6.2, dot.ring) + disc(0, 0, 4.6, dot.colour)
    return disc(0, 0, 4.6, NIGHT) + disc(0, 0, 3.5, dot.colour)
