"""Draws the cars of a race, with their shadows and lights."""

import cmath
import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame

from race.frames.frame import Frame, Part
from race.setup import Setup
from rules.cars.spec import CarSpec, Livery
from rules.motion import Motion
from rules.units import CAR_LENGTH_M
from sprites.cache import Cache
from sprites.camera import Lens
from sprites.canvas import Canvas, Texture
from sprites.cars import art
from sprites.cars.posture import Posture, Postures
from sprites.cars.scars import SOOT, UNSCARRED, Scars, scarred
from sprites.effects.marks_and_particles import draw_glow, nearest_size
from sprites.palette import SHADOW_DIRECTION, WHITE, Colour
from sprites.surfaces.under_car import WET_FROM
from sprites.tyres import MARKINGS, compound_of, has_strategy

SIZES_PER_DOUBLING = 3
"""Art is made in steps of size, and shrunk from the step above."""
DISTANT_BOOST_PX = 26
DISTANT_BOOST = 0.28
"""A car shorter than that many pixels is drawn longer, by this share of what it lacks."""
SHADOW_REACH_M = 0.4
SHADOW_OPACITY = 0.5
SHADOW_SIZES_PER_DOUBLING = 8
SHADOW_STEP_DEGREES = 10
GROWTH_PER_M = 0.09
"""How much larger a car looks for each metre that it is off the ground."""
VAULT_M = 16.0
"""A vault is too low to be seen from above, so it is drawn at the mean of its height and this."""
GHOST_BLINKS_PER_S = 2.5
WRECK_FADES_S = 0.5
UPRIGHT = 0.05
"""The sine of a roll too small to show."""
LIT_BRAKE = 0.15
BRAKE_LAMPS = (-0.5 - 0.11j, -0.5 + 0.11j)
BRAKE_LIGHT: Colour = (255, 40, 30)
RAIN_LIGHT_PULSES_PER_S = 2.0
KEPT_PICTURES = 1200
KEPT_LAYERS = 600
PAINTINGS_PER_FRAME = 2

Picture = tuple[Texture, int]
"""A texture, and the length of the car in it in pixels."""


class _Pose(NamedTuple):
    centre: complex
    angle: float
    length_px: float
    art_px: int
    posture: Posture

    def at(self, lengths: complex) -> complex:
        """The pixel that is so many car lengths ahead and to the right."""
        return self.centre + lengths * cmath.rect(self.length_px, self.angle)


