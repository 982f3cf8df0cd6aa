"""The badge of a tyre compound."""

from rules.terrain import Tyres
from sprites import vector
from sprites.hud.pen import Pen
from sprites.palette import NIGHT, WHITE
from sprites.tyres import MARKINGS


def draw_compound(pen: Pen, tyres: Tyres, x: float, y: float, radius: float) -> None:
    """A tyre seen from the side, with its letter in the middle."""
    letter, colour = MARKINGS[tyres]

    def shapes() -> str:
        return vector.disc(0, 0, radius, NIGHT) + vector.ring(0.84 * radius, colour, radius / 4.5)

    pen.art(("compound", tyres, radius), shapes, x, y, (2 * radius, 2 * radius))
    pen.text(letter, x, y, 1.15 * radius, WHITE, "center")
