"""What a driver hands in each tick, person or AI."""

from msgspec import Struct

TICKS_PER_S = 60
TICK_S = 1 / TICKS_PER_S


class Controls(Struct, frozen=True):
    steer: float = 0.0
    """-1 is full left and 1 is full right: the tightest turn that grip allows at this speed."""
    throttle: float = 0.0
    """0 to 1."""
    brake: float = 0.0
    """0 to 1. It overrides the throttle, and reverses a car that has stopped."""
    push: bool = False
    recover: bool = False
    """Asks to be put back on the road."""
