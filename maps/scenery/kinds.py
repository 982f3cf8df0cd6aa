"""The kinds of tree, prop and parcel of land. A new one goes last: its number seeds its looks."""

from enum import Enum, auto

from maps.scenery.pits import BOX_LENGTH_M


class Species(Enum):
    OAK = auto()
    BIRCH = auto()
    MAPLE = auto()
    PINE = auto()
    SNOWY_PINE = auto()
    PALM = auto()
    SCRUB = auto()
    ROCK = auto()
    BOULDER = auto()
    CHERRY = auto()
    SAGUARO = auto()
    AGAVE = auto()
    PRICKLY_PEAR = auto()
    FIR = auto()
    RED_MAPLE = auto()
    BEECH = auto()
    ASPEN = auto()
    APPLE = auto()
    OLEANDER = auto()


SMALL_SPECIES = {
    Species.SCRUB: 0.5,
    Species.ROCK: 0.6,
    Species.BOULDER: 0.6,
    Species.AGAVE: 0.45,
    Species.PRICKLY_PEAR: 0.5,
    Species.OLEANDER: 0.55,
}
"""Their size, as a share of a tree's."""


class PropKind(Enum):
    GARAGE = auto()
    PADDOCK = auto()
    BOARD = auto()
    STAND = auto()
    MARSHAL = auto()
    HOARDING = auto()
    SPECTATORS = auto()
    CAMP = auto()
    CAR_PARK = auto()
    HELIPAD = auto()
    POND = auto()
    BOAT = 14
    FLOWER_BED = auto()
    BANDSTAND = auto()
    TENNIS_COURT = auto()
    DUNE = auto()
    BUTTE = auto()
    ADOBE = auto()
    WIND_PUMP = auto()
    BONES = auto()
    DRIFT = auto()
    CHALET = auto()
    SNOWMAN = auto()
    RINK = auto()
    LOG_PILE = auto()
    SKIERS = auto()
    TOWNHOUSE = auto()
    PARKED_CAR = auto()
    FOUNTAIN = auto()
    CAFE = auto()
    STALL = auto()
    DOME = auto()
    SUNBATHERS = auto()
    BEACH_HUTS = auto()
    PIER = auto()
    LIGHTHOUSE = auto()
    SAILBOAT = auto()
    VILLA = auto()
    BARN = auto()
    BALE = auto()
    TRACTOR = auto()
    COW = auto()


SIZES_M = {
    PropKind.GARAGE: (BOX_LENGTH_M, 14.0),
    PropKind.PADDOCK: (BOX_LENGTH_M, 27.0),
    PropKind.BOARD: (5.4, 3.4),
    PropKind.STAND: (48.0, 15.0),
    PropKind.MARSHAL: (6.0, 3.6),
    PropKind.HOARDING: (18.0, 3.0),
    PropKind.SPECTATORS: (26.0, 6.0),
    PropKind.CAMP: (36.0, 24.0),
    PropKind.CAR_PARK: (42.0, 32.0),
    PropKind.HELIPAD: (20.0, 20.0),
    PropKind.POND: (58.0, 38.0),
    PropKind.BOAT: (17.0, 7.0),
    PropKind.FLOWER_BED: (16.0, 6.0),
    PropKind.BANDSTAND: (17.0, 17.0),
    PropKind.TENNIS_COURT: (28.0, 15.0),
    PropKind.DUNE: (46.0, 21.0),
    PropKind.BUTTE: (34.0, 22.0),
    PropKind.ADOBE: (17.0, 12.0),
    PropKind.WIND_PUMP: (12.0, 7.0),
    PropKind.BONES: (9.0, 4.0),
    PropKind.DRIFT: (24.0, 11.0),
    PropKind.CHALET: (15.0, 14.0),
    PropKind.SNOWMAN: (5.0, 5.0),
    PropKind.RINK: (27.0, 15.0),
    PropKind.LOG_PILE: (7.0, 5.0),
    PropKind.SKIERS: (34.0, 10.0),
    PropKind.TOWNHOUSE: (11.0, 11.0),
    PropKind.PARKED_CAR: (4.4, 2.0),
    PropKind.FOUNTAIN: (17.0, 17.0),
    PropKind.CAFE: (6.5, 6.5),
    PropKind.STALL: (6.0, 5.0),
    PropKind.DOME: (32.0, 21.0),
    PropKind.SUNBATHERS: (15.0, 5.5),
    PropKind.BEACH_HUTS: (20.0, 4.5),
    PropKind.PIER: (20.0, 28.0),
    PropKind.LIGHTHOUSE: (19.0, 19.0),
    PropKind.SAILBOAT: (12.0, 8.0),
    PropKind.VILLA: (24.0, 15.0),
    PropKind.BARN: (28.0, 16.0),
    PropKind.BALE: (2.6, 2.6),
    PropKind.TRACTOR: (11.0, 4.0),
    PropKind.COW: (3.4, 3.4),
}
"""The length of each plot along the road, and its depth."""
HEAPS = (PropKind.DUNE, PropKind.DRIFT)
"""These look like a surface, so they must never lie where a car can get to them."""


class LandUse(Enum):
    """What a parcel of land is for."""

    WILD = auto()
    HOUSING = auto()
    SQUARE = auto()
    GARDENS = auto()
    PLOUGHED = auto()
    STUBBLE = auto()
    PUMPKINS = auto()
    PASTURE = auto()
    WOOD = auto()
