"""Array types. A point is a complex number, x + iy, in metres with y downward as in Tiled.

So a positive angle turns clockwise on the screen, and `direction * 1j` points to the right.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Points = NDArray[np.complex128]


def constant(value: float) -> Floats:
    """A number as an array, since converting a plain one takes NumPy as long as a sum does."""
    fixed = np.array(float(value))
    fixed.flags.writeable = False
    return fixed


ZERO, ONE, MINUS_ONE = constant(0), constant(1), constant(-1)


def any_of(flags: Flags) -> bool:
    """`flags.any()`, which on a few dozen flags takes ten times as long."""
    return 1 in flags.tobytes()


def all_zero(figures: Floats | Ints) -> bool:
    """`not figures.any()`, as quick as `any_of`. It takes -0.0 for something."""
    return figures.tobytes() == bytes(figures.nbytes)
