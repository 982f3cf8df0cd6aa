"""Garages, grandstands, marshals' posts and houses, and boards for firms that do not exist."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rules.terrain import Surface
from sprites.palette import lightness
from sprites.surfaces.table import fill_of
from sprites.track import colours
from sprites.track.colours import Colour, toned
from sprites.track.prop_pen import PropPen, around, box, oval
from sprites.track.textures import PAVING, Fill
from sprites.track.visitors import people

SEAT_M = 0.95
TIER_M = 1.15
SEATS_TAKEN = 0.8
BAY_M = 6.0
"""One fold of a grandstand's roof."""
RIDGED_M = 4.0
"""A roof that is deeper than this has a line of ridge tiles."""
SEATS = (colours.BLUE, colours.RED, colours.GREEN, colours.NAVY)


class Brand(NamedTuple):
    name: str
    ground: Colour
    ink: Colour


BRANDS = (
    Brand("VROMBEL", colours.RED, colours.WHITE),
    Brand("OKTAVANE", colours.YELLOW, colours.BLACK),
    Brand("GRIPPOLO", colours.BLACK, colours.YELLOW),
    Brand("ZEFFRINO", colours.BLUE, colours.WHITE),
    Brand("KERBOLA", colours.WHITE, colours.RED),
    Brand("TORQUILO", colours.NAVY, colours.WHITE),
    Brand("FIZZWICK", colours.ORANGE, colours.WHITE),
    Brand("HAIRPIN", colours.WHITE, colours.NAVY),
)


def board(pen: PropPen) -> None:
    x, y = pen.x, pen.y
    pen.block(colours.BLACK, box(-x, -y, x, y), 2)
    pen.shape(colours.WHITE, box(0.25 - x, 0.25 - y, x - 0.25, y - 0.25))
    pen.text(colours.BLACK, str(pen.prop.number), 0, 2.7)


def hoarding(pen: PropPen) -> None:
    x, y, brand = pen.x, pen.y, pen.chance.choice(BRANDS)
    pen.block(brand.ground, box(-x, -y, x, y), 2.5)
    for end in (-1, 1):
        slash = (x - 1.9 - y * 1j, x - 1.3 - y * 1j, x - 0.5 + y * 1j, x - 1.1 + y * 1j)
        pen.shape(brand.ink, [end * corner for corner in slash])
    pen.text(brand.ink, brand.name, 0, 2.4)


def garage(pen: PropPen, team_at: Callable[[complex], colours.Colour] | None) -> None:
    """One team's part of the pit building: its canopy, a terrace and the roof."""
    x, y, number = pen.x + 0.1, pen.y, pen.prop.number
    team = team_at(pen.prop.centre) if team_at else colours.TEAMS[number % len(colours.TEAMS)]
    pen.ground(toned(colours.CONCRETE, 0.8), box(-x, -y - 1, x, 0))
    pen.block(toned(colours.CONCRETE, 0.84), box(-x, -y, x, y), 8)
    pen.shape(team, box(0.6 - x, -y, x - 0.6, 2.2 - y))
    pen.shape(colours.GLASS, box(-x, 4.6 - y, x, 5.9 - y))
    pen.shape(pen.lit(toned(colours.WHITE, 0.9), -0.5j), box(-x, 5.9 - y, x, 3))
    pen.shape(pen.lit(toned(colours.WHITE, 0.9), 0.5j), box(-x, 3, x, y))
    if not pen.shows(0.3):
        return
    for rib in np.arange(-pen.x, pen.x, 3.0):
        pen.shape(toned(colours.STEEL, 0.86), box(rib, 4.6 - y, rib + 0.1, y))
    pen.shape(toned(colours.GLASS, 1.5), box(-2.2, 0.4, 2.3, 2.0))
    pen.shape(colours.SLATE, box(0.8, 4.2, 2.4, 5.8))
    pen.disc(colours.STEEL, 1.6 + 5j, 0.55)
    ink = colours.BLACK if lightness(team) > 0.6 else colours.WHITE
    pen.text(ink, str(number + 1), complex(0, 1.1 - y), 2.0)
    guests = [complex(pen.chance.uniform(-5, 5), pen.chance.uniform(2.8, 4) - y) for _ in range(6)]
    people(pen, np.array(guests))


def stand(pen: PropPen) -> None:
    x, y = pen.x, pen.y
    seats = SEATS[pen.prop.number % len(SEATS)]
    eaves = y - 5.6
    pen.block(colours.CONCRETE, box(-x, -y, x, y), 7)
    tiers = np.arange(1.2 - y, eaves, TIER_M)
    for tier in tiers:
        pen.shape(toned(seats, 0.8), box(0.5 - x, tier - 0.4, x - 0.5, tier + 0.4))
    aisles = np.arange(2 * BAY_M - x, x - 1, 2 * BAY_M)
    for aisle in aisles:
        pen.shape(colours.CONCRETE, box(aisle - 0.6, -y, aisle + 0.6, eaves))
    along = np.arange(1.1 - x, x - 0.9, SEAT_M)
    places = (along[abs(along[:, None] - aisles).min(axis=1) > 0.9] + 1j * tiers[:, None]).ravel()
    luck = np.frombuffer(pen.chance.randbytes(len(places)), np.uint8) / 256
    people(pen, (places + (luck * 16 % 1 - 0.5) * 0.3)[luck < SEATS_TAKEN])
    pen.shape(toned(seats, 0.4), box(-x, eaves - 0.35, x, eaves))
    canvas = toned(colours.WHITE, 0.92)
    for left in np.arange(-x, x - 1, BAY_M):
        ridge = left + BAY_M / 2
        for edge, facing in ((left, -0.6), (left + BAY_M, 0.6)):
            fold = [edge + 1j * eaves, ridge + 1j * (eaves - 0.9), ridge + 1j * y, edge + 1j * y]
            pen.shape(pen.lit(canvas, facing), fold)
    pen.shape(seats, box(-x, y - 0.7, x, y))
    pen.shape(seats, box(-9, eaves + 1, 9, y - 1.4))
    pen.text(colours.WHITE, pen.chance.choice(BRANDS).name, complex(0, y - 3), 2.7)


