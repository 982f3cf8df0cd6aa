"""A camera that leads a car, and the lens that turns metres into pixels."""

import cmath
import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, TypeVar

from race.frames.frame import Frame
from rules.arrays import Flags, Floats, Points
from rules.motion import Motion
from rules.units import CAR_LENGTH_M, MPS_PER_MPH

REFERENCE_PX = 720
"""Zooms are pixels a metre in a viewport whose shorter side is this long."""
WIDEST_SHAPE = 3.6
"""A viewport longer than this many times its shorter side zooms in rather than show more."""
MIN_ZOOM = 14 / CAR_LENGTH_M
USUAL_ZOOMS = (4.0, 10.0)
MOTION_BLUR = 1.18
TOP_MPS = 215 * MPS_PER_MPH
"""The top speed of the fastest car in the game."""
ZOOM_CURVE = 1.5
"""The picture shrinks more slowly than the speed grows, so the ground rushes by ever faster."""
LEAD, MOST_LEAD = 0.28, 0.41
"""How far the car drops back from the centre, as a share of the viewport's shorter side.

It drops further only as it must, to keep the road in view.
"""
SPARE_ROAD = 1.03
"""The view takes in this much more road, to allow for the camera's lag."""
LONG_SIDE_LEAD = 0.2
"""The car drops back by this share of the longer side, if that is more."""
FULL_LEAD_MPS = 40.0
NOSE_LEAD_MPS = 9.0
"""A car at rest is led as if it rolled forward at this speed."""
PATH_FROM_MPS = 6.0
"""Any slower, and the nose says more of where a car will go than its path does."""
LEAD_LAG_S = 0.28
ZOOM_OUT_LAG_S = 0.2
ZOOM_IN_LAG_S = 1.8
TURN_LAG_S = 0.3
FASTEST_TURN_RAD_PER_S = 1.8
GLIDE_LAG_S = 0.25
LONGEST_GLIDE_M = 60.0
"""The camera glides after a car that is put back on the road, and cuts to one further off."""
PUT_BACK_M = 5.0

Where = TypeVar("Where", complex, Points)


class Distance(StrEnum):
    CLOSE = "close"
    STANDARD = "standard"
    FAR = "far"

    def further(self, steps: int = 1) -> "Distance":
        """After the furthest comes the closest."""
        distances = list(Distance)
        return distances[(distances.index(self) + steps) % len(distances)]


class Framing(NamedTuple):
    """How long the car is at 720p, at rest and at top speed, and the road that is kept in view."""

    rest_px: float
    top_px: float
    ahead_s: float

    def zoom(self, speed_mps: float) -> float:
        pace = min(speed_mps / TOP_MPS, 1.0) ** ZOOM_CURVE
        car_px = self.rest_px / (1 + (self.rest_px / self.top_px - 1) * pace)
        widest = (0.5 + MOST_LEAD) * REFERENCE_PX / (self.ahead_s * max(speed_mps, 1.0))
        return max(min(car_px / CAR_LENGTH_M, widest), MIN_ZOOM)

    def lead(self, speed_mps: float) -> float:
        ahead_px = SPARE_ROAD * self.ahead_s * speed_mps * self.zoom(speed_mps)
        return min(max(ahead_px / REFERENCE_PX - 0.5, LEAD), MOST_LEAD)


FRAMINGS = {
    Distance.CLOSE: Framing(66, 34, 0.8),
    Distance.STANDARD: Framing(54, 26.1, 1.1),
    Distance.FAR: Framing(42, 18.5, 1.5),
}


@dataclass(frozen=True)
class Lens:
    """What a viewport shows. `angle` is how far the world is turned clockwise on the screen."""

    centre: complex
    px_per_m: float
    angle: float
    size: tuple[int, int]
    zooms: tuple[float, float] = USUAL_ZOOMS
    """The widest and the closest zoom that its camera usually has. The track is painted to suit."""
    blur: float = 1.0
    """How much more than usual the painted track may be stretched, as it is rushing past."""

    @cached_property
    def gain(self) -> complex:
        """Multiply a step in the world by this to get the step on the screen."""
        return cmath.rect(self.px_per_m, self.angle)

    @property
    def right(self) -> complex:
        """The direction in the world that points to the right of the screen."""
        return cmath.rect(1, -self.angle)

    def to_screen(self, points: Where) -> Where:
        return (points - self.centre) * self.gain + complex(*self.size) / 2

    def to_world(self, pixels: Where) -> Where:
        return (pixels - complex(*self.size) / 2) / self.gain + self.centre

    def shows(self, pixels: Points, margin_px: Floats | float = 0.0) -> Flags:
        width, height = self.size
        across = abs(pixels.real - width / 2) <= width / 2 + margin_px
        return across & (abs(pixels.imag - height / 2) <= height / 2 + margin_px)

    @cached_property
    def reach_m(self) -> complex:
        """Half the width and height of the upright box in the world that holds the view."""
        width, height = self.size
        cos, sin = abs(math.cos(self.angle)), abs(math.sin(self.angle))
        return complex(width * cos + height * sin, width * sin + height * cos) / 2 / self.px_per_m


