"""Dust, stars, flying rocks and the words that pop up over an animal."""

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
from sprites.palette import NIGHT, WHITE, Colour, lightness

Shape = Literal["puff", "star", "rock"]
DUST: Colour = (236, 226, 204)
PAINTED_PX = 40
WORDS_S = 1.4
WORDS_SIZE = 17
WORDS_PITCH = 29
NEARBY_YARDS = 9


class _Speck(NamedTuple):
    born_s: float
    life_s: float
    shape: Shape
    at: complex
    drift: complex
    yards: float
    colour: Colour


class _Words(NamedTuple):
    born_s: float
    at: complex
    row: int
    text: str
    colour: Colour


class DerbyEffects:
    def __init__(self, canvas: Canvas, yard_m: float) -> None:
        self.time_s = 0.0
        self._canvas, self._yard_m, self._chance = canvas, yard_m, random.Random(0)
        self._specks: list[_Speck] = []
        self._words: list[_Words] = []

    def update(self, dt_s: float) -> None:
        now = self.time_s = self.time_s + dt_s
        self._specks = [each for each in self._specks if now < each.born_s + each.life_s]
        self._words = [each for each in self._words if now < each.born_s + WORDS_S]

    def say(self, at: complex, text: str, colour: Colour) -> None:
        """Above whatever is still being said nearby."""
        taken = {w.row for w in self._words if abs(w.at - at) < NEARBY_YARDS * self._yard_m}
        row = min(set(range(len(taken) + 1)) - taken)
        self._words.append(_Words(self.time_s, at, row, text, colour))

    def burst(
        self, at: complex, shape: Shape, count: int, yards: float, colour: Colour = WHITE
    ) -> None:
        for _ in range(count):
            way = cmath.rect(self._chance.uniform(0.5, 1), self._chance.uniform(0, math.tau))
            drift, size = way * yards * self._yard_m, self._chance.uniform(1, 1.7)
            self._specks.append(_Speck(self.time_s, 0.7, shape, at, drift, size, colour))

    def throw(self, start: complex, end: complex, seconds: float) -> None:
        self._specks.append(_Speck(self.time_s, seconds, "rock", start, end - start, 1.6, WHITE))

    def draw(self, lens: Lens, *shapes: Shape) -> None:
        for speck in self._specks:
            if speck.shape in shapes:
                self._draw_speck(lens, speck)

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
                ink = NIGHT if lightness(words.colour) > 0.55 else WHITE
                canvas.panel(box.inflate(4 * scale, 4 * scale), WHITE, radius=99, opacity=opacity)
                canvas.panel(box, words.colour, radius=99, opacity=opacity)
                canvas.text(
                    words.text, box.center, size, ink, anchor="center", bold=True, opacity=opacity
                )

    def _draw_speck(self, lens: Lens, speck: _Speck) -> None:
        canvas, painted = self._canvas, round(PAINTED_PX * self._canvas.scale)
        picture = canvas.cached((speck.shape, painted), lambda: _paint(speck.shape, painted))
        age = (self.time_s - speck.born_s) / speck.life_s
        flies = speck.shape == "rock"
        gone, swell = (age, math.sin(math.pi * age)) if flies else (1 - (1 - age) ** 3, 0.4 * age)
        canvas.sprite(
            picture,
            lens.to_screen(speck.at + speck.drift * gone),
            zoom=speck.yards * (1 + swell) * self._yard_m * lens.px_per_m / painted,
            angle=0 if speck.shape == "puff" else 6 * age,
            tint=speck.colour,
            opacity=1 if flies else min(2 * (1 - age), 1),
        )


def _paint(shape: Shape, size_px: int) -> pygame.Surface:
    if shape == "rock":
        return art.rock(size_px)
    shapes = star(0, 0, 0) if shape == "star" else puff(0, 0, 8, WHITE, 0.6)
    return vector.render(shapes, (28, 28), size_px / 28)
