"""Braking boards, and advertisements for firms that do not exist."""

from typing import NamedTuple

from sprites.track import colours
from sprites.track.colours import Colour
from sprites.track.prop_pen import PropPen, box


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