class CarSprites:
    def __init__(self, canvas: Canvas, setup: Setup) -> None:
        self.paintings = PAINTINGS_PER_FRAME
        """How many layers may be painted in one `draw`."""
        self.waiting = False
        """Set when a car has to be drawn in its old picture."""
        self.postures = Postures(setup)
        """Update them with every frame."""
        self._canvas = canvas
        self._entrants, self._banded = setup.entrants, has_strategy(setup)
        self.length_shares = [art.length_share(entrant.car) for entrant in setup.entrants]
        """How much of a car's length each one's picture fills."""
        self._pictures: Cache[Hashable, Picture] = Cache(KEPT_PICTURES)
        self._layers: Cache[Hashable, pygame.Surface] = Cache(KEPT_LAYERS)
        self._unscarred: Cache[Hashable, pygame.Surface] = Cache(KEPT_LAYERS)
        self._scars: Cache[Hashable, Scars] = Cache(KEPT_LAYERS)
        self._worn: dict[int, tuple[Hashable, Picture]] = {}
        self._paintings_left = PAINTINGS_PER_FRAME

    def draw(self, frame: Frame, lens: Lens, cars: list[int]) -> None:
        """All the shadows first, then the cars from the lowest up."""
        if not cars:
            return
        self._paintings_left = self.paintings
        poses = self._poses(frame, lens, cars)
        heights_m = {car: _seen_height_m(frame, car) for car in cars}
        length_px = CAR_LENGTH_M * lens.px_per_m
        for car, pose in poses.items():
            if not frame.ghost[car]:
                cast = SHADOW_DIRECTION * (SHADOW_REACH_M + heights_m[car]) * lens.gain
                shadow_px = nearest_size(
                    length_px * self.length_shares[car], SHADOW_SIZES_PER_DOUBLING
                )
                self._shadow(pose.centre + cast, pose.angle, shadow_px)
        for car in sorted(cars, key=heights_m.__getitem__):
            self._car(frame, car, poses[car])

    def draw_through(self, frame: Frame, lens: Lens, car: int, opacity: float) -> None:
        self._body(frame, car, self._poses(frame, lens, [car])[car], opacity)

    def _car(self, frame: Frame, car: int, pose: _Pose) -> None:
        self._body(frame, car, pose, 1.0)
        if frame.out[car]:
            return
        if frame.brake[car] > LIT_BRAKE:
            for lamp in BRAKE_LAMPS:
                at = pose.at(lamp * self.length_shares[car])
                draw_glow(self._canvas, at, 0.26 * pose.length_px, BRAKE_LIGHT, 1)
        if frame.wetness >= WET_FROM:
            beat = math.cos(math.tau * RAIN_LIGHT_PULSES_PER_S * frame.time_s + car)
            opacity = 0.75 + 0.25 * beat * self._canvas.flashes
            draw_glow(self._canvas, pose.at(-0.5), 0.3 * pose.length_px, BRAKE_LIGHT, opacity)

    def _poses(self, frame: Frame, lens: Lens, cars: list[int]) -> dict[int, _Pose]:
        length_px, poses = drawn_length_px(lens), {}
        for car in cars:
            own_px = length_px * (1 + GROWTH_PER_M * _seen_height_m(frame, car))
            poses[car] = _Pose(
                lens.to_screen(frame.position.item(car)),
                (frame.heading.item(car) + lens.angle) % math.tau,
                own_px,
                art_size_px(own_px),
                self.postures.of(frame, car),
            )
        return poses

    def _body(self, frame: Frame, car: int, pose: _Pose, opacity: float) -> None:
        """A rolling car shows its top or its floor, and beside that its flank."""
        opacity *= _presence(frame, car, self._canvas.flashes)
        facing, tipped = math.cos(roll := frame.roll.item(car)), math.sin(roll)
        face = (
            self._top(frame, car, pose) if facing >= 0 else self._aspect(art.underside, car, pose)
        )
        if abs(tipped) < UPRIGHT:
            self._lay(face, pose, 0, 1, opacity)
            if facing > 0 and self._entrants[car].car.look.turret:
                self._turret(frame, car, pose, opacity)
            return
        side = self._aspect(art.left_flank if tipped > 0 else art.right_flank, car, pose)
        lean = math.copysign(1, tipped * facing)
        self._lay(side, pose, -lean * 0.2 * abs(facing), abs(tipped), opacity)
        self._lay(face, pose, lean * 0.1 * abs(tipped), abs(facing), opacity)

    def _top(self, frame: Frame, car: int, pose: _Pose) -> Picture:
        """When many cars need new pictures at once, some wait a frame or two in their old ones."""
        art_px, scars = pose.art_px, self._scars_of(frame, car)
        band = MARKINGS[compound_of(frame, car)].colour if self._banded else None
        lean = pose.posture.lean_m * art_px / CAR_LENGTH_M
        lock, lean_px = pose.posture.lock_degrees, (round(lean.real), round(lean.imag))
        key = (car, art_px, scars, lock, band, lean_px)
        worn_key, worn = self._worn.get(car, (None, None))
        if worn and key == worn_key:
            return worn
        lower = (car, art_px, scars._replace(wear=UNSCARRED.wear), lock, band)
        upper = (car, art_px, scars)
        if key not in self._pictures:
            unpainted = (lower not in self._layers) + (upper not in self._layers)
            if unpainted and self._paintings_left <= 0 and worn:
                self.waiting = True
                return worn
            self._paintings_left -= unpainted
            if upper not in self._layers and art.duelling_design(self._entrants[car].car):
                self._paintings_left = 0  # Its body is a whole frame's work.

        def assemble() -> Picture:
            hull = self._layers.get(lower, lambda: self._layer(art.running_gear, *lower)).copy()
            hull.blit(self._layers.get(upper, lambda: self._layer(art.bodywork, *upper)), lean_px)
            return self._canvas.texture(hull), art_px

        self._worn[car] = key, (picture := self._pictures.get(key, assemble))
        return picture

    def _scars_of(self, frame: Frame, car: int) -> Scars:
        state = (
            frame.parts[car].tobytes(),
            frame.shed[car].tobytes(),
            frame.fittings_lost.item(car),
            frame.out.item(car),
            frame.burning.item(car),
        )
        return self._scars.get(state, lambda: Scars.of(frame, car))

    def _layer(
        self,
        paint: Callable[..., pygame.Surface],
        car: int,
        art_px: int,
        scars: Scars,
        *look: object,
    ) -> pygame.Surface:
        spec, livery = self._entrants[car].car, self._entrants[car].livery
        lost = scars.lost if art.shows_losses(spec) else art.WHOLE
        whole = self._unscarred.get(
            (paint, spec, livery, art_px, lost, *look),
            lambda: paint(spec, livery, art_px, *look, lost),
        )
        return scarred(whole, spec, scars, art_px / art.LENGTH_CM)

    def _turret(self, frame: Frame, car: int, pose: _Pose, opacity: float) -> None:
        art_px, dead = pose.art_px, frame.out[car] or frame.parts[car, Part.TURRET_WEAPONS] <= 0
        self._canvas.sprite(
            self._aspect(art.turret_top, car, pose)[0],
            pose.at(art.turret_place(self._entrants[car].car) + pose.posture.lean_m / CAR_LENGTH_M),
            zoom=pose.length_px / art_px,
            angle=pose.angle + float(frame.turret[car]),
            tint=SOOT if dead else WHITE,
            opacity=opacity,
        )

    def _aspect(
        self, paint: Callable[[CarSpec, Livery, float], pygame.Surface], car: int, pose: _Pose
    ) -> Picture:
        spec, livery = self._entrants[car].car, self._entrants[car].livery
        texture = self._canvas.cached(
            (paint, spec, livery, pose.art_px), lambda: paint(spec, livery, pose.art_px)
        )
        return texture, pose.art_px

    def _lay(
        self, picture: Picture, pose: _Pose, aside: float, breadth: float, opacity: float
    ) -> None:
        texture, art_px = picture
        zoom = pose.length_px / art_px
        area = pygame.FRect(0, 0, texture.width * zoom, max(texture.height * zoom * breadth, 1))
        centre = pose.at(aside * 1j)
        area.center = centre.real, centre.imag
        self._canvas.draw(texture, area, angle=pose.angle, opacity=opacity)

    def _shadow(self, centre: complex, angle: float, length_px: int) -> None:
        """It is blurred, so it can be made in steps of size and angle, and drawn as it is."""
        degrees = round(math.degrees(angle) / SHADOW_STEP_DEGREES) * SHADOW_STEP_DEGREES % 180
        texture = self._canvas.painted(art.shadow, length_px, degrees, SHADOW_OPACITY)
        self._canvas.sprite(texture, centre)


