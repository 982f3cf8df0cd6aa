"""Dunes, buttes, adobe houses, wind pumps and bones."""

import cmath
import math

import numpy as np

from sprites.palette import SHADOW_DIRECTION, mix
from sprites.track import colours
from sprites.track.buildings import conical
from sprites.track.colours import Colour, toned
from sprites.track.prop_pen import PropPen, around, oval

RIDGE_STEPS = np.sin(np.linspace(-1, 1, 17) * 1.25) / math.sin(1.25)
SLOPE = ((1.0, 0.2), (0.8, 0.45), (0.58, 0.75), (0.34, 1.0))
"""How far down a ridge's side each band reaches, and how strong its light or shade is."""
SANDSTONE: Colour = (190, 102, 66)
PLASTER: tuple[Colour, ...] = ((238, 214, 178), (222, 160, 124), (244, 232, 210))
BONE: Colour = (250, 244, 226)


def dune(pen: PropPen) -> None:
    ridge(pen, colours.DUNE, (252, 210, 146), (192, 124, 84))


def ridge(pen: PropPen, ground: Colour, sunlit: Colour, shaded: Colour) -> None:
    """A winding crest that the wind has heaped up, whose sides fade into the ground."""
    x, y, chance = pen.x, pen.y, pen.chance
    sway = np.sin(RIDGE_STEPS * chance.uniform(2.6, 4.4) + chance.uniform(0, math.tau))
    crest = RIDGE_STEPS * x + 1j * y * 0.3 * sway
    lee = 1j if (SHADOW_DIRECTION / pen.prop.heading).imag > 0 else -1j
    for ink, side, bluntness in ((sunlit, -lee, 0.85), (shaded, lee * 0.8, 1.1)):
        toe = RIDGE_STEPS * x + 0.4j * crest.imag + side * y * (1 - RIDGE_STEPS**2) ** bluntness
        toe[[0, -1]] = crest[[0, -1]]
        for share, strength in SLOPE:
            foot = crest + (toe - crest) * share
            pen.ground(mix(ground, ink, strength), [*crest.tolist(), *foot[::-1].tolist()])


def butte(pen: PropPen) -> None:
    """A table of red rock, with a stack or two on it and fallen boulders round it."""
    chance = pen.chance
    lobes, phase = chance.choice((2, 3, 3, 4)), chance.uniform(0, math.tau)
    rim = [
        corner
        * (0.8 + 0.12 * math.sin(lobes * cmath.phase(corner) + phase) + chance.uniform(-0.07, 0.07))
        for corner in oval(0, pen.x, pen.y, 18, squareness=0.8)
    ]
    pen.ground(mix(colours.DUNE, SANDSTONE, 0.25), [corner * 1.1 for corner in rim])
    pen.solid(SANDSTONE, rim, 7)
    _crag(pen, rim, 0.76, 0.45)
    cast = SHADOW_DIRECTION / pen.prop.heading * 1.5
    for side in (-1, 1)[: chance.randint(1, 2)]:
        middle, size = side * pen.x * chance.uniform(0.22, 0.3), chance.uniform(0.26, 0.42)
        stack = [
            middle + at * size * chance.uniform(0.8, 1.1) for at in oval(0, pen.y * 1.2, pen.y, 8)
        ]
        pen.shape(toned(SANDSTONE, 0.86), [corner + cast for corner in stack])
        _crag(pen, stack, 0.62, 0.85)
    for corner in chance.sample(rim, 3):
        conical(pen, SANDSTONE, corner * 1.08, chance.uniform(0.9, 1.6), 5)


def _crag(pen: PropPen, foot: list[complex], narrowing: float, bleach: float) -> None:
    middle = sum(foot) / len(foot)
    top = [middle + (corner - middle) * narrowing for corner in foot]
    for face in range(len(foot)):
        edge = foot[face] - foot[face - 1]
        ink = pen.lit(toned(SANDSTONE, 0.86), -1.7j * edge / abs(edge))
        pen.shape(ink, [foot[face - 1], foot[face], top[face], top[face - 1]])
    pen.shape(mix(SANDSTONE, (244, 180, 124), bleach), top)


def adobe(pen: PropPen) -> None:
    x, y, chance = pen.x, pen.y, pen.chance
    plaster, flip = chance.choice(PLASTER), chance.choice((1, -1))
    pen.ground(toned(colours.DUNE, 1.07), oval(0, x, y, 12))
    for beam in np.arange(-6.2, 2, 1.5).tolist():
        pen.shape(toned(colours.TIMBER, 0.7), around(complex(flip * beam, 1), 0.35, 9.6))
    for centre, length_m, depth_m, height_m in ((4.6 + 2.2j, 6, 6, 3), (-2.5 + 1j, 9, 8, 5)):
        centre = complex(flip * centre.real, centre.imag)
        pen.block(toned(plaster, 1.06), around(centre, length_m, depth_m), height_m)
        pen.shape(toned(plaster, 0.74), around(centre, length_m - 1.1, depth_m - 1.1))
        sunlit = centre + SHADOW_DIRECTION / pen.prop.heading * 0.25
        pen.shape(toned(plaster, 0.9), around(sunlit, length_m - 1.5, depth_m - 1.5))
    pen.awning((colours.RED, BONE, (40, 150, 156), BONE), complex(flip * 4.8, -2.6), 5.2, 3.4)
    pen.shape(toned(colours.TIMBER, 0.7), around(complex(flip * -4.5, 2.6), 1.3, 1.3))
    for pot in (-5 - 4.6j, -3.6 - 4.9j):
        pen.disc(SANDSTONE, complex(flip * pot.real, pot.imag), 0.55)


def wind_pump(pen: PropPen) -> None:
    """Its wheel, and the tank that it fills."""
    pen.solid(colours.SLATE, oval(3.2, 2.6, 2.6, 14), 2)
    pen.disc(colours.STEEL, 3.2, 2.4)
    pen.disc(toned(colours.GLASS, 1.3), 3.2, 2.0)
    hub = -2.8
    pen.line(colours.SLATE, [hub, 1], 0.3)
    pen.block(colours.RED, [hub, hub + 2.2 + 3.2j, hub + 3.4 + 2.4j, hub], 2)
    for blade in range(12):
        turn = cmath.rect(1, math.tau * blade / 12)
        vane = [hub + turn * corner for corner in (0.5 - 0.06j, 3 - 0.38j, 3 + 0.38j, 0.5 + 0.06j)]
        pen.block(colours.STEEL if blade % 2 else colours.SLATE, vane, 2)
    pen.disc(colours.TYRE, hub, 0.6)


def bones(pen: PropPen) -> None:
    if not pen.shows(0.3):
        return
    pen.ground(toned(colours.DUNE, 0.88), oval(0.2j, pen.x, pen.y * 0.9, 12))
    pen.line(BONE, [-4 + 0.6j, -2.4, 2.2], 0.35)
    for rib, reach_m in enumerate((0.9, 1.3, 1.5, 1.4)):
        at = rib * 0.85 - 1.6
        pen.line(
            BONE, [at - 0.5 - 1j * reach_m, at - 0.7j, at + 0.7j, at - 0.5 + 1j * reach_m], 0.28
        )
    pen.shape(BONE, [2.2 - 0.65j, 4 - 0.3j, 4 + 0.3j, 2.2 + 0.65j])
    pen.line(BONE, [3.1 - 1.7j, 2.3 - 1.2j, 2.3 + 1.2j, 3.1 + 1.7j], 0.28)
    pen.dots([colours.BLACK], np.array([2.9 - 0.28j, 2.9 + 0.28j]), 0.14)
