"""Marks on the ground and particles over it. When a pool is full the oldest gives way."""

import cmath
import math
import random
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rules.arrays import Flags, Floats
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.palette import Colour
from sprites.vector import glow

MARKS = 900
MARKS_IN_VIEW, PARTICLES_IN_VIEW = 180, 56
"""In a pile-up the older ones fade early, to save time."""
PARTICLES = 320
FLASH_S = 0.2
"""A puff that is gone sooner than this is a flash."""
PARTICLE_DRAG_S = 0.45
STREAK_S = 0.06
PUFF_SIZES_PER_DOUBLING = 6
SOFT = 1.2
SHARD_TURNS_RAD = 11


@dataclass(frozen=True)
class Track:
    """What a tyre leaves behind."""

    colour: Colour
    opacity: float
    width_m: float
    life_s: float


@dataclass(frozen=True)
class Spray:
    """What is thrown up. It keeps `carry` of the car's velocity, and grows from birth to death."""

    form: Literal["puff", "bit", "streak", "shard"]
    colour: Colour
    opacity: float
    size_m: tuple[float, float]
    life_s: float
    carry: float
    scatter_mps: float

    def thrown(self, car_velocity: complex, chance: random.Random) -> complex:
        speed_mps, angle = self.scatter_mps * chance.uniform(0.3, 1), chance.uniform(0, math.tau)
        return car_velocity * self.carry + cmath.rect(speed_mps, angle)


class _Pool:
    def __init__(self, size: int) -> None:
        self._born_s = np.full(size, -np.inf)
        self._life_s = np.ones(size)
        self._origin = np.zeros(size, np.complex128)
        self._raised = np.zeros(size, np.bool_)
        self._next = 0
        self._empty_from_s = {False: -math.inf, True: -math.inf}
        """On the ground, and on the bridge."""

    def clear(self) -> None:
        self._born_s[:] = -np.inf

    def alive(self, time_s: float) -> Flags:
        ages = self._ages(time_s)
        return (ages >= 0) & (ages < 1)

    def _ages(self, time_s: float) -> Floats:
        """As shares of a life."""
        lived_s: Floats = time_s - self._born_s
        return lived_s / self._life_s

    def _take(self, time_s: float, life_s: float, origin: complex, raised: bool) -> int:
        slot, self._next = self._next, (self._next + 1) % len(self._origin)
        self._born_s[slot], self._life_s[slot] = time_s, life_s
        self._origin[slot], self._raised[slot] = origin, raised
        self._empty_from_s[raised] = max(self._empty_from_s[raised], time_s + life_s)
        return slot


class Marks(_Pool):
    def __init__(self) -> None:
        super().__init__(MARKS)
        self._end = np.zeros(MARKS, np.complex128)
        self._width_m = np.zeros(MARKS)
        self._paint = np.zeros((MARKS, 4))

    def add(
        self, track: Track, time_s: float, start: complex, end: complex, *, raised: bool
    ) -> None:
        slot = self._take(time_s, track.life_s, start, raised)
        self._end[slot], self._width_m[slot] = end, track.width_m
        self._paint[slot] = *track.colour, 255 * track.opacity

    def draw(self, canvas: Canvas, lens: Lens, time_s: float, *, raised: bool) -> None:
        if time_s >= self._empty_from_s[raised]:
            return
        slots = (self.alive(time_s) & (self._raised == raised)).nonzero()[0]
        slots = slots[lens.shows(lens.to_screen(self._origin[slots]), 40)]
        if not len(slots):
            return
        slots = slots[(-self._born_s[slots]).argsort(kind="stable")[:MARKS_IN_VIEW]]
        left = 1 - np.maximum(self._ages(time_s)[slots], np.arange(len(slots)) / MARKS_IN_VIEW)
        paints = self._paint[slots]
        paints[:, 3] *= np.minimum(2 * left, 1)
        starts, ends = lens.to_screen(self._origin[slots]), lens.to_screen(self._end[slots])
        widths = self._width_m[slots] * lens.px_per_m
        canvas.strokes(starts, ends, widths, paints.round().astype(np.int64))


class Particles(_Pool):
    def __init__(self) -> None:
        super().__init__(PARTICLES)
        self._velocity = np.zeros(PARTICLES, np.complex128)
        self._sprays: dict[int, Spray] = {}

    def add(
        self, spray: Spray, time_s: float, origin: complex, velocity: complex, *, raised: bool
    ) -> None:
        slot = self._take(time_s, spray.life_s, origin, raised)
        self._velocity[slot], self._sprays[slot] = velocity, spray

    def draw(self, canvas: Canvas, lens: Lens, time_s: float, *, raised: bool) -> None:
        if time_s >= self._empty_from_s[raised]:
            return
        ages = self._ages(time_s)
        slots = np.flatnonzero(self.alive(time_s) & (self._raised == raised))
        if not len(slots):
            return
        slowed = np.exp((self._born_s[slots] - time_s) / PARTICLE_DRAG_S)
        velocity = self._velocity[slots]
        pixels = lens.to_screen(self._origin[slots] + velocity * PARTICLE_DRAG_S * (1 - slowed))
        tails = pixels - velocity * slowed * STREAK_S * lens.gain
        seen = np.flatnonzero(lens.shows(pixels, 30))
        seen = seen[np.argsort(self._born_s[slots[seen]], kind="stable")[-PARTICLES_IN_VIEW:]]
        hurried = ((len(seen) - np.arange(len(seen))) / (PARTICLES_IN_VIEW + 1)) ** 5
        shown = slots[seen], np.maximum(ages[slots[seen]], hurried), pixels[seen], tails[seen]
        for slot, age, pixel, tail in zip(*(each.tolist() for each in shown), strict=True):
            _particle(canvas, self._sprays[slot], age, pixel, tail, lens.px_per_m)


def _particle(
    canvas: Canvas, spray: Spray, age: float, pixel: complex, tail: complex, px_per_m: float
) -> None:
    if spray.form == "puff" and spray.life_s < FLASH_S and not canvas.flashes:
        return
    born_m, dying_m = spray.size_m
    size_px = (born_m + (dying_m - born_m) * math.sqrt(age)) * px_per_m
    if spray.form == "streak":
        canvas.stroke(pixel, tail, size_px, (*spray.colour, round(255 * (1 - age * age))))
        return
    if spray.form == "shard":
        half = cmath.rect(size_px / 2, cmath.phase(pixel - tail) + SHARD_TURNS_RAD * age)
        canvas.stroke(
            pixel - half, pixel + half, size_px / 2, (*spray.colour, round(255 * (1 - age**3)))
        )
        return
    hardness, fading = (SOFT, age) if spray.form == "puff" else (5, age**3)
    draw_glow(canvas, pixel, size_px, spray.colour, spray.opacity * (1 - fading), hardness=hardness)


def draw_glow(
    canvas: Canvas,
    pixel: complex,
    size_px: float,
    tint: Colour,
    opacity: float,
    *,
    hardness: float = SOFT,
) -> None:
    """It is made in steps of size and never stretched, which is quick in software."""
    step = round(math.log2(max(size_px, 2)) * PUFF_SIZES_PER_DOUBLING)
    diameter = round(2 ** (step / PUFF_SIZES_PER_DOUBLING))
    texture = canvas.cached(("glow", hardness, diameter), lambda: glow(diameter, hardness))
    area = (pixel.real - diameter / 2, pixel.imag - diameter / 2, diameter, diameter)
    canvas.draw(texture, area, tint=tint, opacity=opacity)
