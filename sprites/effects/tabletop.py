"""Particles and pop-up words for the tabletop games. Sizes are in yards or in hexes."""

import cmath
import math
import random
from typing import Literal, NamedTuple

import pygame

from sprites import vector
from sprites.animals import art
from sprites.animals.parts import puff, star
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.palette import WHITE, Colour, ink_on

Shape = Literal["puff", "star", "rock", "glow"]
DUST: Colour = (236, 226, 204)
PAINTED_PX = 40
WORDS_S = 1.4
WORDS_SIZE = 17
WORDS_PITCH = 29
NEARBY = 9


class Particle(NamedTuple):
    born_s: float
    life_s: float
    shape: Shape
    at: complex
    drift: complex
    size: float
    colour: Colour
    opacity: float = 1.0


class _Words(NamedTuple):
    born_s: float
    at: complex
    row: int
    text: str
    colour: Colour


class TabletopEffects:
    def __init__(self, canvas: Canvas, unit_m: float) -> None:
        self.time_s = 0.0
        self._canvas, self._unit_m, self._chance = canvas, unit_m, random.Random(0)
        self._particles: list[Particle] = []
        self._words: list[_Words] = []

    def update(self, dt_s: float) -> None:
        now = self.time_s = self.time_s + dt_s
        self._particles = [each for each in self._particles if now < each.born_s + each.life_s]
        self._words = [each for each in self._words if now < each.born_s + WORDS_S]

    def say(self, at: complex, text: str, colour: Colour) -> None:
        """The words go above whatever is still being said nearby."""
        taken = {w.row for w in self._words if abs(w.at - at) < NEARBY * self._unit_m}
        row = min(set(range(len(taken) + 1)) - taken)
        self._words.append(_Words(self.time_s, at, row, text, colour))

    def burst(
        self, at: complex, shape: Shape, count: int, reach: float, colour: Colour = WHITE
    ) -> None:
        for _ in range(count):
            drift, size = self._scatter(reach), self._chance.uniform(1, 1.7)
            self._particles.append(Particle(self.time_s, 0.7, shape, at, drift, size, colour))

    def throw(self, start: complex, end: complex, seconds: float) -> None:
        self._particles.append(
            Particle(self.time_s, seconds, "rock", start, end - start, 1.6, WHITE)
        )

    def draw(self, lens: Lens, *shapes: Shape) -> None:
        for particle in self._particles:
            if particle.shape in shapes and particle.born_s <= self.time_s:
                self._draw_particle(lens, particle)

    def draw_words(self, lens: Lens) -> None:
        canvas, scale = self._canvas, self._canvas.scale
        for words in self._words:
            age = (self.time_s - words.born_s) / WORDS_S
            rise = 40 + WORDS_PITCH * words.row + 14 * (1 - math.exp(-12 * age))
            at, size = lens.to_screen(words.at) - 1j * rise * scale, round(WORDS_SIZE * scale)
            width, _ = canvas.measure(words.text, size, bold=True)
            box = pygame.Rect(0, 0, width + 20 * scale, 25 * scale)
            box.center = round(at.real), round(at.imag)
            if canvas.rect.contains(box):
                opacity = min(6 * (1 - age), 1)
                ink = ink_on(words.colour)
                canvas.panel(box.inflate(4 * scale, 4 * scale), WHITE, radius=99, opacity=opacity)
                canvas.panel(box, words.colour, radius=99, opacity=opacity)
                canvas.text(
                    words.text, box.center, size, ink, anchor="center", bold=True, opacity=opacity
                )

    def _scatter(self, reach: float) -> complex:
        distance_m = reach * self._unit_m * self._chance.uniform(0.45, 1)
        return cmath.rect(distance_m, self._chance.uniform(0, math.tau))

    def _draw_particle(self, lens: Lens, particle: Particle) -> None:
        canvas, shape = self._canvas, particle.shape
        painted = round(PAINTED_PX * canvas.scale)
        age = (self.time_s - particle.born_s) / particle.life_s
        if shape == "glow":
            gone, swell, left = age, 0.6 + 0.6 * age, 1 - age
        elif shape == "rock":
            gone, swell, left = age, 1 + math.sin(math.pi * age), 1
        else:
            gone, swell, left = 1 - (1 - age) ** 3, 1 + 0.4 * age, 2 * (1 - age)
        canvas.sprite(
            canvas.painted(_paint, shape, painted),
            lens.to_screen(particle.at + particle.drift * gone),
            zoom=particle.size * swell * self._unit_m * lens.px_per_m / painted,
            angle=6 * age if shape in ("star", "rock") else 0,
            tint=particle.colour,
            opacity=min(particle.opacity * left, 1),
        )


def _paint(shape: Shape, size_px: int) -> pygame.Surface:
    if shape == "rock":
        return art.rock(size_px)
    if shape == "glow":
        return vector.glow(size_px, 1.4)
    shapes = star(0, 0, 0) if shape == "star" else puff(0, 0, 8, WHITE, 0.6)
    return vector.render(shapes, (28, 28), size_px / 28)
