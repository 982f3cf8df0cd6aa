"""The tabletop's scale in SI units."""

import math

MPS_PER_MPH = 0.44704
MILE_M = MPS_PER_MPH * 3600
KG_PER_LB = 0.45359237
GRAVITY_MPS2 = 9.80665
INCH_M = 4.572
INCH_FT = 15
CAR_LENGTH_M = INCH_M
CAR_WIDTH_M = INCH_M / 2
GRIP_PER_CLASS_MPS2 = 0.4 * GRAVITY_MPS2


def nearest(value: float) -> int:
    """Round as the tabletop does: halves go up."""
    return math.floor(value + 0.5)
