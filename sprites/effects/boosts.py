"""Boosters, surges, jets and rams as they look: flames, arcs, dust, and the path of a charge."""

import cmath
import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from physics.boosts import Burn
from race.frames.frame import Frame
from race.setup import Setup
from rules.arrays import Flags, all_zero
from rules.events import Boost, Ejection, Event, Jump, Ram, TouchDown
from rules.motion import Motion
from rules.units import CAR_LENGTH_M
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.cars.car_sprites import GROWTH_PER_M, art_size_px, drawn_length_px
from sprites.effects import styles
from sprites.effects.jolts import jumped
from sprites.effects.marks_and_particles import Particles, draw_glow
from sprites.effects.styles import Spray
from sprites.effects.trails import on_bridge
from sprites.palette import CYAN, NIGHT, RED, WHITE, Colour
from sprites.vector import faded, line, path, render

POOL = 256
FRESH_S = 0.3
"""An older event, met by skipping through a replay, shows nothing."""
EXHAUST_EVERY_S = 0.035
EXHAUST = Spray("cloud", (236, 232, 226), 0.5, (1.4, 4.4), 0.9, 0.2, 3)
DUST = Spray("cloud", (222, 214, 198), 0.7, (2.0, 5.0), 0.7, 0.45, 1)
RAM_FLASH = Spray("glow", (255, 244, 210), 1, (4, 11), 0.22, 0.9, 0)
RING, RING_MPS = 12, 13.0
FIRE: tuple[Colour, Colour, Colour] = ((232, 70, 26), (255, 168, 40), (255, 248, 214))
BLUE_FIRE: tuple[Colour, Colour, Colour] = ((70, 70, 240), (70, 190, 255), (236, 250, 255))
CHEVRON_M, CHEVRONS_PER_S = 3.4, 4.0
MOST_CHEVRONS = 12


class _Jet(NamedTuple):
    """A flame. Places and lengths are in car lengths, and an angle of 0 points astern."""

    place: complex
    angle: float
    length: float
    colours: tuple[Colour, Colour, Colour]


JETS: dict[int, tuple[_Jet, ...]] = {
    Burn.ROCKET_BOOSTER: tuple(_Jet(-0.46 + y, 0, 1.5, FIRE) for y in (-0.1j, 0.1j)),
    Burn.BRAKING_BOOSTER: tuple(_Jet(0.46 + y, math.pi, 0.9, FIRE) for y in (-0.12j, 0.12j)),
    Burn.NITROUS_OXIDE: tuple(_Jet(-0.46 + y, 0, 0.8, BLUE_FIRE) for y in (-0.14j, 0.14j)),
}
JUMP_JETS = tuple(
    _Jet(complex(0.28 * x, 0.16 * y), cmath.phase(complex(0.7 - 0.4 * x, -y)), 0.62, FIRE)
    for x in (-1, 1)
    for y in (-1, 1)
)
ARCS: dict[int, int] = {Burn.CAPACITORS: 5, Burn.PLANT: 2}
"""How many arcs of lightning crawl over the car."""


class BoostEffects:
    def __init__(self, setup: Setup) -> None:
        sprays = EXHAUST, DUST, RAM_FLASH, styles.SPARK, styles.SMOKE
        self._particles = Particles(sprays, setup.seed, POOL, setup.time)
        self._time_s = self._puffed_s = math.inf
        self._rising: dict[int, float] = {}
        """The height of each car that has jumped, for as long as it climbs."""

    def update(self, frame: Frame, events: Sequence[Event]) -> None:
        if jumped(self._time_s, frame.time_s):
            self._particles.clear()
            self._puffed_s, self._rising = frame.time_s, {}
        self._time_s = frame.time_s
        for car, was_m in list(self._rising.items()):
            self._rising[car] = height_m = frame.height_m.item(car)
            if height_m < was_m or frame.motion.item(car) != Motion.DRIVING:
                del self._rising[car]
        for event in events:
            if frame.time_s - event.time_s < FRESH_S:
                self._show(frame, event)
        if not all_zero(frame.burn) and frame.time_s - self._puffed_s >= EXHAUST_EVERY_S:
            self._puffed_s = frame.time_s
            for car in (frame.burn == Burn.ROCKET_BOOSTER).nonzero()[0].tolist():
                self._throw([EXHAUST], frame, car, -1.4)

    def draw_under(
        self, canvas: Canvas, lens: Lens, frame: Frame, here: Flags, *, raised: bool
    ) -> None:
        self._particles.draw(canvas, lens, frame.time_s, raised=raised)
        for car, target in enumerate(frame.charging_at.tolist()):
            if target >= 0 and here[car]:
                _draw_charge(canvas, lens, frame, car, target)
        for car in self._rising:
            if here[car]:
                _draw_jets(canvas, lens, frame, car, JUMP_JETS)
        for car in frame.burn.nonzero()[0].tolist():
            if here[car]:
                _draw_jets(canvas, lens, frame, car, JETS.get(frame.burn.item(car), ()))

    def draw_over(self, canvas: Canvas, lens: Lens, frame: Frame, here: Flags) -> None:
        for car in frame.burn.nonzero()[0].tolist():
            if here[car] and (count := ARCS.get(frame.burn.item(car))):
                _draw_arcs(canvas, lens, frame, car, count)

    def _show(self, frame: Frame, event: Event) -> None:
        match event:
            case Boost() if event.difficulty:
                self._throw([EXHAUST] * 3 + [styles.SPARK] * 6, frame, event.car, -0.6)
            case Jump():
                self._rising[event.car] = 0.0
                self._ring(frame, event.car)
            case TouchDown():
                self._ring(frame, event.car)
                self._throw([styles.SPARK] * 14, frame, event.car)
            case Ram():
                self._throw([RAM_FLASH, *[styles.SPARK] * 16], frame, event.car, 0.5)
            case Ejection():
                self._throw([styles.SMOKE] * 3 + [styles.SPARK] * 6, frame, event.car)

    def _throw(self, sprays: list[Spray], frame: Frame, car: int, ahead: float = 0.0) -> None:
        """They start so many car lengths ahead of its middle."""
        at = frame.position.item(car) + cmath.rect(ahead * CAR_LENGTH_M, frame.heading.item(car))
        raised = bool(on_bridge(frame)[car])
        self._particles.burst(sprays, frame.time_s, at, frame.velocity.item(car), raised=raised)

    def _ring(self, frame: Frame, car: int) -> None:
        at, velocity = frame.position.item(car), frame.velocity.item(car)
        raised = bool(on_bridge(frame)[car])
        for way in np.exp(1j * math.tau * np.arange(RING) / RING).tolist():
            self._particles.burst(
                [DUST], frame.time_s, at + 2 * way, velocity, raised=raised, drift=RING_MPS * way
            )


