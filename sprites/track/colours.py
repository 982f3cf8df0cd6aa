"""The landscape's colours. They are a little duller than the cars', so that cars stand out."""

from maps.scenery.settings import Rock
from sprites.palette import Colour as Colour

WHITE: Colour = (240, 241, 236)
BLACK: Colour = (30, 32, 38)
RED: Colour = (208, 58, 54)
ORANGE: Colour = (232, 132, 48)
YELLOW: Colour = (240, 200, 70)
GREEN: Colour = (44, 138, 104)
BLUE: Colour = (48, 108, 184)
NAVY: Colour = (36, 52, 92)
PLUM: Colour = (128, 72, 140)
TEAMS = (RED, BLUE, YELLOW, GREEN, ORANGE, NAVY, WHITE, PLUM)

KERB: Colour = (138, 178, 206)
"""Pale, like the white between: no car is lost against a kerb."""
ASPHALT: Colour = (82, 86, 95)
TARMAC: Colour = (120, 122, 128)
PAVING: Colour = (172, 168, 162)
GRASS: Colour = (108, 162, 80)
GRAVEL: Colour = (218, 194, 146)
SAND: Colour = (228, 188, 132)
MUD: Colour = (116, 84, 58)
SNOW: Colour = (234, 240, 247)
ICE: Colour = (172, 216, 232)
WATER: Colour = (66, 144, 194)
OIL: Colour = (26, 24, 34)
RUBBLE: Colour = (112, 106, 102)
STONE: Colour = (140, 132, 128)

DUNE: Colour = (232, 170, 106)
BEACH: Colour = (250, 234, 196)
SHALLOWS: Colour = (112, 214, 206)
OPEN_SEA: Colour = (26, 122, 170)
POOL: Colour = (84, 196, 222)
SNOW_SHADE: Colour = (178, 196, 228)
"""These six are only ever scenery, and differ from the surfaces that they are like."""

COPPER: Colour = (98, 172, 152)
CONCRETE: Colour = (200, 200, 196)
STEEL: Colour = (196, 206, 216)
SLATE: Colour = (92, 102, 118)
GLASS: Colour = (70, 112, 142)
TYRE: Colour = (48, 50, 56)
TIMBER: Colour = (146, 108, 72)
SHADOW: Colour = (148, 156, 184)
"""What a shadow multiplies the ground by."""

OAK: Colour = (58, 124, 62)
BIRCH: Colour = (124, 168, 62)
MAPLE: Colour = (198, 140, 56)
PINE: Colour = (38, 98, 72)
PALM: Colour = (48, 120, 70)
SCRUB: Colour = (132, 142, 84)
CHERRY: Colour = (214, 156, 178)
CACTUS: Colour = (72, 138, 84)
AGAVE: Colour = (112, 160, 146)
RED_MAPLE: Colour = (180, 70, 48)
BEECH: Colour = (204, 118, 48)
ASPEN: Colour = (208, 168, 60)
ROCK: Colour = (180, 132, 96)
GRANITE: Colour = (146, 152, 166)

ROCKS: dict[Rock, tuple[Colour, Colour]] = {
    Rock.SANDSTONE: ((184, 108, 72), (214, 154, 104)),
    Rock.GRANITE: ((138, 136, 134), (84, 134, 74)),
    Rock.SNOWCAP: ((112, 124, 148), (214, 224, 238)),
    Rock.PEAT: ((132, 116, 92), (112, 128, 70)),
}
"""The colour of a cliff, and of the land on top of it."""

ROOFS: tuple[Colour, ...] = (
    (188, 118, 94),
    (168, 104, 88),
    (200, 146, 112),
    (112, 122, 140),
    (182, 128, 104),
)
FLAT_ROOFS: tuple[Colour, ...] = ((214, 204, 186), (150, 158, 168), (196, 186, 178))
HAIR: tuple[Colour, ...] = ((70, 50, 40), (226, 184, 140), (160, 112, 72), BLACK)


def toned(colour: Colour, tone: float) -> Colour:
    """Darker below 1 and lighter above it."""
    red, green, blue = colour
    return min(int(red * tone), 255), min(int(green * tone), 255), min(int(blue * tone), 255)