def magnification(size: tuple[int, int]) -> float:
    """How much larger the world is drawn in this viewport than at 720p."""
    return max(min(size), max(size) / WIDEST_SHAPE, 1) / REFERENCE_PX


class Camera:
    """It keeps the race's time, so it rests in a pause and cuts when a replay goes back."""

    def __init__(self, distance: Distance = Distance.STANDARD, *, car_up: bool = False) -> None:
        self.distance, self.car_up = distance, car_up
        self.car = 0
        self._time_s = math.inf
        self._position = self._slack = self._pull = self._lead = 0j
        self._speed_mps = self._angle = 0.0

    def follow(self, frame: Frame, car: int) -> None:
        position, velocity = complex(frame.position[car]), complex(frame.velocity[car])
        dt_s = frame.time_s - self._time_s
        jump = position - self._position - velocity * dt_s if dt_s >= 0 else 0j
        if car != self.car or dt_s < 0 or abs(jump) > LONGEST_GLIDE_M:
            dt_s = math.inf
        elif abs(jump) > PUT_BACK_M:
            self._slack -= jump
        self.car, self._time_s, self._position = car, frame.time_s, position
        self._slack *= 1 - closed(dt_s, GLIDE_LAG_S)

        driving = frame.motion.item(car) == Motion.DRIVING
        way = way_of(frame, car)
        self._lead_towards(velocity + (way * NOSE_LEAD_MPS if driving else 0), dt_s)
        lag_s = ZOOM_OUT_LAG_S if abs(velocity) > self._speed_mps else ZOOM_IN_LAG_S
        self._speed_mps += (abs(velocity) - self._speed_mps) * closed(dt_s, lag_s)
        if not self.car_up:
            self._angle = 0.0
        elif driving or math.isinf(dt_s):
            self._turn_to(-math.pi / 2 - cmath.phase(way), dt_s)

    def lens(self, size: tuple[int, int]) -> Lens:
        framing, speed_mps = FRAMINGS[self.distance], self._speed_mps
        zoom, turn = framing.zoom(speed_mps) * magnification(size), cmath.rect(1, self._angle)
        lead, lead_px = self._lead * turn, framing.lead(speed_mps) * min(size)
        across, down = (max(lead_px, LONG_SIDE_LEAD * side) for side in size)
        lead_m = complex(lead.real * across, lead.imag * down) / turn / zoom
        zooms = framing.top_px / CAR_LENGTH_M, framing.rest_px / CAR_LENGTH_M
        return Lens(
            self._position + self._slack + lead_m, zoom, self._angle, size, zooms, MOTION_BLUR
        )

    def _lead_towards(self, velocity: complex, dt_s: float) -> None:
        """Smoothed twice, so that not even a crash jerks the picture."""
        share = closed(dt_s, LEAD_LAG_S)
        before = self._pull
        self._pull += (velocity / max(abs(velocity), FULL_LEAD_MPS) - self._pull) * share
        self._lead += (self._pull + (before - self._pull) * (1 - share) / 2 - self._lead) * share

    def _turn_to(self, angle: float, dt_s: float) -> None:
        step = math.remainder(angle - self._angle, math.tau) * closed(dt_s, TURN_LAG_S)
        self._angle += math.copysign(min(abs(step), FASTEST_TURN_RAD_PER_S * dt_s), step)


def way_of(frame: Frame, car: int) -> complex:
    """The way that a car is going, however its nose swings. In reverse, the way that it came."""
    nose, velocity = cmath.rect(1, frame.heading.item(car)), complex(frame.velocity.item(car))
    forward = velocity if (velocity / nose).real >= 0 else -velocity
    way = forward + nose * max(PATH_FROM_MPS - abs(velocity), 0.0)
    return way / abs(way)


def closed(dt_s: float, lag_s: float) -> float:
    """The share of a gap that smoothing closes in this time."""
    return 1 - math.exp(-dt_s / lag_s)