def _placed(lens: Lens, frame: Frame, car: int) -> tuple[complex, complex]:
    """The car's middle on the screen, and the step from its tail to its nose."""
    length_px = drawn_length_px(lens) * (1 + GROWTH_PER_M * frame.height_m.item(car))
    along = cmath.rect(length_px, frame.heading.item(car) + lens.angle)
    return lens.to_screen(frame.position.item(car)), along


def _draw_jets(canvas: Canvas, lens: Lens, frame: Frame, car: int, jets: Sequence[_Jet]) -> None:
    centre, along = _placed(lens, frame, car)
    for n, jet in enumerate(jets):
        flicker = 1 + 0.14 * math.sin(83 * frame.time_s + 2.1 * n + car) * canvas.flashes
        length_px, nozzle = jet.length * abs(along) * flicker, centre + jet.place * along
        angle, art_px = cmath.phase(along) + jet.angle, art_size_px(jet.length * abs(along))
        middle = nozzle - cmath.rect(length_px / 2, angle)
        draw_glow(canvas, (nozzle + middle) / 2, 1.1 * art_px, jet.colours[1], 0.3)
        picture = canvas.painted(_flame_picture, jet.colours, art_px)
        canvas.sprite(picture, middle, zoom=length_px / art_px, angle=angle)


def flame(colours: tuple[Colour, Colour, Colour]) -> str:
    """Three tongues, one in another, from a nozzle at x = 50 to a tip at -50."""
    tongues = zip(colours, (100, 74, 42), (15, 11, 7), (0.85, 1, 1), strict=True)
    return "".join(
        path(
            f"M50 {-wide / 2}"
            f"C{50 - long / 5} {-1.3 * wide} {50 - long / 2} {-wide / 2} {50 - long} 0"
            f"C{50 - long / 2} {wide / 2} {50 - long / 5} {1.3 * wide} 50 {wide / 2}Z",
            colour,
            opacity=opacity,
        )
        for colour, long, wide, opacity in tongues
    )


def _flame_picture(colours: tuple[Colour, Colour, Colour], length_px: int) -> pygame.Surface:
    return render(flame(colours), (100, 30), length_px / 100)


def _draw_arcs(canvas: Canvas, lens: Lens, frame: Frame, car: int, count: int) -> None:
    """Made from the time alone. With flashing off they stand still."""
    centre, along = _placed(lens, frame, car)
    chance = random.Random(car + 64 * round(frame.time_s * 18) * canvas.flashes)
    draw_glow(canvas, centre - 0.2 * along, 1.5 * abs(along), CYAN, 0.08 * count)
    for _ in range(count):
        at = complex(chance.uniform(-0.3, 0.4), chance.choice((-0.22, 0.22)))
        for _ in range(4):
            to = at + complex(chance.uniform(-0.24, -0.1), chance.uniform(-0.14, 0.14))
            for width, paint in ((3.2, (*CYAN, 170)), (1.2, WHITE)):
                canvas.stroke(centre + at * along, centre + to * along, width * canvas.scale, paint)
            at = to


def _draw_charge(canvas: Canvas, lens: Lens, frame: Frame, car: int, target: int) -> None:
    """Red chevrons run from the ramplate along the road, to a little beyond the target."""
    at, heading = frame.position.item(car), frame.heading.item(car)
    reach_m = abs(frame.position.item(target) - at) + 2 * CAR_LENGTH_M
    if abs(at - lens.centre) > abs(lens.reach_m) + reach_m:
        return
    size_px = art_size_px(0.8 * drawn_length_px(lens))
    picture, slid = canvas.painted(_chevron, size_px), frame.time_s * CHEVRONS_PER_S % 1
    count = min(int(reach_m / CHEVRON_M), MOST_CHEVRONS)
    for n in range(count):
        ahead_m = CAR_LENGTH_M / 2 + (n + slid) * CHEVRON_M
        opacity = min(2 * (count - n - slid) / count, 1.0)
        where = lens.to_screen(at + cmath.rect(ahead_m, heading))
        canvas.sprite(picture, where, angle=heading + lens.angle, opacity=opacity)
    nose = lens.to_screen(at + cmath.rect(CAR_LENGTH_M / 2, heading))
    draw_glow(canvas, nose, 1.3 * drawn_length_px(lens), RED, 0.8)


def _chevron(size_px: int) -> pygame.Surface:
    outline = "M-14 -34L16 0L-14 34"
    edged = faded(line(outline, NIGHT, 22), 0.45) + line(outline, RED, 14)
    return render(edged, (60, 100), size_px / 100)
