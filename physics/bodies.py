"""The cars as moving bodies: plain data, and how to read their speed and slip from it."""

import numpy as np
from msgspec import Struct, field

from rules.arrays import Floats, Ints, Points, constant

CRAWL_MPS = 2.0
_LEFTWARD, _TINY_MPS = np.array(-1j), constant(1e-9)


class Bodies(Struct):
    position: Points
    velocity: Points
    heading: Floats
    yaw_rate: Floats

    @staticmethod
    def parked(position: Points, heading: Floats) -> "Bodies":
        count = len(position)
        return Bodies(position.copy(), np.zeros(count, complex), heading.copy(), np.zeros(count))


class ExtraCar(Bodies):
    """A vehicle that is not racing, such as the Safety Car. Each step moves it in place."""

    deck: Ints
    """0 while it is not in the world."""
    solid: bool = False
    """A car that is not solid meets only walls."""
    struck_by: list[int] = field(default_factory=list)
    """The cars that have touched it since this was last emptied."""


def speed_and_slip(velocity: Points, heading: Floats) -> tuple[Floats, Floats]:
    """The speed, negative in reverse, and how far the body is turned to the right of its path."""
    local = velocity * np.exp(_LEFTWARD * heading)
    forward = local.real + _TINY_MPS
    return np.copysign(abs(velocity), forward), -np.arctan(local.imag / forward)


def slip_of(velocity: Points, heading: Floats) -> Floats:
    """The body's slip, but none at a crawl, where the path means little."""
    speed_mps, slip = speed_and_slip(velocity, heading)
    return np.where(abs(speed_mps) > CRAWL_MPS, slip, 0.0)
