"""The scenery that goes with each surface."""

from enum import Enum, auto

from maps.scenery.tiles import Rock
from rules.terrain import Surface


class Setting(Enum):
    PARK = auto()
    DESERT = auto()
    WINTER = auto()
    TOWN = auto()
    WASTE = auto()
    """Water, oil and the like, on which nothing grows and nobody camps."""


SCENERY: dict[Surface, tuple[Setting, Rock | None]] = {
    Surface.GRAVEL: (Setting.DESERT, Rock.SANDSTONE),
    Surface.SNOW: (Setting.WINTER, Rock.SNOWCAP),
    Surface.ICE: (Setting.WINTER, Rock.SNOWCAP),
    Surface.MUD: (Setting.PARK, Rock.PEAT),
    Surface.GRASS: (Setting.PARK, Rock.GRANITE),
    Surface.PAVEMENT: (Setting.TOWN, None),
    Surface.WATER: (Setting.WASTE, None),
    Surface.OIL: (Setting.WASTE, None),
    Surface.DEBRIS: (Setting.WASTE, None),
    Surface.WALL: (Setting.WASTE, None),
}
"""The setting of a circuit that has it as its `ground`, and the rock of a canyon that is mostly
floored with it and whose wall tiles name none."""
