"""Each tyre compound has a colour and a letter."""

from typing import NamedTuple

from race.frames.frame import Frame
from race.setup import Setup
from rules.terrain import COMPOUNDS, Tyres
from rules.weather import Weather
from sprites import vector
from sprites.hud.pen import Pen
from sprites.palette import MUTED, NIGHT, WHITE, Colour


class Marking(NamedTuple):
    letter: str
    colour: Colour


MARKINGS = {
    Tyres.HARD: Marking("H", (240, 242, 246)),
    Tyres.SOFT: Marking("S", (255, 214, 40)),
    Tyres.SOFTER: Marking("X", (255, 72, 72)),
    Tyres.RAIN: Marking("R", (64, 168, 255)),
    Tyres.PLAIN: Marking("P", MUTED),
}


def has_strategy(setup: Setup) -> bool:
    """Whether tyres and stops are part of this race. A quick race shows nothing of them."""
    return bool(setup.rules.wear) or setup.weather is not Weather.DRY or setup.grand_prix


def compound_of(frame: Frame, car: int) -> Tyres:
    return COMPOUNDS[int(frame.compound[car])]


def draw_compound(pen: Pen, tyres: Tyres, x: float, y: float, radius: float) -> None:
    """A tyre seen from the side, with its letter in the middle."""
    letter, colour = MARKINGS[tyres]

    def shapes() -> str:
        return vector.disc(0, 0, radius, NIGHT) + vector.ring(0.84 * radius, colour, radius / 4.5)

    pen.art(("compound", tyres, radius), shapes, x, y, (2 * radius, 2 * radius))
    pen.text(letter, x, y, 1.15 * radius, WHITE, "center")
