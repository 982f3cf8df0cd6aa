"""The scenery that goes with each theme and surface, and the tile properties that ask for it."""

from enum import StrEnum

from maps.meaning.properties import PropertyReader
from maps.scenery.kinds import LandUse, PropKind, Species
from maps.scenery.plans import Avenue, Layout, Plan, PropRow, Scatter, Setting, Woodland
from maps.theme import Theme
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


CLOSE_M = (1.6, 4.0)
"""The distances behind a barrier to try, for what stands right beside it."""
STAND_BACK_M = (3.0, 7.0)

_TRACKSIDE = (
    PropRow(PropKind.MARSHAL, 230, CLOSE_M),
    PropRow(PropKind.HOARDING, 41, CLOSE_M[:1], 0.4),
)
_CROWDS = (
    PropRow(PropKind.STAND, 420, STAND_BACK_M, 0.4),
    PropRow(PropKind.SPECTATORS, 76, (2.0, 6.5), 0.4),
    PropRow(PropKind.CAR_PARK, 330, (14, 26), 0.4),
    PropRow(PropKind.CAMP, 210, (11, 24), 0.45),
    PropRow(PropKind.POND, 380, (10, 28), 0.4),
)
_FEW_FANS = (
    PropRow(PropKind.MARSHAL, 230, CLOSE_M),
    PropRow(PropKind.HOARDING, 61, CLOSE_M[:1], 0.25),
    PropRow(PropKind.SPECTATORS, 130, (2.0,), 0.3),
)
"""These leave most of the roadside to a theme."""

PARKLAND = Setting(
    Woodland(
        (Species.PINE, Species.PINE, Species.OAK, Species.OAK, Species.BIRCH, Species.MAPLE),
        0.95,
        0.025,
    ),
    (*_TRACKSIDE, *_CROWDS),
)
SNOWFIELD = Setting(
    Woodland((Species.BOULDER, *[Species.SNOWY_PINE] * 7, Species.PINE), 0.9, 0.03),
    (*_TRACKSIDE, *_CROWDS, PropRow(PropKind.CHALET, 90, (14,), 0.25)),
    frozen=True,
)
SCRUBLAND = Setting(
    Woodland((*[Species.ROCK] * 2, *[Species.SCRUB] * 2, Species.PALM), 0.35, 0.04),
    (*_TRACKSIDE, *_CROWDS[:-1], PropRow(PropKind.POND, 900, (14,), 0.4)),
)
WASTELAND = Setting(Woodland((Species.BOULDER,), 0.05, 0.0), _TRACKSIDE)
"""Water, oil and the like, on which nothing grows and nobody camps."""

_PARK_TREES = Woodland(
    (Species.PINE, Species.OAK, Species.OAK, Species.BIRCH, Species.OAK, Species.CHERRY), 0.9, 0.05
)
_CACTI = Woodland(
    (
        *(Species.ROCK, Species.AGAVE, Species.SAGUARO, Species.PRICKLY_PEAR),
        *(Species.SAGUARO, Species.AGAVE, Species.ROCK, Species.SAGUARO, Species.PALM),
    ),
    0.42,
    0.2,
)
_FIRS = Woodland((Species.BOULDER, *[Species.FIR] * 9), 0.92, 0.16)
_TOWN_TREES = Woodland((Species.OAK, Species.BIRCH, Species.OAK, Species.CHERRY), 0.75, 0.6)
_PALMS = Woodland(
    (Species.PALM, Species.OLEANDER, Species.PALM, Species.OLEANDER, Species.PALM), 0.7, 0.3
)
_TURNING = (Species.PINE, Species.RED_MAPLE, Species.BEECH, Species.ASPEN, Species.RED_MAPLE)
_HOUSING = Layout(LandUse.HOUSING, frontage=PropKind.TOWNHOUSE, woodland=_TOWN_TREES)
_COPSE = Layout(LandUse.WOOD, woodland=Woodland(_TURNING, 0.9, 0.7))

