"""Whether a car is under control, and if not, what it is doing."""

from enum import IntEnum


class Motion(IntEnum):
    DRIVING = 0
    SKID = 1
    FISHTAIL = 2
    SPIN = 3
    ROLL = 4
    VAULT = 5
    OVERTURNED = 6
    BOGGED = 7


SLIDING = (Motion.SKID, Motion.FISHTAIL, Motion.SPIN)
