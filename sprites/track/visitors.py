"""What a race weekend brings: crowds, parked cars, lorries, tents, boats and a helicopter."""

import cmath

import numpy as np

from rules.arrays import Points
from rules.terrain import Surface
from sprites.surfaces.table import fill_of
from sprites.track import colours
from sprites.track.colours import Colour, toned
from sprites.track.polygons import circle
from sprites.track.prop_pen import PropPen, around, box

CLOTHES = (*colours.TEAMS, colours.WHITE, colours.RED, colours.ORANGE, colours.ICE)
PAINTWORK = (*colours.TEAMS[:3], colours.WHITE, colours.STEEL, colours.STEEL, colours.NAVY)
BAY_M = 3.0
_SIDE = (-1 + 0.24j, -0.3 + 0.3j, 0.3 + 0.27j, 0.72 + 0.15j)
HULL = (*_SIDE, 1, *(corner.conjugate() for corner in _SIDE[::-1]))
YARD = fill_of(Surface.PAVEMENT)


def people(pen: PropPen, places: Points) -> None:
    pen.dots(CLOTHES, places, 0.42)
    pen.dots(colours.HAIR, places - 0.08j, 0.2)


def spectators(pen: PropPen) -> None:
    """People stand at the fence, thickest at the front."""
    chance = pen.chance
    for _ in range(3):
        parasol(
            pen, complex(chance.uniform(2 - pen.x, pen.x - 2), chance.uniform(0.5, pen.y - 1.3))
        )
    along, back = np.frombuffer(chance.randbytes(128), np.uint8).reshape(2, -1) / 255
    people(pen, (2 * along - 1) * (pen.x - 0.5) + 1j * (0.5 - pen.y + back**2 * pen.y * 1.1))


def parasol(pen: PropPen, centre: complex) -> None:
    colour = pen.chance.choice(colours.TEAMS[:5])
    if not (pen.shows(0.5) and pen.sees(centre, 3)):
        return
    rim = (centre + circle(1.3, 8)).tolist()
    pen.block(colour, rim[::2], 2)
    pen.shape(colour, rim)
    for rib in range(0, 8, 2):
        pen.shape(colours.WHITE, [centre, rim[rib], rim[rib + 1]])


def car(pen: PropPen, centre: complex, turn: complex, colour: Colour) -> None:
    if not pen.sees(centre, 3.5):
        return
    pen.block(colour, around(centre, 4.2, 1.8, turn), 1.1)
    if pen.shows(0.4):
        pen.shape(toned(colours.GLASS, 0.6), around(centre - 0.25 * turn, 2.5, 1.4, turn))
        pen.shape(toned(colour, 1.08), around(centre - 0.4 * turn, 1.3, 1.4, turn))


def car_park(pen: PropPen) -> None:
    x, y = pen.x, pen.y
    pen.ground(colours.CONCRETE, box(-x, -y, x, y))
    pen.ground(YARD, box(0.4 - x, 0.4 - y, x - 0.4, y - 0.4))
    lines = np.arange(BAY_M - x, x - 1, BAY_M).tolist()
    for row in (3.2 - y, -2.6, 2.6, y - 3.2):
        for line in lines if pen.shows(0.2) else ():
            if pen.sees(complex(line, row), 2.5):
                pen.ground(colours.CONCRETE, around(complex(line, row), 0.08, 4.8))
        for line in lines[:-1]:
            if pen.chance.random() < 0.62:
                turn, colour = pen.chance.choice((1j, -1j)), pen.chance.choice(PAINTWORK)
                car(pen, complex(line + BAY_M / 2, row), turn, colour)


def paddock(pen: PropPen) -> None:
    """Behind a garage: the team's two lorries, or one and an awning."""
    x, y = pen.x + 0.3, pen.y
    team = colours.TEAMS[pen.prop.number % len(colours.TEAMS)]
    pen.ground(YARD, box(-x, -y - 0.3, x, y))
    pen.ground(colours.CONCRETE, box(-x, y - 0.4, x, y))
    _lorry(pen, -3.0, team)
    if pen.chance.random() < 0.5:
        _lorry(pen, 1.6, team)
    else:
        _ridge_tent(pen, 1.4 - 3j, 9.0, 5.4, 1j, toned(team, 0.95))
    crew = [complex(pen.chance.uniform(-5, 5), pen.chance.uniform(9, 12)) for _ in range(3)]
    people(pen, np.array(crew))


