"""What comes off a car and flies: panels, guards, pods and a ramplate.

These are only a picture, and soon fade. What stays on the road as a danger is the race's debris.
"""

import cmath
import math
import random
from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import pygame

from race.frames.fittings import fittings_in
from race.frames.frame import Frame, Part
from race.setup import Setup
from rules.cars.armament import OUTSIDE, SIDES
from rules.cars.spec import Livery
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.cars import armament
from sprites.cars.parts import CARBON, GLASS, RUBBER, STEEL, Paintwork, panel
from sprites.effects.marks_and_particles import nearest_size
from sprites.effects.trails import on_bridge
from sprites.palette import BLACK, SHADOW_DIRECTION
from sprites.vector import box, disc, line, path, placed, render

Scrap = Literal["plate", "splinter", "trim", "door", "hub", "guard", "tread", "pod", "ramplate"]

MOST_PIECES = 40
LIFE_S, FADING_S = 1.9, 0.5
DRAG_S, GRAVITY_MPS2, BOUNCE = 0.9, 16.0, 0.45
KEEPS_SPEED = 0.85
GROWTH_PER_M = 0.16
SMALLEST_PX_PER_M = 7
FACES_M = {
    "front": CAR_LENGTH_M / 2,
    "back": -CAR_LENGTH_M / 2,
    "left": -0.5j * CAR_WIDTH_M,
    "right": 0.5j * CAR_WIDTH_M,
}
"""The middle of each side of a car, as ahead + i right."""
PANELS: tuple[Scrap, ...] = ("plate", "splinter", "trim")
_SIDES = np.s_[:, Part.FRONT_ARMOUR : Part.RIGHT_ARMOUR + 1]
_OFF_A_WHEEL: dict[str, Scrap] = {"hub": "hub", "guard": "guard", "tyre": "tread"}


class Flying(NamedTuple):
    scrap: Scrap
    livery: Livery
    born_s: float
    origin: complex
    velocity: complex
    lift_mps: float
    heading: float
    spin_rad: float
    """How far it turns before it comes to rest."""
    raised: bool

    def height_m(self, age_s: float) -> float:
        """It bounces once, and then slides."""
        for lift_mps in (self.lift_mps, self.lift_mps * BOUNCE):
            if age_s < (flight_s := 2 * lift_mps / GRAVITY_MPS2):
                return age_s * (lift_mps - GRAVITY_MPS2 * age_s / 2)
            age_s -= flight_s
        return 0.0


