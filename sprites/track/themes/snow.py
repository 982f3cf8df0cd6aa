"""Drifts, chalets, log piles, and people at play in the snow."""

import math

import numpy as np

from sprites.track import colours
from sprites.track.buildings import gabled
from sprites.track.colours import Colour, toned
from sprites.track.prop_pen import PropPen, around, box, oval
from sprites.track.themes.desert import ridge
from sprites.track.visitors import people

FRESH: Colour = (253, 254, 255)
LARCH: tuple[Colour, ...] = ((138, 84, 50), (112, 68, 46), (164, 62, 50))
TRODDEN: Colour = (208, 218, 236)
LAMPLIGHT: Colour = (255, 208, 110)


def drift(pen: PropPen) -> None:
    ridge(pen, colours.SNOW, (255, 255, 255), colours.SNOW_SHADE)


def chalet(pen: PropPen) -> None:
    """Its gable and balcony face the road, and snow lies on all but the eaves."""
    chance = pen.chance
    wood, half_m, back_m = chance.choice(LARCH), chance.uniform(5.2, 6.6), pen.y - 0.5
    front_m = 3.6 - pen.y
    pen.ground(TRODDEN, oval(-1j * (pen.y - 2), half_m + 0.8, 2, 12))
    pen.block(toned(wood, 0.7), box(0.6 - half_m, front_m - 2.3, half_m - 0.6, front_m), 2)
    pen.shape((206, 158, 104), box(0.9 - half_m, front_m - 2, half_m - 0.9, front_m))
    centre, depth_m = 0.5j * (front_m + back_m), back_m - front_m
    gabled(pen, wood, centre, depth_m, 2 * half_m, 6.5, turn=1j)
    along = np.linspace(front_m + 0.6, back_m - 0.6, 7).tolist()
    for side in (-1, 1):
        eaves = [complex(side * (half_m - chance.uniform(0.7, 1.9)), y) for y in along]
        sunny = pen.lit((128, 128, 128), side)[0] > 128
        pen.shape(FRESH if sunny else (196, 210, 236), [1j * along[0], *eaves, 1j * along[-1]])
    if not pen.shows(0.3):
        return
    chimney = complex(chance.choice((-2, 2)), centre.imag + 2)
    pen.shape(colours.STONE, around(chimney, 1.5, 1.5))
    pen.shape(colours.BLACK, around(chimney, 0.7, 0.7))
    pen.shape(toned(wood, 0.7), around(-chimney.real * 1.2 + 1j * (front_m + 3), 1.7, 2.1))
    pen.shape(LAMPLIGHT, around(-chimney.real * 1.2 + 1j * (front_m + 3), 1.2, 1.6))
    people(pen, np.array([complex(chance.uniform(-3.5, 3.5), front_m - 1) for _ in range(2)]))


def snowman(pen: PropPen) -> None:
    right, up = pen.up * 1j, pen.up
    pen.ground(TRODDEN, oval(0, pen.x, pen.y, 12))
    pen.solid(colours.SNOW_SHADE, oval(-0.8 * up, 1.4, 1.4, 12), 3)
    pen.line(
        toned(colours.TIMBER, 0.6),
        [0.8 * up - 2.1 * right, -0.3 * up, 0.8 * up + 2.1 * right],
        0.18,
    )
    pen.disc(FRESH, -0.8 * up, 1.25)
    pen.disc(colours.RED, 0.55 * up, 0.85)
    pen.disc(FRESH, 0.9 * up, 0.8)
    pen.shape(colours.ORANGE, [0.7 * up, 1.1 * up, 0.8 * up + 1.2 * right])
    pen.shape(colours.BLACK, around(1.5 * up, 1.7, 0.3, right))
    pen.shape(colours.BLACK, around(1.95 * up, 1.0, 0.9, right))
    pen.dots([colours.BLACK], np.array([-0.6 * up, -1.2 * up]), 0.15)


def rink(pen: PropPen) -> None:
    """Its boards tell it from ice that a car might meet."""
    x, y, chance = pen.x, pen.y, pen.chance
    pen.solid(LARCH[0], oval(0, x, y, 28, squareness=0.45), 1.1)
    pen.shape((206, 232, 244), oval(0, x - 0.6, y - 0.6, 28, squareness=0.45))
    if not pen.shows(0.2):
        return
    for across_m, ink in ((-5, colours.BLUE), (0, colours.RED), (5, colours.BLUE)):
        pen.shape(ink, around(across_m, 0.3, 2 * y - 1.4))
    pen.line(colours.RED, [*(ring := oval(0, 2.4, 2.4, 14)), ring[0]], 0.2)
    people(
        pen, np.array([complex(chance.uniform(-10, 10), chance.uniform(-5, 5)) for _ in range(12)])
    )


def log_pile(pen: PropPen) -> None:
    for log in range(5):
        centre = complex(pen.chance.uniform(-0.5, 0.5), log * 0.9 - 1.8)
        pen.block((222, 182, 128), around(centre, 6, 0.85), 1.6)
        pen.shape(toned(LARCH[0], 0.85 + 0.2 * (log % 2)), around(centre, 5.4, 0.85))
        pen.shape(FRESH, around(centre + pen.chance.uniform(-1, 1), 2.8, 0.35))


def skiers(pen: PropPen) -> None:
    """Each is at the end of a winding track."""
    if not pen.shows(0.2):
        return
    chance = pen.chance
    for lane_m in (-2.6, 0, 2.6):
        along = np.linspace(-pen.x, pen.x * chance.uniform(0.2, 0.9), 22)
        track = along + 1j * (lane_m + 1.7 * np.sin(along * 0.42 + chance.uniform(0, math.tau)))
        for ski in (-0.25j, 0.25j):
            pen.line(colours.SNOW_SHADE, (track + ski).tolist(), 0.2)
        way = complex(track[-1] - track[-2]) / abs(track[-1] - track[-2])
        for ski in (-0.25j, 0.25j):
            pen.block(colours.NAVY, around(track[-1] + ski * way, 2.4, 0.2, way), 0)
        pen.solid(chance.choice(colours.TEAMS[:5]), oval(track[-1], 0.6, 0.6, 8), 1.8)
        pen.disc(colours.WHITE, track[-1], 0.26)
