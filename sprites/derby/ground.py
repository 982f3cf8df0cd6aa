"""A circuit's own art, painted for a camera that stands much further back than a car's."""

import pygame

from maps.course import Course
from sprites.backdrop import COARSE_PX_PER_M, Backdrop
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.track.painter import TrackPainter

YARD_PX = 15.0
"""At the usual zoom, at 720p."""
PAINTED_YARD_PX = 19.0


class Ground:
    """The backdrop is told of a smaller world, in which its usual detail is the right one."""

    def __init__(self, canvas: Canvas, course: Course, yard_m: float) -> None:
        self._unit_m = yard_m * COARSE_PX_PER_M / PAINTED_YARD_PX
        self._painter = TrackPainter(course)
        self._backdrop = Backdrop(canvas, self)

    def draw(self, lens: Lens) -> None:
        lens = Lens(lens.centre / self._unit_m, lens.px_per_m * self._unit_m, 0.0, lens.size)
        self._backdrop.look(lens, 0j)
        self._backdrop.draw_ground(lens)
        self._backdrop.draw_bridge(lens)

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
