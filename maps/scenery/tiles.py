"""The tile properties by which a tileset asks the game for a landscape."""

from enum import StrEnum

from maps.meaning.properties import PropertyReader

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
