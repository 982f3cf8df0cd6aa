"""Array types. A point is a complex number, x + iy, in metres with y downward as in Tiled.

So a positive angle turns clockwise on the screen, and `direction * 1j` points to the right.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Points = NDArray[np.complex128]
