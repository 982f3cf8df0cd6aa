"""A circuit's own art, painted for a camera that stands much further back than a car's."""

import numpy as np
import pygame

from maps.course import Course, Deck
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.track.backdrop import COARSE_PX_PER_M, Backdrop
from sprites.track.painter import TrackPainter

YARD_PX = 15.0
"""At the usual zoom, at 720p."""
PAINTED_YARD_PX = 19.0
OVERHANG_YARDS = 3.5
"""The furthest that an animal or a cloud reaches from its middle."""


class DerbyGround:
    """The backdrop is told of a smaller world, in which its usual detail is the right one."""

    def __init__(self, canvas: Canvas, course: Course, yard_m: float) -> None:
        self._unit_m = yard_m * COARSE_PX_PER_M / PAINTED_YARD_PX
        self._painter = TrackPainter(course)
        self._backdrop = Backdrop(canvas, self)
        self._course, self._yard_m = course, yard_m

    def draw(self, lens: Lens) -> None:
        self._backdrop.look(self._smaller(lens), 0j)
        self._backdrop.draw_ground(self._smaller(lens))

    def draw_bridges(self, lens: Lens) -> None:
        self._backdrop.draw_bridge(self._smaller(lens))

    def is_underpass(self, point: complex, station_m: float) -> bool:
        """Whether a bridge may hide some of what stands here."""
        road, decks = self._course.road, self._course.decks
        above = decks == Deck.BRIDGE
        gaps_m = np.abs(road.points[above] - point) - road.left_m[above]
        low = decks[road.index(np.array([station_m]))[0]] == Deck.GROUND
        return bool(low and (gaps_m < OVERHANG_YARDS * self._yard_m).any())

    def _smaller(self, lens: Lens) -> Lens:
        return Lens(lens.centre / self._unit_m, lens.px_per_m * self._unit_m, 0.0, lens.size)

    def paint(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> pygame.Surface:
        unit_m = self._unit_m
        return self._painter.paint(left_m * unit_m, top_m * unit_m, size_px, px_per_m / unit_m)

    def paint_bridge(
        self, left_m: float, top_m: float, size_px: int, px_per_m: float
    ) -> pygame.Surface | None:
        unit_m = self._unit_m
        return self._painter.paint_bridge(
            left_m * unit_m, top_m * unit_m, size_px, px_per_m / unit_m
        )