SETTINGS = {
    Theme.PARK: Setting(
        _PARK_TREES,
        (
            *_TRACKSIDE,
            *_CROWDS[:2],
            PropRow(PropKind.BANDSTAND, 430, (6.5,), 0.6),
            PropRow(PropKind.TENNIS_COURT, 520, (7,), 0.5),
            PropRow(PropKind.POND, 300, (5, 12), 0.5),
            PropRow(PropKind.FLOWER_BED, 47, (6.5,), 0.45),
            *_CROWDS[2:4],
        ),
        avenue=Avenue((Species.CHERRY, Species.CHERRY, Species.BIRCH), 12, 9.5, 0.45),
    ),
    Theme.DESERT: Setting(
        _CACTI._replace(thickest=0.3, thinnest=0.05),
        (
            *_FEW_FANS,
            PropRow(PropKind.ADOBE, 190, (4, 9), 0.5),
            PropRow(PropKind.BUTTE, 95, (3, 9), 0.55),
            PropRow(PropKind.WIND_PUMP, 310, (4,), 0.6),
            PropRow(PropKind.BONES, 270, (3,), 0.5),
            PropRow(PropKind.DUNE, 24, (2.5, 8), 0.7),
        ),
        Plan(
            (120, 80),
            (
                Layout(LandUse.WILD, scatter=Scatter((PropKind.DUNE,), 21, 0.9), woodland=_CACTI),
                Layout(
                    LandUse.WILD,
                    PropKind.BUTTE,
                    Scatter((PropKind.BUTTE, PropKind.DUNE), 26, 0.6),
                    woodland=_CACTI,
                ),
            ),
        ),
        Avenue((Species.SAGUARO, Species.SAGUARO, Species.AGAVE, Species.PRICKLY_PEAR), 9, 5, 0.5),
    ),
    Theme.SNOW: Setting(
        _FIRS,
        (
            *_FEW_FANS,
            PropRow(PropKind.RINK, 900, (6,), 0.6),
            PropRow(PropKind.CHALET, 52, (5.5, 10), 0.42),
            PropRow(PropKind.SKIERS, 240, (6,), 0.55),
            PropRow(PropKind.SNOWMAN, 170, (5,), 0.5),
            PropRow(PropKind.LOG_PILE, 190, (5.5,), 0.5),
            PropRow(PropKind.DRIFT, 44, (5.5,), 0.4),
        ),
        Plan(
            (80, 64),
            (
                *[Layout(LandUse.WILD, None, Scatter((PropKind.DRIFT,), 26, 0.4), None, _FIRS)] * 3,
                Layout(LandUse.WILD, scatter=Scatter((PropKind.CHALET,), 23, 0.6), woodland=_FIRS),
            ),
            back_m=3,
        ),
        Avenue((Species.FIR,), 8, 8.5, 0.55),
        frozen=True,
    ),
    Theme.CITY: Setting(
        _TOWN_TREES._replace(thickest=0.0, thinnest=0.0),
        (*_FEW_FANS[:2], PropRow(PropKind.SPECTATORS, 90, (0.9,), 0.3)),
        Plan(
            (66, 50),
            (
                *[_HOUSING] * 12,
                _HOUSING._replace(centrepiece=PropKind.DOME),
                Layout(
                    LandUse.SQUARE,
                    PropKind.FOUNTAIN,
                    Scatter((PropKind.CAFE, PropKind.CAFE, PropKind.STALL), 8, 0.7, 0),
                    woodland=Woodland((Species.BIRCH, Species.PALM), 0.35, 0.3),
                ),
                Layout(LandUse.GARDENS, PropKind.BANDSTAND, woodland=_TOWN_TREES),
            ),
            back_m=4.2,
            gap_m=8.5,
            streets=True,
        ),
        Avenue((Species.BIRCH,), 17, 3.6, 0.6),
    ),
    Theme.COAST: Setting(
        _PALMS,
        (
            *_FEW_FANS,
            PropRow(PropKind.BEACH_HUTS, 170, (4.6,), 0.5),
            PropRow(PropKind.VILLA, 47, (8,), 0.6),
        ),
        Plan(
            (70, 56),
            (
                Layout(LandUse.WILD, scatter=Scatter((PropKind.VILLA,), 29, 0.7), woodland=_PALMS),
                Layout(LandUse.WILD, PropKind.TENNIS_COURT, woodland=_PALMS),
                *[Layout(LandUse.WILD, PropKind.VILLA, woodland=_PALMS)] * 2,
                *[Layout(LandUse.WILD, woodland=_PALMS)] * 2,
            ),
            back_m=5,
        ),
        Avenue((Species.PALM,), 13, 5.6, 0.8),
        shore=(
            PropRow(PropKind.LIGHTHOUSE, 900, (-4,)),
            PropRow(PropKind.PIER, 270, (-5,), 0.8),
            PropRow(PropKind.SUNBATHERS, 19, (-8.5,), 0.6),
            PropRow(PropKind.SAILBOAT, 43, (6, 18), 0.6),
            PropRow(PropKind.BOAT, 110, (12, 30), 0.6),
        ),
    ),
    Theme.AUTUMN: Setting(
        Woodland(_TURNING, 0.6, 0.04),
        (*_FEW_FANS, PropRow(PropKind.BARN, 210, (5,), 0.55)),
        Plan(
            (72, 56),
            (
                *[_COPSE] * 2,
                *[Layout(LandUse.STUBBLE, scatter=Scatter((PropKind.BALE,), 9, 0.55))] * 2,
                Layout(LandUse.PLOUGHED, PropKind.TRACTOR),
                Layout(LandUse.PUMPKINS),
                Layout(LandUse.PASTURE, PropKind.BARN, Scatter((PropKind.COW,), 8, 0.35)),
                Layout(LandUse.PASTURE, orchard=Species.APPLE),
            ),
            back_m=4,
            gap_m=1.5,
            hedgerow=Avenue(_TURNING[1:], 7, 0, 0.2),
        ),
        Avenue(_TURNING[1:], 9, 5.2, 0.45),
    ),
}
"""What stands where in each theme. `sprites/track/themes/looks.py` has its paint."""

SCENERY: dict[Surface, tuple[Setting, Rock | None]] = {
    Surface.GRAVEL: (SCRUBLAND, Rock.SANDSTONE),
    Surface.SNOW: (SNOWFIELD, Rock.SNOWCAP),
    Surface.ICE: (SNOWFIELD, Rock.SNOWCAP),
    Surface.MUD: (PARKLAND, Rock.PEAT),
    Surface.GRASS: (PARKLAND, Rock.GRANITE),
    Surface.PAVEMENT: (SETTINGS[Theme.CITY], None),
    Surface.WATER: (WASTELAND, None),
    Surface.OIL: (WASTELAND, None),
    Surface.DEBRIS: (WASTELAND, None),
    Surface.WALL: (WASTELAND, None),
}
"""For a map with no theme: the setting of a circuit that has it as its `ground`, and the rock of a
canyon that is mostly floored with it and whose wall tiles name none."""
