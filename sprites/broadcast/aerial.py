"""The track from too high up to make out a car: each is a numbered disc."""

import math
from functools import partial

import numpy as np

from race.frames.frame import Frame
from race.setup import Setup
from sprites import vector
from sprites.cache import Cache
from sprites.camera import MIN_ZOOM, Lens, magnification
from sprites.canvas import Canvas
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, NIGHT, SLATE, WHITE, Colour, ink_on
from sprites.track.backdrop import COARSE_PX_PER_M
from sprites.track.painter import TrackPainter
from sprites.track.scaled_backdrop import ScaledBackdrop

HEIGHTS_KEPT = 3
MOST_STRETCH = 1.1
"""Stretched much more than this, a backdrop would paint its finer scale too."""
DISC = 10


def is_aerial(lens: Lens) -> bool:
    return lens.px_per_m < 0.95 * MIN_ZOOM * magnification(lens.size)


class AerialView:
    def __init__(self, canvas: Canvas, painter: TrackPainter, setup: Setup) -> None:
        self._canvas, self._setup, self._painter = canvas, setup, painter
        self._backdrops: Cache[float, ScaledBackdrop] = Cache(HEIGHTS_KEPT)

    def prepare(self, lens: Lens) -> bool:
        return self._backdrop_for(lens).prepare(lens)

    def draw(self, frame: Frame, lens: Lens, followed: int) -> None:
        self._backdrop_for(lens).draw(lens)
        self._draw_cars(frame, lens, followed)

    def _backdrop_for(self, lens: Lens) -> ScaledBackdrop:
        sharp = MOST_STRETCH * COARSE_PX_PER_M * magnification(lens.size)
        shrink = 2.0 ** math.floor(math.log2(sharp / lens.px_per_m))
        make = partial(ScaledBackdrop, self._canvas, self._painter, shrink, flat=True)
        return self._backdrops.get(shrink, make)

    def _draw_cars(self, frame: Frame, lens: Lens, followed: int) -> None:
        pen = Pen(self._canvas, self._canvas.rect, self._canvas.scale, 1.0)
        pixels = lens.to_screen(frame.position)
        seen = lens.shows(pixels, -(DISC + 2) * pen.scale) & ~frame.cleared
        for car in sorted(np.flatnonzero(seen), key=lambda c: (c == followed, -frame.place[c])):
            at = complex(pixels[car]) / pen.scale
            body = SLATE if frame.out[car] else self._setup.entrants[car].livery.body
            look = (body, ACCENT if car == followed else WHITE, 3.5 if car == followed else 1.2)
            pen.art(("disc", look), partial(_disc, *look), at.real, at.imag, (30, 30))
            pen.text(str(frame.place[car]), at.real, at.imag, 12, ink_on(body), "center")


def _disc(body: Colour, rim: Colour, width: float) -> str:
    rings = ((DISC + width + 1, NIGHT), (DISC + width, rim), (DISC, body))
    return "".join(vector.disc(0, 0, radius, colour) for radius, colour in rings)
