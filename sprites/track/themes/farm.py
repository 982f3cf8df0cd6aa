"""Barns, bales, tractors and cattle."""

import cmath
import math

import numpy as np

from sprites.track import colours
from sprites.track.buildings import conical, gabled
from sprites.track.colours import Colour, toned
from sprites.track.prop_pen import PropPen, around, oval

BARN_RED: Colour = (176, 58, 48)
HAY: Colour = (244, 212, 120)
YARD: Colour = (190, 164, 120)
HIDES: tuple[tuple[Colour, Colour], ...] = (
    (colours.WHITE, colours.BLACK),
    ((150, 88, 50), colours.WHITE),
)


def barn(pen: PropPen) -> None:
    """A red barn with a roof of two pitches, its silo, and the harvest in its yard."""
    x, y, chance = pen.x, pen.y, pen.chance
    flip = chance.choice((1, -1))
    pen.ground(YARD, oval(0, x, y, 20, squareness=0.35))
    centre = complex(flip * -3.4, 1.6)
    pen.block(colours.WHITE, around(centre, 19.4, 11.6), 8)
    gabled(pen, toned(BARN_RED, 0.88), centre, 18.6, 11.6, 0)
    gabled(pen, toned(BARN_RED, 1.1), centre, 18.6, 6.2, 0)
    for rib_m in np.arange(-7.75, 8, 1.55).tolist() if pen.shows(0.2) else ():
        pen.shape(toned(BARN_RED, 0.76), around(centre + rib_m, 0.1, 11.6))
    for vent_m in (-4.5, 4.5):
        conical(pen, colours.WHITE, centre + vent_m, 1.1, 4)
    silo = complex(flip * 10, 3.4)
    pen.solid(colours.SLATE, oval(silo, 3.4, 3.4, 16), 12)
    conical(pen, colours.STEEL, silo, 3.2, 16)
    pen.disc(BARN_RED, silo, 0.6)
    for number in range(3):
        _bale(pen, complex(flip * (6 + 2.3 * number), -4), 1j)
    heap = [complex(flip * chance.uniform(-11, -4), chance.uniform(-6.8, -5)) for _ in range(12)]
    pen.dots([colours.ORANGE, (244, 150, 40)], np.array(heap), 0.48)


def bale(pen: PropPen) -> None:
    _bale(pen, 0, cmath.rect(1, pen.chance.uniform(0, math.pi)))


def _bale(pen: PropPen, centre: complex, turn: complex) -> None:
    pen.block(toned(HAY, 0.72), around(centre, 2.3, 2.0, turn), 2)
    pen.shape(toned(HAY, 0.94), around(centre, 2.0, 1.6, turn))
    pen.shape(toned(HAY, 1.1), around(centre, 2.0, 0.7, turn))


def tractor(pen: PropPen) -> None:
    """It pulls a plough, and gulls follow."""
    paint = pen.chance.choice((colours.GREEN, colours.RED, colours.BLUE))
    pen.line(colours.TYRE, [1, -1.5], 0.3)
    pen.block(colours.YELLOW, around(-1.6, 0.7, 3.8), 1)
    for side in (-1j, 1j):
        pen.block(colours.BLACK, around(1.4 + 1.25 * side, 2.0, 0.8), 1.6)
        pen.block(colours.BLACK, around(4.2 + 0.95 * side, 1.2, 0.5), 1)
    pen.block(paint, around(3, 4.2, 1.4), 2)
    pen.block(colours.WHITE, around(1.7, 1.7, 1.7), 3)
    for _ in range(5 * pen.shows(0.2)):
        gull = complex(pen.chance.uniform(-5.5, -2.8), pen.chance.uniform(-2, 2))
        pen.line(colours.WHITE, [gull - 0.3 - 0.6j, gull, gull - 0.3 + 0.6j], 0.2)


def cow(pen: PropPen) -> None:
    hide, patch = pen.chance.choice(HIDES)
    turn = cmath.rect(1, pen.chance.uniform(0, math.tau))
    pen.solid(hide, [turn * at for at in oval(0, 1.3, 0.62, 10, squareness=0.6)], 1.4)
    pen.shape(patch, [turn * at for at in (-0.8 - 0.5j, 0.1 - 0.6j, -0.1 + 0.2j, -0.6 + 0.1j)])
    pen.shape(toned(hide, 0.45), around(1.55 * turn, 0.8, 0.55, turn))
