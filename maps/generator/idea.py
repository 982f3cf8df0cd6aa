"""What every generated map starts from: an idea, and a name, a theme and a time to suit it."""

from dataclasses import dataclass

from maps.drawing import DEFAULT_LAPS
from maps.generator.chance import Chance, Span
from maps.generator.lap import Recipe
from maps.importing.tmx import Values
from maps.theme import THEME_PROPERTY, Theme
from rules.weather import TimeOfDay

DUSK_SHARE = 0.16
NAME_PARTS = {
    Theme.PARK: (
        "Ash Elder Fern Haw Lark Oak Rook Thistle Willow Wren",
        "bury combe dale field ley mead wick",
    ),
    Theme.DESERT: (
        "Bone Copper Dust Flint Salt Scorch Snake Sun Thorn",
        "basin bluff butte rock spur stone wash",
    ),
    Theme.SNOW: (
        "Alpen Eis Falken Gams Grau Hoch Silber Winter Wolfs",
        "bach berg feld grat horn joch tal",
    ),
    Theme.CITY: (
        "Bishops Castle Crown Iron Kings Lamp New Queens Tower",
        "bridge cross gate market side ton ward",
    ),
    Theme.COAST: (
        "Coral Gull Pearl Sand Seal Shell Spray Tern Tide",
        "bay cove haven mouth ness port strand",
    ),
    Theme.AUTUMN: (
        "Amber Apple Barley Bracken Fox Hazel Maple Rowan Russet",
        "brook croft ford hurst moor thorpe wood",
    ),
}
"""A place's name is one word of the first kind joined to one of the second."""


@dataclass(frozen=True, kw_only=True)
class Idea:
    about: str
    endings: tuple[str, ...]
    """One of them follows the place in the title."""
    themes: tuple[Theme, ...]
    recipe: Recipe
    width_m: Span
    night_share: float = 0.1

    def properties(self, chance: Chance) -> Values:
        theme = chance.pick(self.themes)
        place = "".join(chance.pick(words.split()) for words in NAME_PARTS[theme])
        time = TimeOfDay.DUSK if chance.happens(DUSK_SHARE) else TimeOfDay.DAY
        time = TimeOfDay.NIGHT if chance.happens(self.night_share) else time
        return {
            "title": f"{place} {chance.pick(self.endings)}",
            "about": self.about,
            "laps": DEFAULT_LAPS,
            THEME_PROPERTY: theme.value,
            "time": time.value,
        }
