"""The track for a camera that stands much further back than a car's."""

import pygame

from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.track.backdrop import Backdrop
from sprites.track.painter import TrackPainter


class ScaledBackdrop:
    """A backdrop is tuned to a car's zoom, so it is shown a world `shrink` times smaller."""

    def __init__(self, canvas: Canvas, painter: TrackPainter, shrink: float, *, flat: bool) -> None:
        """If it is `flat`, bridges are part of the ground and hide nothing."""
        self._painter, self._shrink, self._flat = painter, shrink, flat
        self._backdrop = Backdrop(canvas, self)

    def prepare(self, lens: Lens) -> bool:
        return self._backdrop.prepare(self._shrunk(lens))

    def draw(self, lens: Lens) -> None:
        self._backdrop.look(self._shrunk(lens), 0j)
        self._backdrop.draw_ground(self._shrunk(lens))

    def draw_bridges(self, lens: Lens) -> None:
        self._backdrop.draw_bridge(self._shrunk(lens))

    def paint(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> pygame.Surface:
        paint, by = self._painter.paint_flat if self._flat else self._painter.paint, self._shrink
        return paint(left_m * by, top_m * by, size_px, px_per_m / by)

    def paint_bridge(
        self, left_m: float, top_m: float, size_px: int, px_per_m: float
    ) -> pygame.Surface | None:
        paint, by = self._painter.paint_bridge, self._shrink
        return None if self._flat else paint(left_m * by, top_m * by, size_px, px_per_m / by)

    def _shrunk(self, lens: Lens) -> Lens:
        return Lens(lens.centre / self._shrink, lens.px_per_m * self._shrink, 0.0, lens.size)
