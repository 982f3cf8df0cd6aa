"""The track from too high up to make out a car: each is a numbered disc."""

import math
from functools import partial

import numpy as np
import pygame

from race.frames.frame import Frame
from race.setup import Setup
from sprites import vector
from sprites.cache import Cache
from sprites.camera import MIN_ZOOM, Lens, magnification
from sprites.canvas import Canvas
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, NIGHT, SLATE, WHITE, Colour, lightness
from sprites.track.backdrop import COARSE_PX_PER_M, Backdrop
from sprites.track.painter import TrackPainter

HEIGHTS_KEPT = 3
MOST_STRETCH = 1.1
"""Under what would make a backdrop paint its finer scale too."""
DISC = 10


def is_aerial(lens: Lens) -> bool:
    return lens.px_per_m < 0.95 * MIN_ZOOM * magnification(lens.size)


class _Shrunk:
    """Paints a world that is `times` smaller."""

    def __init__(self, painter: TrackPainter, times: float) -> None:
        self._painter, self._times = painter, times

    def paint(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> pygame.Surface:
        square = (left_m * self._times, top_m * self._times, size_px, px_per_m / self._times)
        ground = self._painter.paint(*square)
        if bridge := self._painter.paint_bridge(*square):
            ground.blit(bridge)
        return ground

    def paint_bridge(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> None:
        """It is part of the ground."""


class AerialView:
    def __init__(self, canvas: Canvas, painter: TrackPainter, setup: Setup) -> None:
        self._canvas, self._setup, self._painter = canvas, setup, painter
        self._backdrops: Cache[float, Backdrop] = Cache(HEIGHTS_KEPT)

    def prepare(self, lens: Lens) -> bool:
        backdrop, shrunk = self._from_height(lens)
        return backdrop.prepare(shrunk)

    def draw(self, frame: Frame, lens: Lens, followed: int) -> None:
        backdrop, shrunk = self._from_height(lens)
        backdrop.look(shrunk, 0j)
        backdrop.draw_ground(shrunk)
        self._draw_cars(frame, lens, followed)

    def _from_height(self, lens: Lens) -> tuple[Backdrop, Lens]:
        sharp = MOST_STRETCH * COARSE_PX_PER_M * magnification(lens.size)
        times = 2.0 ** math.floor(math.log2(sharp / lens.px_per_m))
        backdrop = self._backdrops.get(
            times, lambda: Backdrop(self._canvas, _Shrunk(self._painter, times))
        )
        return backdrop, Lens(lens.centre / times, lens.px_per_m * times, 0.0, lens.size)

    def _draw_cars(self, frame: Frame, lens: Lens, followed: int) -> None:
        pen = Pen(self._canvas, self._canvas.rect, self._canvas.scale, 1.0)
        pixels = lens.to_screen(frame.position)
        seen = lens.shows(pixels, -(DISC + 2) * pen.scale) & ~frame.cleared
        for car in sorted(np.flatnonzero(seen), key=lambda c: (c == followed, -frame.place[c])):
            at = complex(pixels[car]) / pen.scale
            body = SLATE if frame.out[car] else self._setup.entrants[car].livery.body
            look = (body, ACCENT if car == followed else WHITE, 3.5 if car == followed else 1.2)
            pen.art(("disc", look), partial(_disc, *look), at.real, at.imag, (30, 30))
            ink = NIGHT if lightness(body) > 0.55 else WHITE
            pen.text(str(frame.place[car]), at.real, at.imag, 12, ink, "center")


def _disc(body: Colour, rim: Colour, width: float) -> str:
    rings = ((DISC + width + 1, NIGHT), (DISC + width, rim), (DISC, body))
    return "".join(vector.disc(0, 0, radius, colour) for radius, colour in rings)
