"""Terraced houses, a domed hall, and what fills a square."""

import numpy as np

from sprites.track import colours
from sprites.track.buildings import conical, gabled
from sprites.track.colours import Colour, toned
from sprites.track.prop_pen import PropPen, around, box, oval
from sprites.track.visitors import PAINTWORK, car, parasol, people

TILES: tuple[Colour, ...] = (
    (198, 110, 78),
    (212, 132, 90),
    (180, 96, 76),
    (222, 158, 112),
    (204, 120, 84),
    (112, 124, 146),
    (214, 200, 178),
)
ZINC, FLAT = TILES[-2:]
HEIGHTS_M = dict(zip(TILES, (7, 6, 9, 6.5, 8, 10, 10), strict=True))
"""The height of the houses that have each roof."""
STONEWORK: Colour = (234, 224, 204)
CANVAS = (colours.RED, colours.GREEN, colours.BLUE, colours.ORANGE)
SKYLIGHT = toned(colours.GLASS, 1.6)
SHOP_SHARE = 0.4


def townhouse(pen: PropPen) -> None:
    chance = pen.chance
    roof = chance.choice(TILES)
    if not pen.sees(0, pen.prop.reach_m + 1):  # Only its shadow reaches this chunk.
        pen.block(roof, around(0, 2 * pen.x, 2 * pen.y), HEIGHTS_M[roof])
        return
    if chance.random() < SHOP_SHARE and pen.x > 3.5:
        pen.awning(
            (chance.choice(CANVAS), colours.WHITE), -1j * (pen.y + 0.7), 2 * pen.x - 2.4, 1.6
        )
    {ZINC: _mansard, FLAT: _roof_terrace}.get(roof, _tiled)(pen, roof)


def _tiled(pen: PropPen, tiles: Colour) -> None:
    x, y, chance = pen.x, pen.y, pen.chance
    gabled(pen, tiles, 0, 2 * x, 2 * y, HEIGHTS_M[tiles])
    pen.shape(toned(tiles, 0.62), box(-x, -y, 0.3 - x, y))
    if not pen.shows(0.3):
        return
    for slope in (-1, 1):
        course = box(0.3 - x, slope * y * 0.36, x, slope * y * 0.68)
        pen.shape(pen.lit(toned(tiles, 0.94), slope * 1j), course)
    if chance.random() < 0.5:
        for across_m in (-x / 2.4, x / 2.4):
            gabled(pen, toned(tiles, 1.1), complex(across_m, -0.58 * y), 2.4, 1.8, 0, turn=1j)
    else:
        pen.shape(SKYLIGHT, around(complex(chance.uniform(-1, 1) * x / 2, y / 2), 1.1, 1.5))
    chimney = complex(1.2 - x, chance.uniform(-2, 2))
    pen.shape(STONEWORK, around(chimney, 1.0, 2.0))
    pen.shape(colours.TYRE, around(chimney, 0.4, 1.3))


def _mansard(pen: PropPen, zinc: Colour) -> None:
    eaves, top = around(0, 2 * pen.x, 2 * pen.y), around(0, 2 * pen.x - 1.2, 2 * pen.y - 4.6)
    pen.block(toned(zinc, 0.75), eaves, HEIGHTS_M[zinc])
    pen.shape(pen.lit(zinc, -1.3j), [*eaves[:2], top[1], top[0]])
    pen.shape(pen.lit(zinc, 1.3j), [*eaves[2:], top[3], top[2]])
    pen.shape(toned(zinc, 1.32), top)
    if pen.shows(0.3):
        for across_m in (-pen.x * 0.6, 0, pen.x * 0.6):
            pen.shape(STONEWORK, around(complex(across_m, 1.2 - pen.y), 1.1, 1.2))
        pen.shape(TILES[0], around(1.6 - pen.x, 0.8, 3))
        pen.shape(SKYLIGHT, around(1, 2.2, 1.6))


def _roof_terrace(pen: PropPen, felt: Colour) -> None:
    x, y = pen.x, pen.y
    pen.block(toned(felt, 1.12), box(-x, -y, x, y), HEIGHTS_M[felt])
    pen.shape(toned(felt, 0.84), box(0.5 - x, 0.5 - y, x - 0.5, y - 0.5))
    if pen.shows(0.4):
        pen.shape(toned(felt, 1.08), box(1 - x, 1, 0, y - 1))
        pen.shape(colours.OAK, box(0.9 - x, 0.9 - y, x - 0.9, 1.8 - y))
        pen.shape(colours.SLATE, around(complex(x / 2, y / 2), 1.6, 1.6))
        parasol(pen, complex(x / 4, -1.2))


def dome(pen: PropPen) -> None:
    """A church or a casino: two naves that cross under a copper dome."""
    x, y = pen.x, pen.y
    pen.ground(STONEWORK, box(-x, -y, x, y))
    gabled(pen, toned(ZINC, 1.15), 0, 2 * x - 2, 12, 10)
    gabled(pen, toned(ZINC, 1.15), 0, 2 * y - 2, 11, 10, turn=1j)
    pen.solid(STONEWORK, oval(0, 7.2, 7.2, 8), 12)
    conical(pen, colours.COPPER, 0, 6.1, 16)
    conical(pen, toned(colours.COPPER, 1.12), 0, 3.8, 16)
    pen.disc(STONEWORK, 0, 1.3)
    pen.disc(colours.YELLOW, 0, 0.65)
    for side in (-1, 1):
        tower = complex(side * (x - 3.2), 3.6 - y)
        pen.block(STONEWORK, around(tower, 5, 5), 11)
        conical(pen, colours.COPPER, tower, 2.2, 8)


def fountain(pen: PropPen) -> None:
    pen.ground((176, 124, 104), oval(0, pen.x, pen.y))
    pen.ground(STONEWORK, oval(0, pen.x - 0.7, pen.y - 0.7))
    pen.solid(toned(STONEWORK, 0.78), oval(0, 5.4, 5.4), 1)
    for ink, radius_m in (
        (colours.WHITE, 5.2),
        (colours.POOL, 4.6),
        (toned(colours.POOL, 1.25), 3),
    ):
        pen.disc(ink, 0, radius_m)
    pen.dots([colours.WHITE], np.array(oval(0, 3.1, 3.1, 12)), 0.3)
    pen.disc(STONEWORK, 0, 1.6)
    pen.disc(colours.COPPER, 0, 0.8)
    people(pen, np.array(pen.chance.sample(oval(0, 6.6, 6.6, 30), 9)))


def cafe(pen: PropPen) -> None:
    people(pen, np.array(pen.chance.sample(oval(0, 2.9, 2.9, 12), 4)))
    for table in (-1.5 - 1.5j, 1.5 + 1.5j):
        parasol(pen, table)


def stall(pen: PropPen) -> None:
    pen.awning((pen.chance.choice(CANVAS), colours.WHITE), 0.9j, 5.6, 3)
    pen.dots(CANVAS[::3], np.array([0.9 * crate - 2.2 - 0.95j for crate in range(6)]), 0.35)
    people(pen, np.array([complex(pen.chance.uniform(-2.5, 2.5), -2) for _ in range(2)]))


def parked_car(pen: PropPen) -> None:
    """It is dull, so that it is never taken for a rival."""
    car(pen, 0, 1, toned(pen.chance.choice(PAINTWORK), 0.88))
