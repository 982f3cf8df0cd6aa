"""The tile properties by which a tileset asks the game for a landscape."""

from enum import StrEnum

LANDSCAPED_PROPERTY = "landscaped"
"""If true, a race shows the tile's surface as part of a landscape, in place of its picture."""
ROCK_PROPERTY = "rock"
"""The `Rock` of a wall tile. The commonest sets the look of the whole canyon."""


class Rock(StrEnum):
    SANDSTONE = "sandstone"
    GRANITE = "granite"
    SNOWCAP = "snowcap"
    PEAT = "peat"
