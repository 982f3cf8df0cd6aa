"""A camera that shows a car, all that it can reach and the road beyond, clear of the panels."""

import cmath
import math

from race.frames.frame import Frame
from sprites.camera import MIN_ZOOM, Camera, Lens, closed, magnification, way_of
from sprites.canvas import DESIGN_SIZE

AHEAD_S = 1.75
AHEAD_M = 22.0
CLEAR_PX = 700 + 400j
"""What no panel covers, at 720p."""
RAISED_PX = 76
"""Its middle is this far above the window's."""
TIP_PX = 120
"""The height that a tip takes from the top of the clear area."""
CLOSEST_ZOOM = 13.0
GLIDE_S = 0.22


class TurnCamera(Camera):
    """It keeps the player's time, not the race's, and begins from what another lens showed."""

    def __init__(self, start: Lens, *, car_up: bool) -> None:
        super().__init__(car_up=car_up)
        self._centre, self._zoom = start.centre, start.px_per_m / magnification(start.size)
        self._offset: complex | None = None

    def glide(self, frame: Frame, car: int, dt_s: float, *, under_tip: bool = False) -> None:
        clear, raised = CLEAR_PX - TIP_PX * 1j * under_tip, RAISED_PX - TIP_PX / 2 * under_tip
        position, velocity = complex(frame.position[car]), complex(frame.velocity[car])
        if self._offset is None or car != self.car:
            self._offset = self._centre - position
        self.follow(frame, car)
        ahead = velocity * AHEAD_S + way_of(frame, car) * AHEAD_M
        turn = cmath.rect(1, super().lens(DESIGN_SIZE).angle)
        span = ahead * turn
        fill = max(abs(span.real) / clear.real, abs(span.imag) / clear.imag)
        zoom = max(1 / max(fill, abs(span) / clear.real, 1 / CLOSEST_ZOOM), MIN_ZOOM)
        offset = ahead / 2 / max(fill * zoom, 1) + raised * 1j / turn / zoom
        share = closed(dt_s, GLIDE_S)
        arrived = abs(offset - self._offset) * zoom < 1 and math.isclose(
            zoom, self._zoom, rel_tol=0.004
        )
        if not arrived:
            self._offset += (offset - self._offset) * share
            self._zoom += (zoom - self._zoom) * share
        self._centre = position + self._offset

    def lens(self, size: tuple[int, int]) -> Lens:
        return Lens(self._centre, self._zoom * magnification(size), super().lens(size).angle, size)
