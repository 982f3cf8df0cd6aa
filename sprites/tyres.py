"""Each tyre compound has a colour and a letter."""

from typing import NamedTuple

from race.frames.frame import Frame
from race.setup import Setup
from rules.terrain import COMPOUNDS, Tyres
from rules.weather import Weather
from sprites.palette import MUTED, Colour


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
