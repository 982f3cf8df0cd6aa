"""Flower beds, a bandstand and a tennis court."""

import numpy as np

from sprites.track import colours
from sprites.track.buildings import conical
from sprites.track.colours import toned
from sprites.track.prop_pen import PropPen, around, box, oval
from sprites.track.visitors import people

BLOOMS = (
    ((226, 72, 84), (244, 120, 120)),
    ((248, 212, 72), (252, 236, 150)),
    ((156, 108, 204), (196, 164, 232)),
    ((244, 156, 196), colours.WHITE),
)
CLAY = (200, 112, 78)


def flower_bed(pen: PropPen) -> None:
    pen.solid(toned(colours.OAK, 0.86), oval(0, pen.x, pen.y), 0.7)
    pen.shape(toned(colours.OAK, 1.15), oval(0, pen.x - 0.5, pen.y - 0.5))
    for (inset_m, count), blooms in zip(
        ((1.1, 34), (2.1, 24)), pen.chance.sample(BLOOMS, 2), strict=True
    ):
        pen.dots(blooms, np.array(oval(0, pen.x - inset_m, pen.y - inset_m, count)), 0.5)


def bandstand(pen: PropPen) -> None:
    pen.ground((176, 124, 104), oval(0, pen.x, pen.y))
    pen.ground((226, 204, 170), oval(0, pen.x - 0.6, pen.y - 0.6))
    pen.solid(colours.WHITE, oval(0, 5.4, 5.4, 8), 5)
    conical(pen, colours.COPPER, 0, 4.9, 8)
    conical(pen, colours.WHITE, 0, 1.3, 8)
    pen.disc(colours.YELLOW, 0, 0.35)
    people(pen, np.array(pen.chance.sample(oval(0, 6.8, 6.8, 30), 13)))


def tennis_court(pen: PropPen) -> None:
    x, y = pen.x, pen.y
    pen.ground(toned(colours.GREEN, 0.7), box(-x, -y, x, y))
    pen.ground(CLAY, box(0.4 - x, 0.4 - y, x - 0.4, y - 0.4))
    if not pen.shows(0.2):
        return
    for length_m, width_m in ((23, 10.6), (23, 8), (12.6, 8)):
        pen.line(colours.WHITE, [*(court := around(0, length_m, width_m)), court[0]], 0.16)
    pen.line(colours.WHITE, [-6.3, 6.3], 0.16)
    pen.block(colours.TYRE, around(0, 0.25, 12), 1)
    people(pen, np.array([-10 + 2j, 8.5 - 1.5j]))
