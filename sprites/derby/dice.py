"""Dice: a d6 has pips, and the d4 and the d20 have a number."""

import cmath
import math

import pygame

from sprites import vector
from sprites.canvas import Canvas
from sprites.palette import NIGHT, WHITE, Colour, mix

_CORNERS = (-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j, -1, 1)
TUMBLES = 9
"""The faces that a throw shows before it settles."""


def draw_die(
    canvas: Canvas, area: pygame.Rect, face: int, colour: Colour, sides: int = 6, settled: float = 1
) -> None:
    """Until `settled` reaches 1, it tumbles."""
    left = 1 - min(settled, 1)
    shown = (face - 1 + 5 * math.ceil(left * TUMBLES)) % sides + 1
    pips = shown if sides == 6 else 0
    key = ("die", sides, pips, colour, area.w)
    picture = canvas.cached(
        key, lambda: vector.render(_die(sides, pips, colour), (112, 112), area.w / 100)
    )
    at = complex(*area.center) - 0.35j * area.h * left * abs(math.sin(3 * math.pi * left))
    canvas.sprite(picture, at, angle=-7 * left**2)
    if not pips:
        canvas.text(
            str(shown), (at.real, at.imag), area.h * 0.42, NIGHT, anchor="center", bold=True
        )


def _die(sides: int, pips: int, colour: Colour) -> str:
    ivory = mix(WHITE, colour, 0.12)
    if sides != 6:
        count, drop = (3, 4) if sides == 4 else (6, 0)
        points = (cmath.rect(52, math.tau * (n / count - 0.25)) for n in range(count))
        outline = "L".join(f"{p.real:.1f} {p.imag + drop:.1f}" for p in points)
        return vector.path(f"M{outline}Z", ivory, line=colour, width=7)
    places = [*_CORNERS[: pips - pips % 2], *[0] * (pips % 2)]
    dots = "".join(vector.disc(22 * p.real, 22 * p.imag, 8.5, NIGHT) for p in places)
    return (
        vector.box(-50, -50, 100, 100, colour, 22) + vector.box(-43, -43, 86, 86, ivory, 16) + dots
    )