class Wreckage:
    def __init__(self, setup: Setup) -> None:
        self.pieces: deque[Flying] = deque(maxlen=MOST_PIECES)
        self._entrants, self._chance = setup.entrants, random.Random(setup.seed)
        self._before: Frame | None = None

    def clear(self) -> None:
        self.pieces.clear()
        self._before = None

    def update(self, frame: Frame) -> None:
        """Throw whatever the last frame had and this one has not."""
        before, self._before = self._before, frame
        while self.pieces and frame.time_s - self.pieces[0].born_s > LIFE_S:
            self.pieces.popleft()
        if before and _damage_of(before) != _damage_of(frame):
            for car, scrap, at_m in self._losses(before, frame):
                self.throw(scrap, frame, car, at_m, 7)

    def throw(self, scrap: Scrap, frame: Frame, car: int, at_m: complex, speed_mps: float) -> None:
        """It leaves that place on the car, more or less outward."""
        chance, heading = self._chance, frame.heading.item(car)
        way = cmath.phase(at_m) + chance.uniform(-1.5, 1.5) if at_m else chance.random() * math.tau
        fling = cmath.rect(speed_mps * chance.uniform(0.6, 1.3), heading + way)
        self.pieces.append(
            Flying(
                scrap,
                self._entrants[car].livery,
                frame.time_s,
                frame.position.item(car) + at_m * cmath.rect(1, heading),
                frame.velocity.item(car) * KEEPS_SPEED + fling,
                chance.uniform(3, 5) + speed_mps / 4,
                heading,
                chance.choice((-1, 1)) * chance.uniform(5, 13),
                bool(on_bridge(frame)[car]),
            )
        )

    def draw(self, canvas: Canvas, lens: Lens, time_s: float, *, raised: bool) -> None:
        if not self.pieces:
            return
        px_per_m = max(lens.px_per_m, SMALLEST_PX_PER_M * canvas.scale)
        art_px_per_m, view = nearest_size(px_per_m * 1.3, 2), canvas.rect
        view_m = abs(lens.reach_m)
        for piece in self.pieces:
            off_m = abs(piece.origin - lens.centre) - abs(piece.velocity) * DRAG_S
            if piece.raised != raised or off_m > view_m:
                continue
            age_s = max(time_s - piece.born_s, 0)
            gone = 1 - math.exp(-age_s / DRAG_S)
            pixel = lens.to_screen(piece.origin + piece.velocity * DRAG_S * gone)
            if not view.collidepoint(pixel.real, pixel.imag):
                continue
            texture = canvas.painted(_picture, piece.scrap, piece.livery, art_px_per_m)
            height_m, zoom = piece.height_m(age_s), px_per_m / art_px_per_m
            angle = piece.heading + piece.spin_rad * gone + lens.angle
            opacity = min(max(LIFE_S - age_s, 0) / FADING_S, 1)
            if height_m:
                cast = pixel + SHADOW_DIRECTION * height_m * lens.gain
                canvas.sprite(texture, cast, zoom=zoom, angle=angle, tint=BLACK, opacity=0.35)
            zoom *= 1 + GROWTH_PER_M * height_m
            canvas.sprite(texture, pixel, zoom=zoom, angle=angle, opacity=opacity)

    def _losses(self, before: Frame, frame: Frame) -> Iterator[tuple[int, Scrap, complex]]:
        bared = (frame.parts[_SIDES] <= 0) & (before.parts[_SIDES] > 0)
        for car, column in np.argwhere(bared).tolist():
            design, face = self._entrants[car].car.design, SIDES[column]
            plated = face == "front" and design and "ramplate" in design.accessories
            yield car, "ramplate" if plated else "door", FACES_M[face]
        newly = frame.fittings_lost & ~before.fittings_lost
        for car in newly.nonzero()[0].tolist():
            for fitting in sorted(fittings_in(newly.item(car))):
                if fitting in OUTSIDE:
                    yield car, "pod", FACES_M.get(OUTSIDE[fitting], 0j)
                else:
                    sort, corner, *_ = fitting.split(".")
                    end, side = corner.split("-")
                    yield car, _OFF_A_WHEEL[sort], 0.6 * FACES_M[end] + FACES_M[side]


def _damage_of(frame: Frame) -> tuple[bytes, bytes]:
    return frame.parts.tobytes(), frame.fittings_lost.tobytes()


def _picture(scrap: Scrap, livery: Livery, px_per_m: int) -> pygame.Surface:
    paint, extent_cm = Paintwork(livery.body, livery.trim), (120, 90)
    match scrap:
        case "plate":
            shapes = panel("M-46 -26L30 -34L48 -6L26 2L38 28L-34 30Z", paint.body)
            shapes += path("M-34 30L-40 4L26 2L38 28Z", paint.shade)
        case "splinter":
            shapes = panel("M-50 -6L14 -26L52 -8L8 4L-6 24Z", paint.shine)
        case "trim":
            shapes = panel("M-44 -14L44 -18L30 2L40 14L-36 12Z", paint.trim)
        case "door":
            shapes, extent_cm = (
                panel("M-78 -36H50L78 -6L66 8L76 36H-70L-60 4Z", paint.body),
                (176, 96),
            )
            shapes += path("M-60 -26H42L58 -8H-52Z", GLASS) + line("M-60 20H60", paint.trim, 10)
        case "hub":
            shapes = (
                disc(0, 0, 34, RUBBER) + disc(0, 0, 29, armament.BRIGHT) + disc(0, 0, 10, CARBON)
            )
        case "guard":
            shapes = panel("M-50 20L-34 -20H34L50 20Z", paint.shade) + box(-28, -4, 56, 8, STEEL)
        case "tread":
            shapes = line("M-42 14Q0 -36 42 14", STEEL, 26, 0.5) + line(
                "M-42 14Q0 -36 42 14", RUBBER, 20
            )
        case "pod":
            shapes, extent_cm = armament.pod(paint), (190, 70)
        case "ramplate":
            shapes, extent_cm = placed(armament.ramplate(bold=False), 44), (110, 250)
    return render(shapes, extent_cm, px_per_m / 100)
