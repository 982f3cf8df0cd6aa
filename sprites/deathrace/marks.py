"""What is laid on the hexes: shading, outlines, paths, arrows and tags. Places are in metres."""

import cmath
import math
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise

import pygame

from race.deathrace.hex_track import HexTrack
from sprites import vector
from sprites.camera import Lens
from sprites.canvas import Canvas, rounded
from sprites.deathrace.ground import breadth_m
from sprites.lettering import Lettering
from sprites.palette import AMBER, GREEN, NIGHT, RED, Colour, ink_on

RISKY_BELOW = 0.7
UNIT = 100
"""Shapes are drawn for a hex of this breadth."""


def risk_colour(chance: float) -> Colour:
    return GREEN if chance == 1 else AMBER if chance >= RISKY_BELOW else RED


class HexMarks:
    def __init__(self, canvas: Canvas, table: HexTrack, lens: Callable[[], Lens]) -> None:
        self.canvas, self._lens = canvas, lens
        self.hex_m = breadth_m(table)
        corners = (table.corners(0) - table.centres[0]) * UNIT / self.hex_m
        self._corners = tuple(corners.round(2).tolist())
        self.look()

    def look(self) -> None:
        """Call this once a frame, before any mark."""
        self.lens = self._lens()
        self.hex_px = round(self.hex_m * self.lens.px_per_m)

    def shade(self, at: complex, chance: float, opacity: float) -> None:
        """Plain where it is safe, striped where there is a risk, and crossed where it is great."""
        colour = risk_colour(chance)
        self._stamp(("shade", colour), lambda: self._swatch(colour), at, opacity)

    def _swatch(self, colour: Colour) -> str:
        outline = self._outline(0.88)
        stripes = vector.line("M-24 8L8 -24M-20 20L20 -20M-8 24L24 -8", colour, 3.5, 0.85)
        cross = vector.line("M-14 14L14 -14M-14 -14L14 14", colour, 6, 0.9)
        pattern = {AMBER: stripes, RED: cross}.get(colour, "")
        fill = vector.path(outline, colour, opacity=0.24)
        rim = vector.line(outline, NIGHT, 7, 0.4) + vector.line(outline, colour, 3.5)
        return fill + rim + pattern

    def outline(self, at: complex, colour: Colour, opacity: float = 1.0) -> None:
        def shapes() -> str:
            edge = self._outline(0.96)
            return vector.line(edge, NIGHT, 11, 0.6) + vector.line(edge, colour, 6)

        self._stamp(("outline", colour), shapes, at, opacity)

    def reticle(self, at: complex, colour: Colour) -> None:
        def shapes() -> str:
            ticks = "M34 0H56M-34 0H-56M0 34V56M0 -34V-56"
            dark = vector.ring(45, NIGHT, 9) + vector.line(ticks, NIGHT, 10)
            return dark + vector.ring(45, colour, 4.5) + vector.line(ticks, colour, 5)

        self._stamp(("reticle", colour), shapes, at)

    def arrow(self, at: complex, towards: complex, colour: Colour, size: float = 1.0) -> None:
        degrees = round(math.degrees(cmath.phase(towards)))

        def shapes() -> str:
            outline = (
                f"M{13 * size} 0L{-9 * size} {14 * size}L{-4 * size} 0L{-9 * size} {-14 * size}Z"
            )
            return vector.placed(vector.path(outline, colour, line=NIGHT, width=3), degrees=degrees)

        self._stamp(("arrow", degrees, colour, size), shapes, at)

    def trail(self, points: Sequence[complex], colour: Colour) -> None:
        for ink, wide in ((NIGHT, 15), (colour, 9)):
            for start, end in pairwise(points):
                half = (end - start) * UNIT / self.hex_m / 2
                x, y = round(half.real), round(half.imag)
                shapes = vector.line(f"M{-x} {-y}L{x} {y}", ink, wide)
                self._stamp(shapes, shapes.__str__, (start + end) / 2)

    def dashes(self, start: complex, end: complex, colour: Colour) -> None:
        count = max(round(abs(end - start) / self.hex_m * 4), 1)
        dot = vector.disc(0, 0, 6, NIGHT) + vector.disc(0, 0, 4, colour)
        for step in range(2, count - 1):
            self._stamp(dot, dot.__str__, start + (end - start) * step / count)

    def tag(
        self, at: complex, text: str, colour: Colour, size: float = 13, opacity: float = 1.0
    ) -> None:
        """A label on a pill. Its size does not change with the zoom."""
        size_px = round(size * self.canvas.scale)
        key = ("tag", text, colour, size_px)
        texture = self.canvas.cached(key, lambda: _pill(text, colour, size_px))
        self.canvas.sprite(texture, self.pixel(at), opacity=opacity)

    def pixel(self, at: complex) -> complex:
        point = self.lens.to_screen(at)
        return complex(round(point.real), round(point.imag))

    def _outline(self, share: float) -> str:
        return vector.through(corner * share for corner in self._corners) + "Z"

    def _stamp(
        self, key: Hashable, shapes: Callable[[], str], at: complex, opacity: float = 1.0
    ) -> None:
        texture = self.canvas.cached(
            (key, self._corners, self.hex_px),
            lambda: vector.render(shapes(), (1.3 * UNIT, 1.3 * UNIT), self.hex_px / UNIT),
        )
        self.canvas.sprite(texture, self.pixel(at), opacity=opacity)


def _pill(text: str, colour: Colour, size_px: int) -> pygame.Surface:
    words = Lettering().render(text, size_px, None, bold=True, colour=ink_on(colour))
    rim, height = max(size_px // 10, 1), words.height + size_px // 6
    width = max(words.width + size_px * 2 // 3, height)
    pill = rounded((width + 2 * rim, height + 2 * rim), NIGHT, height // 2)
    pill.blit(rounded((width, height), colour, height // 2 - rim), (rim, rim))
    pill.blit(words, words.get_rect(center=pill.get_rect().center))
    return pill
