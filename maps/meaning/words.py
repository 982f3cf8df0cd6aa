"""The game's properties and classes, where each is read, and what else authors call them.

Every other spelling here is in `plain` form: lower case, with no punctuation.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from maps.cells.tile_layers import MAX_LEVEL, SURFACES
from maps.course import MAX_LAPS
from maps.drawing import (
    CAR_CLASSES,
    CLASSES,
    MATERIALS,
    MAX_RUNOFF_M,
    MAX_WIDTH_M,
    METRES_PER_TILE_RANGE,
    MIN_WIDTH_M,
    TIMES,
)
from maps.meaning.properties import FLAGS, STAND_INS
from maps.scenery.settings import LANDSCAPED_PROPERTY, ROCK_PROPERTY, Rock
from maps.theme import THEME_PROPERTY, THEMES
from maps.tiled.document import MapObject
from store.names import is_slip, plain

MAP, TILE, LAYER, HEX_LAYER = "map", "tile", "layer", "hex layer"
CLASSLESS, FOREIGN = "object with no class", "object of another class"
"""With our classes, these are the owners of properties. A group or a tileset counts as a layer."""
ANYWHERE = (MAP, TILE, LAYER, HEX_LAYER, CLASSLESS, FOREIGN)
SETTINGS = (MAP, LAYER, HEX_LAYER)

VALUE_SYNONYMS = {
    **dict.fromkeys(("asphalt", "tarmac", "road", "paved"), "pavement"),
    **dict.fromkeys(("tires", "tire", "tyre"), "tyres"),
    "guardrail": "armco",
}
CLASS_SYNONYMS = {
    **dict.fromkeys(("circuit", "racetrack", "centreline", "centerline"), "track"),
    **dict.fromkeys(("finishline", "startfinish", "startfinishline"), "finish"),
    **dict.fromkeys(("roadwidth", "trackwidth"), "width"),
    "pitlane": "pit",
}
CLASS_HINTS = {
    **dict.fromkeys(("barrier", "barriers", "guardrail", "tyrewall", "tirewall"), "wall"),
    **dict.fromkeys(("patches", "surface", "surfacepatch"), "patch"),
    **dict.fromkeys(("pits", "pitroad", "pitstop"), "pit"),
    **dict.fromkeys(("start", "startline", "startpoint"), "finish"),
}
"""Too loose to act on, but worth a word."""
LONGEST_NAME = 40
_STUFF = "|".join([*SURFACES, *MATERIALS, *VALUE_SYNONYMS, *STAND_INS])
CLASS_PATTERNS = {
    "wall": f"(?:{_STUFF}|brick|stone|inner|outer|track|pit|crash)(?:wall|barrier)s?",
    "patch": f"(?:{_STUFF})patch(?:es)?",
    "finish": "finish(?:point|marker|gate)",
    "width": "width(?:point|marker)",
    "pit": "pit(?:lain|entry|exit|path|route)",
}
"""A class of ours, with a word that describes it."""
_PADDING = (
    "(?:the|default|base|max|total|number|num|no|of|count|is|has|use|race|track|circuit|map|road"
    "|type|kind|name|size|distance|half|in|metres|meters|m|feet|ft|px|pixels)*"
)
"""Words that authors put before and after a property's own."""
OTHER_WORDS = frozenset(
    {"lamps", "lips", "labs", "lapse", "tile", "abort", "lever", "rook", "rack", "rocky"}
    | {"painter", "pointed", "printed", "tainted", "carriers", "walk", "well", "will", "wail"}
    | {"path", "pitch", "parch", "truck", "trick", "trace", "tack", "tract", "with"}
)
"""Each is one slip from a word of ours, but is a word in its own right."""
LONG_WORD = 7
"""From this length a word is unmistakable, even with its first letter wrong."""
VERY_LONG_WORD = 9


@dataclass(frozen=True)
class Word:
    name: str
    homes: tuple[str, ...]
    """The owners on which the game reads it."""
    values: tuple[float, float] | Collection[str] | None
    """A range of numbers, the choices, or None for any text."""
    synonyms: str = ""
    loose: str = ""
    """Synonyms that other programs use too. They count only at home."""
    hints: str = ""
    """Patterns of names that point to this word at home, but whose value cannot be taken over."""
    strays: tuple[str, ...] = ANYWHERE
    """Where, besides on objects of our classes, it is more likely misplaced than someone else's."""

    @property
    def spellings(self) -> list[str]:
        return [plain(self.name), *self.synonyms.split()]

    def is_hinted(self, typed: str) -> bool:
        """Whether a name at home points to this word, perhaps padded with others."""
        names = "|".join([*self.spellings, *self.loose.split(), *self.hints.split()])
        padded = re.fullmatch(f"{_PADDING}(?:{names}){_PADDING}", typed[:LONGEST_NAME])
        return bool(padded or nearest(typed, self.loose.split()))

    def takes(self, value: object) -> bool:
        if not isinstance(self.values, tuple):
            return self.values is None or spelt_our_way(value) in self.values
        try:
            number = float(str(value).replace(",", "."))
        except ValueError:
            return False
        least, most = self.values
        return least <= number <= most and (isinstance(most, float) or number.is_integer())

    def resembles(self, value: object) -> bool:
        """Whether the value is of the right sort, even if it is out of range or misspelt."""
        if isinstance(self.values, tuple):
            return str(value).strip().lstrip("-.")[:1].isdigit()
        return self.takes(value) or bool(nearest(plain(str(value)), self.values or ()))