def art_size_px(length_px: float) -> int:
    step = math.ceil(math.log2(length_px) * SIZES_PER_DOUBLING)
    return round(math.pow(2, step / SIZES_PER_DOUBLING))


def drawn_length_px(lens: Lens) -> float:
    length_px = CAR_LENGTH_M * lens.px_per_m
    return length_px + DISTANT_BOOST * max(DISTANT_BOOST_PX - length_px, 0)


def _seen_height_m(frame: Frame, car: int) -> float:
    height_m: float = frame.height_m.item(car)
    return (
        math.sqrt(VAULT_M * height_m)
        if height_m > 0 and frame.motion[car] == Motion.VAULT
        else height_m
    )


def _presence(frame: Frame, car: int, blinks: bool) -> float:
    """A car that is rejoining blinks, and one that has finished is just faint.

    A wreck fades just before its spare joins. That has a bubble instead, so its driver can see it.
    """
    if frame.awaits_spare(car) and (left_s := frame.spare_due_s.item(car) - frame.time_s) > -1:
        return min(max(left_s / WRECK_FADES_S, 0.0), 1.0)
    if not frame.ghost[car] or frame.out[car] or frame.is_new_spare(car):
        return 1.0
    if frame.finished[car] or not blinks:
        return 0.65
    return 0.85 if frame.time_s * GHOST_BLINKS_PER_S % 1 < 0.5 else 0.3
