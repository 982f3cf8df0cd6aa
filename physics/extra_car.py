"""A vehicle that shares the world with the cars but is not one of them."""

from msgspec import field

from physics.bodies import Bodies
from rules.arrays import Ints


class ExtraCar(Bodies):
    """Each array has one entry. Each step takes its velocities from here, and moves it in place."""

    deck: Ints
    """0 while it is not in the world."""
    solid: bool = False
    """Otherwise it meets only walls."""
    struck_by: list[int] = field(default_factory=list)
    """The cars that have touched it since this was last emptied."""
