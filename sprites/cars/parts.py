"""What every kind of car is built from.

Art is in centimetres from the car's centre, with the nose towards +x. A car is 457 by 229.
"""

from dataclasses import dataclass
from typing import NamedTuple

from sprites.palette import BLACK, WHITE, Colour, lightness, mix
from sprites.vector import box, disc, faded, line, mirrored, path, placed

CARBON: Colour = (30, 32, 39)
RUBBER: Colour = (14, 15, 18)
TREAD: Colour = (52, 55, 63)
STEEL: Colour = (168, 175, 187)
GLASS: Colour = (26, 42, 62)
LAMP: Colour = (255, 246, 205)
TAIL_LAMP: Colour = (200, 30, 34)
COVERED_TURRET_X = -68
"""Where the turret is on any car but an open-wheeler."""
DARK_PAINT = 0.36
"""Paint less light than this would be lost on asphalt, so it gets a pale edge."""


class Layers(NamedTuple):
    """The shapes of a car from above. Only the running gear steers, and only the body leans."""

    running_gear: str
    body: str


@dataclass(frozen=True)
class Paintwork:
    body: Colour
    trim: Colour

    @property
    def shade(self) -> Colour:
        return mix(self.body, BLACK, 0.26)

    @property
    def shine(self) -> Colour:
        return mix(self.body, WHITE, 0.2)

    @property
    def pale(self) -> Colour:
        return mix(self.body, WHITE, 0.7)


def panel(outline: str, colour: Colour) -> str:
    """Bodywork, with an edge that parts it from the road."""
    if lightness(colour) < DARK_PAINT:
        return line(outline, mix(colour, WHITE, 0.62), 13) + path(outline, colour)
    return line(outline, mix(colour, BLACK, 0.72), 7) + path(outline, colour)


def plate(left: float, right: float, half_width: float, colour: Colour) -> str:
    """A rectangle of bodywork across the car."""
    return panel(f"M{left} {-half_width}H{right}V{half_width}H{left}Z", colour)


def tyre(length: float, width: float) -> str:
    return (
        faded(box(-length / 2 - 3, -width / 2 - 3, length + 6, width + 6, STEEL, 15), 0.45)
        + box(-length / 2, -width / 2, length, width, RUBBER, 12)
        + box(-length * 0.2, -width / 2 + 5, length * 0.4, width - 10, TREAD, 6)
    )


def axle(x: float, half_track: float, wheel: str, degrees: float = 0) -> str:
    return placed(wheel, x, -half_track, degrees) + placed(wheel, x, half_track, degrees)


def helmet(x: float, colour: Colour) -> str:
    visor = line("M11 -12Q21 0 11 12", GLASS, 8)
    return placed(disc(0, 0, 20, colour) + line("M-18 0H6", WHITE, 7) + visor, x)


def turret(x: float) -> str:
    barrels = mirrored(line("M10 9H62", RUBBER, 11) + line("M10 9H60", STEEL, 5))
    return placed(
        barrels + disc(0, 0, 30, RUBBER) + disc(0, 0, 25, STEEL) + disc(-3, 0, 13, TREAD), x
    )
