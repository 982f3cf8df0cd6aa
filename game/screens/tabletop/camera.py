"""A camera over a table: it pans, zooms and glides to whatever matters."""

import math

from rules.arrays import Points
from sprites.camera import Lens, magnification
from sprites.canvas import Canvas

GLIDE_S = 0.16
ZOOM_STEP = 1.2
ZOOM_RANGE = (0.45, 2.0)
"""The least and the most zoom, as multiples of the usual."""
FRAMING_ZOOMS = (0.7, 1.45)
FRAMED_PX = 620 + 400j
"""The box that framed points are fitted into, at 720p."""
SETTLED_ZOOM = 0.004
CLEAR = 0.2 + 0.22j
"""How far from the middle nothing covers the table, as shares of the window's width and height."""


class TableCamera:
    def __init__(self, canvas: Canvas, extent: Points, px_per_m: float, centre: complex) -> None:
        """It stays over `extent`. `px_per_m` is the usual zoom at 720p."""
        self._canvas, self._usual = canvas, px_per_m
        self._low = complex(extent.real.min(), extent.imag.min())
        self._high = complex(extent.real.max(), extent.imag.max())
        self._centre = self._goal = centre
        self._zoom = self._zoom_goal = 1.0
        self._zoomed_by_hand = False

    @property
    def lens(self) -> Lens:
        size = self._canvas.size
        return Lens(self._centre, self._usual * self._zoom * magnification(size), 0.0, size)

    def update(self, dt_s: float) -> None:
        gap = self._goal - self._centre
        near = abs(gap) * self.lens.px_per_m < 1
        change = self._zoom_goal - self._zoom
        self._zoom += change * (1 if abs(change) < SETTLED_ZOOM else 1 - math.exp(-dt_s / GLIDE_S))
        self._centre += gap * (1 if near else 1 - math.exp(-dt_s / GLIDE_S))

    def look_at(self, point: complex, *, at_once: bool = False) -> None:
        low, high = self._low, self._high
        x, y = min(max(point.real, low.real), high.real), min(max(point.imag, low.imag), high.imag)
        self._goal = complex(x, y)
        if at_once:
            self._centre = self._goal

    def frame(self, one: complex, other: complex) -> None:
        """Show both points, zooming to fit them unless the player has chosen a zoom."""
        self.look_at((one + other) / 2)
        if not self._zoomed_by_hand:
            span = (other - one) * self._usual
            fill = max(abs(span.real) / FRAMED_PX.real, abs(span.imag) / FRAMED_PX.imag)
            self._zoom_goal = max(1 / max(fill, 1 / FRAMING_ZOOMS[1]), FRAMING_ZOOMS[0])

    def stand_back(self) -> None:
        """Zoom out from a close framing, to follow a move."""
        if not self._zoomed_by_hand:
            self._zoom_goal = min(self._zoom_goal, 1.0)

    def keep_in_view(self, point: complex) -> None:
        """Glide just far enough to bring a point clear of the panels."""
        lens, away = self.lens, point - self._goal
        wide = CLEAR.real * lens.size[0] / lens.px_per_m
        tall = CLEAR.imag * lens.size[1] / lens.px_per_m
        within = complex(min(max(away.real, -wide), wide), min(max(away.imag, -tall), tall))
        self.look_at(point - within)

    def pan(self, by_px: complex) -> None:
        self.look_at(self._centre + by_px / self.lens.px_per_m, at_once=True)

    def zoom(self, notches: float, about_px: complex | None = None) -> None:
        before = self.lens
        self._zoom = min(max(self._zoom * ZOOM_STEP**notches, ZOOM_RANGE[0]), ZOOM_RANGE[1])
        self._zoom_goal, self._zoomed_by_hand = self._zoom, True
        if about_px is not None:
            self.pan(self.lens.to_screen(before.to_world(about_px)) - about_px)
