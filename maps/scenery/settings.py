"""The scenery that goes with each surface, and the tile properties that ask for it."""

from enum import Enum, StrEnum, auto

from maps.meaning.properties import PropertyReader
from rules.terrain import Surface

LANDSCAPED_PROPERTY = "landscaped"
"""If true, a race shows the tile's surface as part of a landscape, in place of its picture."""
ROCK_PROPERTY = "rock"
"""The `Rock` of a wall tile. The commonest sets the look of the whole canyon."""


class Rock(StrEnum):
    SANDSTONE = "sandstone"
    GRANITE = "granite"
    SNOWCAP = "snowcap"
    PEAT = "peat"


def is_landscaped(tile: PropertyReader) -> bool:
    return tile.flag(LANDSCAPED_PROPERTY, default=False) and bool(tile.text("surface"))


def rock_of(tile: PropertyReader) -> Rock | None:
    return tile.choice(ROCK_PROPERTY, None, {rock.value: rock for rock in Rock})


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
