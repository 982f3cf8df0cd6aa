"""The classes that a race can be for."""

from enum import StrEnum


class CarClass(StrEnum):
    """The kinds of car of which there are enough to fill a grid."""

    F1 = "f1"
    DUEL = "duel"
    OFFROAD = "offroad"
