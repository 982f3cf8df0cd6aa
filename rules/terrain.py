"""Surfaces, and what each does to each running gear."""

from enum import IntEnum, StrEnum


class Surface(IntEnum):
    PAVEMENT = 0
    GRASS = 1
    GRAVEL = 2
    MUD = 3
    SNOW = 4
    ICE = 5
    WATER = 6
    OIL = 7
    DEBRIS = 8
    WALL = 9

    @property
    def label(self) -> str:
        """The name that maps, telemetry and the HUD use."""
        return self.name.lower()


class Gear(StrEnum):
    WHEELED = "wheeled"
    TRACKED = "tracked"
    HOVER = "hover"
    AMPHIBIOUS = "amphibious"
    SNOWMOBILE = "snowmobile"
    DUNE_BUGGY = "dune-buggy"


class Tyres(StrEnum):
    """The first four are racing tyres. `PLAIN` is anything else, tracks and skirts included."""

    HARD = "hard"
    SOFT = "soft"
    SOFTER = "softer"
    RAIN = "rain"
    PLAIN = "plain"