WORDS = (
    Word("title", (MAP,), None, "trackname circuitname tracktitle maptitle", strays=()),
    Word("about", (MAP,), None, loose="description", strays=()),
    Word(
        "laps",
        (MAP,),
        (1, MAX_LAPS),
        "numlaps lapcount numberoflaps nooflaps totallaps nlaps racelaps",
        "lap",
        hints="rounds",
    ),
    Word("time", (MAP,), TIMES, "timeofday daytime", hints="light(?:ing)?", strays=SETTINGS),
    Word("car_class", (MAP,), CAR_CLASSES, "vehicleclass raceclass", "cars", strays=SETTINGS),
    Word(
        "metres_per_tile",
        (MAP,),
        METRES_PER_TILE_RANGE,
        "meterspertile meterpertile metrepertile mpertile metresperhex metersperhex"
        " metrespercell meterspercell tilemetres tilemeters tilesizem tilewidthm",
        hints="metres meters (?:tile|map|world)scale"
        " (?:met(?:re|er)s?|feet|ft|yards?|m)(?:per)?(?:tile|cell|square|hex|pixel|px)"
        " (?:pixels?|px|tiles?)permet(?:re|er)",
    ),
    Word(
        "ground",
        (MAP,),
        SURFACES,
        "groundsurface groundtype defaultsurface defaultground",
        hints="surface terrain background floor",
    ),
    Word(
        THEME_PROPERTY,
        (MAP,),
        THEMES,
        "maptheme tracktheme",
        "scenery setting biome",
        hints="style look environment landscape season",
    ),
    Word(
        "road_width",
        ("track", "width"),
        (MIN_WIDTH_M, MAX_WIDTH_M),
        "roadwidthm roadwidthmetres roadwidthmeters trackwidth trackwidthm",
        "width widthm",
        hints="lanewidth roadsize tracksize roadw breadth wide thickness",
    ),
    Word("runoff", ("track",), (0, MAX_RUNOFF_M), "runoffm runoffwidth runoffarea"),
    Word(
        "reverse",
        ("track",),
        FLAGS,
        "reversed reversedirection",
        "backwards",
        hints="direction (?:anti|counter)?clockwise backward invert(?:ed)? flip(?:ped)?",
        strays=(MAP,),
    ),
    Word("barriers", ("track",), FLAGS, loose="barrier", hints="walls? fences?", strays=SETTINGS),
    Word("painted", ("track",), FLAGS, hints="paint", strays=SETTINGS),
    Word("material", ("wall",), MATERIALS, "wallmaterial walltype", strays=(*SETTINGS, CLASSLESS)),
    Word(
        "surface",
        ("patch", TILE),
        SURFACES,
        "surfacetype",
        "terrain terraintype",
        hints="ground floor material type kind",
    ),
    Word(
        "level",
        (TILE,),
        (-MAX_LEVEL, MAX_LEVEL),
        loose="elevation",
        hints="height altitude",
        strays=(HEX_LAYER,),
    ),
    Word(LANDSCAPED_PROPERTY, (TILE,), FLAGS),
    Word(ROCK_PROPERTY, (TILE,), set(Rock), "rocktype", strays=SETTINGS),
)

WORD_NAMED = {word.name: word for word in WORDS}


def spelt_our_way(value: object) -> str:
    return VALUE_SYNONYMS.get(text := plain(str(value)), text)


def owner_of(item: MapObject) -> str:
    kind = plain(item.class_name)
    return kind if kind in CLASSES else FOREIGN if kind else CLASSLESS


def class_like(typed: str) -> str | None:
    """Our class that this is, or stands for, or is a misspelling of."""
    known = {name: name for name in CLASSES} | CLASS_SYNONYMS | CLASS_HINTS
    typed = plain(typed)
    for name, pattern in CLASS_PATTERNS.items():
        if re.fullmatch(pattern, typed):
            return name
    return known.get(nearest(typed, [*CLASSES, *CLASS_SYNONYMS]) or typed)


def nearest(typed: str, words: Iterable[str]) -> str | None:
    """The word of which `typed` is a misspelling."""
    if typed in OTHER_WORDS:
        return None
    return next((word for word in words if _is_misspelt(typed, word)), None)


def _is_misspelt(typed: str, word: str) -> bool:
    if abs(len(typed) - len(word)) > 2:
        return False
    if len(word) <= 3:
        return typed[:1] == word[0] and set(typed) == set(word) and is_slip(typed, word)
    if is_slip(typed, word):
        return len(word) >= LONG_WORD or typed[0] == word[0] or sorted(typed) == sorted(word)
    shorter = (typed[:at] + typed[at + 1 :] for at in range(len(typed)))
    return len(word) >= VERY_LONG_WORD and any(is_slip(each, word) for each in shorter)
