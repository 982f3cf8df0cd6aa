"""The beach and its huts, piers, a lighthouse, sailing boats and villas."""

import cmath

import numpy as np

from sprites.track import colours
from sprites.track.buildings import conical, gabled, hipped
from sprites.track.colours import Colour, toned
from sprites.track.prop_pen import PropPen, around, box, oval
from sprites.track.themes.looks import PLANKS
from sprites.track.visitors import hull, parasol, people

PASTELS: tuple[Colour, ...] = (
    (240, 120, 110),
    (250, 208, 96),
    (96, 190, 196),
    (110, 154, 220),
    (244, 160, 190),
)
SKIN: tuple[Colour, ...] = ((226, 170, 128), (170, 116, 78), (120, 80, 56))
VILLA_ROOFS: tuple[Colour, ...] = ((222, 126, 84), (230, 146, 96), (70, 134, 196))


def sunbathers(pen: PropPen) -> None:
    chance = pen.chance
    for x in (-5, 0, 5):
        pitch = complex(x + chance.uniform(-0.8, 0.8), chance.uniform(-1, 1))
        if chance.random() < 0.2 or not pen.shows(0.4):
            continue
        turn = cmath.rect(1, chance.gauss(1.57, 0.25))
        for towel in (pitch + 0.7j - 0.7, pitch + 0.9j + 0.8)[: chance.randint(1, 2)]:
            pen.ground(chance.choice(PASTELS), around(towel, 2.5, 1.2, turn))
            pen.shape(chance.choice(SKIN), around(towel, 1.7, 0.45, turn))
        parasol(pen, pitch - 1.2j)


def beach_huts(pen: PropPen) -> None:
    first = pen.chance.randrange(len(PASTELS))
    for number, x in enumerate(np.linspace(1.6 - pen.x, pen.x - 1.6, 5).tolist()):
        pen.block(colours.WHITE, around(x, 3.3, 4.3), 2.6)
        gabled(pen, PASTELS[(first + number) % len(PASTELS)], x - 0.2j, 3.5, 2.9, 0, turn=1j)


def pier(pen: PropPen) -> None:
    """It runs out to sea, with boats tied up on each side."""
    y, chance = pen.y, pen.chance
    for side in (-1, 1):
        for berth_m in (-3.5, 1.5, 6.5):
            if chance.random() < 0.75:
                size = chance.uniform(2.8, 3.9)
                hull(pen, complex(side * (2 + size), berth_m), side * size, chance.choice(PASTELS))
    for deck in (box(-1.5, -y, 1.5, y - 1), box(-6, y - 4, 6, y - 0.6)):
        pen.block(PLANKS, deck, 1.8)
    for plank_m in np.arange(1 - y, y - 4, 1.4).tolist() if pen.shows(0.2) else ():
        pen.shape(toned(PLANKS, 0.82), around(1j * plank_m, 3, 0.16))
    hipped(pen, colours.WHITE, complex(3.6, y - 2.3), 3.6, 2.8, 3)
    people(
        pen, np.array([complex(chance.uniform(-1, 1), chance.uniform(-y, y - 2)) for _ in range(4)])
    )


def lighthouse(pen: PropPen) -> None:
    """It stands on rocks, with the sea breaking round them."""
    chance = pen.chance
    pen.ground(colours.WHITE, [2j + at * chance.uniform(0.85, 1.05) for at in oval(0, 9, 7, 18)])
    for rock in oval(0, 5.8, 5.8, 11):
        size = chance.uniform(1.9, 2.7)
        conical(pen, toned(colours.STONE, chance.uniform(0.9, 1.15)), rock, size, 5)
    pen.disc(toned(colours.CONCRETE, 1.05), 0, 5.4)
    pen.solid(colours.WHITE, oval(0, 3.4, 3.4, 16), 12)
    up = 1.25 * pen.up
    for storey in range(6):
        pen.disc(colours.RED if storey % 2 else colours.WHITE, up * storey, 3.4 - 0.2 * storey)
    for ink, radius_m in ((colours.TYRE, 2.6), ((255, 232, 140), 2.2)):
        pen.disc(ink, up * 5.6, radius_m)
    conical(pen, colours.RED, up * 6.1, 1.8, 8)


def sailboat(pen: PropPen) -> None:
    chance = pen.chance
    way = cmath.rect(chance.uniform(3.6, 4.6), chance.uniform(-0.4, 0.4)) * chance.choice((1, -1))
    for side in (1j, -1j):
        pen.ground(
            (214, 242, 242), [way * at for at in (0.9, 0.32 * side, -1.5 + 0.5 * side, -0.9)]
        )
    hull(pen, 0, way, None)
    main = [way * at for at in (0.3, 0.05 + 0.5j, -0.35 + 0.68j, -0.9 + 0.3j)]
    pen.block(chance.choice(PASTELS), main, 2)
    pen.shape(colours.WHITE, [way * at for at in (1.05, 0.75 + 0.36j, 0.3 + 0.45j)])
    pen.line(colours.NAVY, [main[0], main[-1]], 0.16)


def villa(pen: PropPen) -> None:
    """A house with two wings, round a terrace and a pool."""
    x, y, chance = pen.x, pen.y, pen.chance
    flip, roof = chance.choice((1, -1)), chance.choice(VILLA_ROOFS)
    pen.ground(colours.WHITE, box(-x, -y, x, y))
    pen.ground((236, 220, 190), box(0.5 - x, 0.5 - y, x - 0.5, y - 0.5))
    pool = complex(flip * 2.4, 3.9 - y)
    pen.ground(colours.WHITE, oval(pool, 5.3, 2.9, 16, squareness=0.4))
    pen.ground(colours.POOL, oval(pool, 4.8, 2.4, 16, squareness=0.4))
    pen.ground(toned(colours.POOL, 1.2), oval(pool - 0.8, 3, 1.3, 10))
    hipped(pen, roof, complex(flip * (4.4 - x), -0.4), 7, 7, 4)
    hipped(pen, roof, complex(flip * -1.5, y - 3.9), 2 * x - 5, 6.6, 5)
    if pen.shows(0.4):
        pen.disc(chance.choice(PASTELS), pool + 2, 0.6)
        pen.shape(colours.WHITE, around(complex(flip * 2, y - 2.4), 1.1, 1.1))
        parasol(pen, complex(flip * (x - 2.2), 3 - y))
