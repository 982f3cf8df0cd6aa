"""Draws the cars of a race, with their shadows and lights."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from race.frame import Frame
from race.setup import Setup
from rules.cars.spec import CarSpec, Livery
from rules.units import CAR_LENGTH_M
from sprites.cache import Cache
from sprites.camera import Lens
from sprites.canvas import Canvas, Texture
from sprites.cars import art
from sprites.palette import CYAN, SHADOW_DIRECTION, WHITE, Colour
from sprites.vector import glow

SIZES_PER_DOUBLING = 3
"""Art is made in steps of size, and shrunk from the step above."""
STEER_STEPS = 2
STEER_STEP_DEGREES = 12
DISTANT_BOOST_PX = 26
DISTANT_BOOST = 0.28
"""A car shorter than that many pixels is drawn longer, by this share of what it lacks."""
SHADOW_REACH_M = 0.4
SHADOW_OPACITY = 0.5
GROWTH_PER_M = 0.09
"""How much larger a car looks for each metre that it is off the ground."""
GHOST_BLINKS_PER_S = 2.5
UPRIGHT = 0.05
"""The sine of a roll too small to show."""
LIT_BRAKE = 0.15
BRAKE_LIGHT: Colour = (255, 40, 30)
GLOW_PX = 48
KEPT_PICTURES = 1200


@dataclass(frozen=True)
class _Pose:
    """A car on the screen."""

    centre: complex
    angle: float
    length_px: float

    @property
    def art_px(self) -> int:
        step = math.ceil(math.log2(self.length_px) * SIZES_PER_DOUBLING)
        return round(math.pow(2, step / SIZES_PER_DOUBLING))

    def at(self, lengths: complex) -> complex:
        """The pixel that is so many car lengths ahead and to the right."""
        return self.centre + lengths * cmath.rect(self.length_px, self.angle)


class Field:
    def __init__(self, canvas: Canvas, setup: Setup) -> None:
        self._canvas = canvas
        self._entrants = setup.entrants
        self._pictures: Cache[tuple[int, int, int], Texture] = Cache(KEPT_PICTURES)

    def draw(self, frame: Frame, lens: Lens, cars: list[int]) -> None:
        """All the shadows first, then the cars from the lowest up."""
        poses = {car: _pose(frame, lens, car) for car in cars}
        for car, pose in poses.items():
            if not frame.ghost[car]:
                self._shadow(pose, lens, frame.height_m[car])
        for car in sorted(cars, key=frame.height_m.__getitem__):
            self._car(frame, car, poses[car])

    def draw_through(self, frame: Frame, lens: Lens, car: int, opacity: float) -> None:
        """Show a car through whatever covers it."""
        self._body(frame, car, _pose(frame, lens, car), opacity * _presence(frame, car))

    def _car(self, frame: Frame, car: int, pose: _Pose) -> None:
        if frame.push[car]:
            flicker = 1 + 0.12 * math.sin(frame.time_s * 47 + car)
            self._glow(pose, -0.35, 2.0 * flicker + 1.05j, CYAN, 0.85)
            self._glow(pose, -0.62, 0.7 * flicker + 0.25j, WHITE, 1)
        self._body(frame, car, pose, _presence(frame, car))
        if frame.brake[car] > LIT_BRAKE:
            self._glow(pose, -0.54, 0.36 + 0.66j, BRAKE_LIGHT, 1)

    def _body(self, frame: Frame, car: int, pose: _Pose, opacity: float) -> None:
        """A rolling car shows its top or its floor, and beside that its flank."""
        facing, tipped = math.cos(frame.roll[car]), math.sin(frame.roll[car])
        face = (
            self._top(frame, car, pose) if facing >= 0 else self._aspect(art.underside, car, pose)
        )
        if abs(tipped) < UPRIGHT:
            self._lay(face, pose, 0, 1, opacity)
            return
        side = self._aspect(art.left_flank if tipped > 0 else art.right_flank, car, pose)
        lean = math.copysign(1, tipped * facing)
        self._lay(side, pose, -lean * 0.2 * abs(facing), abs(tipped), opacity)
        self._lay(face, pose, lean * 0.1 * abs(tipped), abs(facing), opacity)

    def _top(self, frame: Frame, car: int, pose: _Pose) -> Texture:
        entrant, art_px = self._entrants[car], pose.art_px
        lock = round(frame.steer[car] * STEER_STEPS) if art_px >= art.DETAILED_PX else 0
        return self._pictures.get(
            (car, art_px, lock),
            lambda: self._canvas.texture(
                art.portrait(entrant.car, entrant.livery, art_px, lock * STEER_STEP_DEGREES)
            ),
        )

    def _aspect(
        self, paint: Callable[[CarSpec, Livery, float], pygame.Surface], car: int, pose: _Pose
    ) -> Texture:
        spec, livery = self._entrants[car].car, self._entrants[car].livery
        return self._canvas.cached(
            (paint, spec.kind, livery, pose.art_px), lambda: paint(spec, livery, pose.art_px)
        )

    def _lay(
        self, texture: Texture, pose: _Pose, aside: float, breadth: float, opacity: float
    ) -> None:
        zoom = pose.length_px / pose.art_px
        area = pygame.FRect(0, 0, texture.width * zoom, max(texture.height * zoom * breadth, 1))
        centre = pose.at(aside * 1j)
        area.center = centre.real, centre.imag
        self._canvas.draw(texture, area, angle=pose.angle, opacity=opacity)

    def _shadow(self, pose: _Pose, lens: Lens, height_m: float) -> None:
        art_px = pose.art_px
        self._canvas.sprite(
            self._canvas.cached(("car shadow", art_px), lambda: art.shadow(art_px)),
            pose.centre + SHADOW_DIRECTION * (SHADOW_REACH_M + height_m) * lens.gain,
            zoom=CAR_LENGTH_M * lens.px_per_m / art_px,
            angle=pose.angle,
            opacity=SHADOW_OPACITY,
        )

    def _glow(self, pose: _Pose, ahead: float, size: complex, tint: Colour, opacity: float) -> None:
        """`ahead` and `size` are in car lengths."""
        area = pygame.FRect(0, 0, size.real * pose.length_px, size.imag * pose.length_px)
        centre = pose.at(ahead)
        area.center = centre.real, centre.imag
        texture = self._canvas.cached("car glow", lambda: glow(GLOW_PX, 1.2))
        self._canvas.draw(texture, area, angle=pose.angle, tint=tint, opacity=opacity)


def _pose(frame: Frame, lens: Lens, car: int) -> _Pose:
    length_px = CAR_LENGTH_M * lens.px_per_m
    length_px += DISTANT_BOOST * max(DISTANT_BOOST_PX - length_px, 0)
    return _Pose(
        lens.to_screen(complex(frame.position[car])),
        float(frame.heading[car] + lens.angle) % math.tau,
        length_px * (1 + GROWTH_PER_M * float(frame.height_m[car])),
    )


def _presence(frame: Frame, car: int) -> float:
    """A car that is rejoining blinks, and one that has finished is just faint."""
    if not frame.ghost[car]:
        return 1.0
    if frame.finished[car]:
        return 0.65
    return 0.85 if frame.time_s * GHOST_BLINKS_PER_S % 1 < 0.5 else 0.3
