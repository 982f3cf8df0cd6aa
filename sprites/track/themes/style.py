"""What a row of the table of looks holds."""

from typing import NamedTuple

from sprites.track.barriers import BarrierPaint
from sprites.track.chunk_canvas import Ink
from sprites.track.colours import Colour
from sprites.track.textures import Fill, Pattern


class Edging(NamedTuple):
    """A band that follows the barriers or the shore, such as a path, a hedge or a line of surf."""

    ink: Ink
    back_m: float
    width_m: float
    lumpy_m: float = 0.0
    """How far each side wanders."""
    fall_m: float = 0.0
    """How far it is moved away from the light: a shadow above 0, and a lit top below."""
    every: int = 1
    """Above 1 it is broken into blocks of about a metre, and one in so many is painted."""


class Look(NamedTuple):
    ground: Pattern
    """The land beyond the barriers, and the top of a painted map's rock."""
    turf: Fill
    """The grass within the barriers. It is still grass to a car, and must look so."""
    cliff: Colour
    barriers: BarrierPaint
    edgings: tuple[Edging, ...]
    """Behind the barriers, the lowest first."""
    trap: Pattern | None = None
    """Its gravel traps. They keep close to the colour of gravel, by which drivers know them."""
