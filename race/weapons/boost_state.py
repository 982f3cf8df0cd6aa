"""The plain state of a race's boosts, beyond the thrusts and hops that the physics holds."""

import numpy as np
from msgspec import Struct

from race.frames.frame import NEVER_S
from rules.arrays import Floats, Ints


class BoostState(Struct):
    burn: Ints
    """As in a `Frame`."""
    pushed_s: Floats
    """When each car last rolled for pushing its plant."""

    @staticmethod
    def fresh(count: int) -> "BoostState":
        return BoostState(np.zeros(count, np.intp), np.full(count, NEVER_S))