def _lorry(pen: PropPen, x: float, team: Colour) -> None:
    pen.block(team, box(x - 1.3, -8.5, x + 1.3, 4.5), 3.6)
    pen.block(toned(team, 0.9), box(x - 1.2, 5.0, x + 1.2, 7.6), 2.8)
    if pen.shows(0.3):
        stripe = colours.RED if team == colours.WHITE else colours.WHITE
        pen.shape(stripe, box(x - 0.35, -8, x + 0.35, 4))
        pen.shape(toned(colours.GLASS, 0.6), box(x - 1.05, 6.8, x + 1.05, 7.3))


def camp(pen: PropPen) -> None:
    chance = pen.chance
    for x in np.arange(3.6 - pen.x, pen.x, 7.2).tolist():
        for y in (4 - pen.y, 0, pen.y - 4):
            centre = complex(x + chance.uniform(-1, 1), y + chance.uniform(-1, 1))
            turn, pitch = cmath.rect(1, chance.gauss(1.57, 0.35)), chance.random()
            if pitch < 0.55:
                _ridge_tent(pen, centre, 4.0, 3.2, turn, chance.choice(colours.TEAMS[:5]))
            elif pitch < 0.72:
                pen.block(colours.WHITE, around(centre, 5.6, 2.3, turn), 2.4)
                pen.shape(colours.STEEL, around(centre - turn, 1.3, 1.1, turn))
                pen.shape(colours.GLASS, around(centre + 2.1 * turn, 0.5, 1.9, turn))
            elif pitch < 0.85:
                parasol(pen, centre)
                people(pen, centre + np.array([1.8, 0.9 + 1.7j, -1.7 - 0.8j]))


def _ridge_tent(
    pen: PropPen, centre: complex, length_m: float, width_m: float, turn: complex, colour: Colour
) -> None:
    if not pen.sees(centre, length_m):
        return
    pen.block(pen.lit(colour, -1j * turn), around(centre, length_m, width_m, turn), 2)
    half = around(centre + 1j * turn * width_m / 4, length_m, width_m / 2, turn)
    pen.shape(pen.lit(colour, 1j * turn), half)


def boat(pen: PropPen) -> None:
    size = pen.x * pen.chance.uniform(0.6, 1)
    outline = [size * corner for corner in HULL]
    pen.ground(
        fill_of(Surface.WATER, 1.16),
        [corner * 1.12 + 0.5j * np.sign(corner.imag) for corner in outline],
    )
    hull(pen, 0, size, pen.chance.choice((colours.WHITE, colours.WHITE, colours.BLUE, colours.RED)))


def hull(pen: PropPen, centre: complex, bow: complex, cabin: Colour | None) -> None:
    """A boat that reaches as far as `bow` from its middle."""
    outline = [centre + bow * corner for corner in HULL]
    pen.block(colours.WHITE, outline[::2][:2] + outline[-3::2], 1.5)
    pen.shape(colours.WHITE, outline)
    pen.shape(toned(colours.TIMBER, 1.4), [centre + bow * (corner * 0.8 - 0.06) for corner in HULL])
    if cabin:
        pen.shape(colours.NAVY, around(centre - 0.02 * bow, 0.8, 0.36, bow))
        pen.shape(cabin, around(centre - 0.12 * bow, 0.68, 0.34, bow))


def helipad(pen: PropPen) -> None:
    for ink, radius_m in ((YARD, pen.x), (colours.YELLOW, pen.x - 1.6), (YARD, pen.x - 2.1)):
        pen.ground(ink, circle(radius_m, 40).tolist())
    turn = cmath.rect(1, 0.6)
    pen.block(colours.RED, around(-3.6 * turn, 5.6, 0.6, turn), 2)
    pen.shape(colours.WHITE, around(-5.8 * turn, 0.7, 2.4, turn))
    pen.block(colours.RED, around(0, 3.0, 2.3, turn), 2.5)
    pen.disc(colours.RED, -1.5 * turn, 1.15)
    pen.disc(toned(colours.GLASS, 1.5), 1.6 * turn, 1.15)
    for blade in (1, 1j):
        pen.block(colours.TYRE, around(0, 11, 0.3, blade), 0)
    pen.disc(colours.WHITE, 0, 0.4)