def marshal(pen: PropPen) -> None:
    pen.ground(Fill(PAVING), box(-pen.x, -pen.y, pen.x, pen.y))
    hipped(pen, colours.ORANGE, -1.2, 3.2, 3.0, 3)
    pen.shape(colours.YELLOW, box(1.6, -1.7, 2.7, -0.9))
    crew = np.array([1.3 - 0.6j, 2.2 + 0.7j])
    pen.dots([colours.ORANGE], crew, 0.42)
    pen.dots([colours.WHITE], crew, 0.22)


def house(pen: PropPen, *, snowy: bool = False) -> None:
    """It is in the tileset, for authors to place."""
    x, y, chance = pen.x, pen.y, pen.chance
    if snowy:
        pen.shape(colours.TIMBER, box(-x * 0.8, -y * 0.8, x * 0.8, y * 0.8))
        hipped(pen, toned(colours.SNOW, 0.92), 0, 1.6 * x - 0.8, 1.6 * y - 0.8, 6)
        pen.shape(colours.MUD, around(2 + 1.5j, 1.2, 1.2))
    elif chance.random() < 0.3:
        _flat_roof(pen)
    else:
        tiles = chance.choice(colours.ROOFS)
        hipped(pen, tiles, 0, 2 * x, 2 * y, chance.uniform(5, 9))
        if pen.shows(0.3):
            chimney = complex(chance.uniform(-2, 2), y / 2)
            pen.shape(toned(tiles, 0.62), around(chimney, 1.5, 1.2))
            pen.shape(colours.CONCRETE, around(chimney, 1.0, 0.7))
            for window in (-1.6, 1.6)[: chance.randrange(3)]:
                pen.shape(toned(colours.GLASS, 1.4), around(complex(window, -0.6 * y), 1.1, 1.4))


def _flat_roof(pen: PropPen) -> None:
    x, y, chance = pen.x, pen.y, pen.chance
    felt = chance.choice(colours.FLAT_ROOFS)
    pen.block(toned(felt, 1.14), box(-x, -y, x, y), chance.uniform(7, 11))
    pen.shape(toned(felt, 0.88), box(0.6 - x, 0.6 - y, x - 0.6, y - 0.6))
    if not pen.shows(0.4):
        return
    pen.shape(toned(felt, 1.1), box(1.5 - x, 1, 5.5 - x, y - 1.4))
    if chance.random() < 0.3:
        pen.shape(colours.WHITE, box(-0.5, 1.5 - y, x - 1.5, 2))
        pen.shape(fill_of(Surface.WATER, 1.3), box(0, 2 - y, x - 2, 1.5))
    else:
        for left in (-1.0, 1.2, 3.4):
            pen.shape(toned(colours.NAVY, 1.4), box(left, 1.8 - y, left + 1.7, 0))
    pen.shape(colours.SLATE, around(3.5 + 3.4j, 1.7, 1.7))
    pen.disc(colours.STEEL, 3.5 + 3.4j, 0.55)


def hipped(
    pen: PropPen, colour: Colour, centre: complex, length_m: float, depth_m: float, height_m: float
) -> None:
    """A roof that slopes down to all four sides."""
    a, b, c, d = around(centre, length_m, depth_m)
    ridge_m = max(length_m - 0.7 * depth_m, 0) / 2
    left, right = centre - ridge_m, centre + ridge_m
    pen.block(pen.lit(colour, -1j), [a, b, c, d], height_m)
    pen.shape(pen.lit(colour, 1j), [d, c, right, left])
    pen.shape(pen.lit(colour, -0.55), [a, d, left])
    pen.shape(pen.lit(colour, 0.55), [b, c, right])


def gabled(
    pen: PropPen,
    colour: Colour,
    centre: complex,
    length_m: float,
    depth_m: float,
    height_m: float,
    *,
    turn: complex = 1,
) -> None:
    """A roof of two slopes, whose ridge runs the way of `turn`. With no height it has no shadow."""
    a, b, c, d = around(centre, length_m, depth_m, turn)
    if height_m:
        pen.block(pen.lit(colour, -1j * turn), [a, b, c, d], height_m)
    else:
        pen.shape(pen.lit(colour, -1j * turn), [a, b, c, d])
    pen.shape(pen.lit(colour, 1j * turn), [(a + d) / 2, (b + c) / 2, c, d])
    if depth_m > RIDGED_M and pen.shows(0.3):
        pen.shape(toned(colour, 1.2), around(centre, length_m, 0.35, turn))


def conical(pen: PropPen, colour: Colour, centre: complex, radius_m: float, sides: int) -> None:
    """A roof that slopes down all round from a point."""
    rim = oval(0, radius_m, radius_m, sides)
    for one, other in zip(rim, [*rim[1:], rim[0]], strict=True):
        facing = (one + other) / abs(one + other)
        pen.shape(pen.lit(colour, 1.2 * facing), [centre, centre + one, centre + other])
