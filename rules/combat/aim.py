"""What a shot is aimed at, and what may keep a driver from firing."""

from enum import IntEnum

HOPELESS = 0.25
"""Holding Fire spends no round on a lesser chance. A fresh press does."""


class Aim(IntEnum):
    BODY = 0
    TYRES = 1
    TOP = 2


class Hold(IntEnum):
    """Why a driver cannot fire now."""

    READY = 0
    UNARMED = 1
    """The race has no weapons, or the car has none."""
    COLD = 2
    """It is in its first sector, the pits or the Safety Car's queue, or is a ghost or done."""
    WRECKED = 3
    """Every weapon is destroyed, or nobody is left to fire one."""
    EMPTY = 4
    OUT_OF_CONTROL = 5
    NO_TARGET = 6
    OUT_OF_ARC = 7
    BLOCKED = 8
    """A car or a wall is in the line of fire."""
    NO_CHANCE = 9
    """No roll would hit, so the shot is saved."""
    RELOADING = 10
    """A crew member fires once a second. The chance shown is that of the next shot."""
    GUNNER = 11
    """The gunner works every weapon. The target and the chance shown are theirs."""
