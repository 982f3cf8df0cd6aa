"""The cameras that a spectator can choose among."""

import math
from enum import Enum

from maps.course import Course
from maps.geometry.shapes import bounds
from race.frames.frame import Frame
from sprites.camera import REFERENCE_PX, Camera, Lens, closed, magnification
from sprites.canvas import ui_scale

CLOSEST_REACH_M = 30.0
"""Reach is measured from the middle of the picture to its top."""
REACH_S = 0.52
HURRIED_REACH_M = 70.0
HURRIED_FROM = 4
BLURRED_FROM = 16
"""From this many times real time, no camera can follow a car, and the whole track shows."""
RIVAL_WITHIN_M = 90.0
ROOM_ROUND_FIGHT_M = 22.0
LEAD_S = 0.1
PAN_LAG_S, ZOOM_LAG_S = 0.6, 1.2
CUT_AFTER_S = 1.0
CLOSEST_ZOOM = 22.0
"""This is in pixels a metre at 720p, like every zoom here."""
PANELS = (470, 170)
"""The width and height that the whole track leaves for the panels round it."""
TRACK_MARGIN_M = 60.0
TRACK_RAISED = 70


class Angle(Enum):
    DIRECTOR = "Director"
    CAR = "Car"
    FREE = "Free"
    TRACK = "Track"


class SpectatorCamera(Camera):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self.angle = Angle.DIRECTOR
        self.rival: int | None = None
        """The director keeps this car in the picture too."""
        self.rate = 1.0
        (low, span), margin = bounds(course.road.points), TRACK_MARGIN_M * (1 + 1j)
        self._low, self._high = low - margin, low + span + margin
        self._shot_s = math.inf
        self._subject = self._aside = 0j
        self._shot_reach_m = CLOSEST_REACH_M
        self._free_centre, self._free_zoom = 0j, 1.0

    def follow(self, frame: Frame, car: int) -> None:
        dt_s = abs(frame.time_s - self._shot_s)
        if car != self.car or dt_s > CUT_AFTER_S:
            dt_s = math.inf
        super().follow(frame, car)
        self._shot_s, self._subject = frame.time_s, complex(frame.position[car])
        velocity = complex(frame.velocity[car])
        apart = 0j if self.rival is None else complex(frame.position[self.rival]) - self._subject
        apart *= abs(apart) < RIVAL_WITHIN_M
        least_m = HURRIED_REACH_M if abs(self.rate) >= HURRIED_FROM else CLOSEST_REACH_M
        reach_m = max(least_m, abs(velocity) * REACH_S, abs(apart) / 2 + ROOM_ROUND_FIGHT_M)
        self._aside += (apart / 2 + velocity * LEAD_S - self._aside) * closed(dt_s, PAN_LAG_S)
        self._shot_reach_m += (reach_m - self._shot_reach_m) * closed(dt_s, ZOOM_LAG_S)

    def lens(self, size: tuple[int, int]) -> Lens:
        if self.angle is Angle.FREE:
            return Lens(self._free_centre, self._free_zoom * magnification(size), 0.0, size)
        if self.angle is Angle.TRACK or abs(self.rate) >= BLURRED_FROM:
            return self._whole_track(size)
        if self.angle is Angle.CAR:
            return super().lens(size)
        zoom = REFERENCE_PX / 2 / self._shot_reach_m * magnification(size)
        return Lens(self._subject + self._aside, zoom, 0.0, size)

    def next_angle(self, size: tuple[int, int]) -> None:
        angles = list(Angle)
        angle = angles[(angles.index(self.angle) + 1) % len(angles)]
        if angle is Angle.FREE:
            self.pan(0j, size)
        self.angle = angle

    def pan(self, pixels: complex, size: tuple[int, int]) -> None:
        """The free camera takes over from where the picture is."""
        lens = self.lens(size)
        self._free(lens.centre + pixels / lens.px_per_m, lens.px_per_m, size)

    def zoom(self, factor: float, size: tuple[int, int], about: complex | None = None) -> None:
        """The free camera, about a pixel that stays put."""
        lens = self.lens(size)
        widest, closest = self._whole_track(size).px_per_m, CLOSEST_ZOOM * magnification(size)
        px_per_m = min(max(lens.px_per_m * factor, widest), closest)
        pivot = lens.centre if about is None else lens.to_world(about)
        self._free(pivot + (lens.centre - pivot) * lens.px_per_m / px_per_m, px_per_m, size)

    def _free(self, centre: complex, px_per_m: float, size: tuple[int, int]) -> None:
        x = min(max(centre.real, self._low.real), self._high.real)
        y = min(max(centre.imag, self._low.imag), self._high.imag)
        self._free_centre, self._free_zoom = complex(x, y), px_per_m / magnification(size)
        self.angle = Angle.FREE

    def _whole_track(self, size: tuple[int, int]) -> Lens:
        span, scale = self._high - self._low, ui_scale(size)
        width, height = (side - taken * scale for side, taken in zip(size, PANELS, strict=True))
        px_per_m = min(width / span.real, height / span.imag)
        return Lens(self._low + span / 2 + 1j * TRACK_RAISED * scale / px_per_m, px_per_m, 0, size)
