"""Rain, and how wet it leaves the track."""

from enum import IntEnum, StrEnum


class Weather(StrEnum):
    """What a race is set to have."""

    DRY = "dry"
    LIGHT_RAIN = "light-rain"
    HEAVY_RAIN = "heavy-rain"
    STORM = "storm"
    CHANGING = "changing"


class Rain(IntEnum):
    """What is falling now."""

    NONE = 0
    LIGHT = 1
    HEAVY = 2
    STORM = 3
