"""Where a screen can send the player. `game.navigation` knows which screen each one is."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol


class Place(Enum):
    """A destination that needs nothing to be said about it."""

    QUICK_RACE = auto()
    AI_RACE = auto()
    GRAND_PRIX = auto()
    CAREER = auto()
    CUP = auto()
    TIME_TRIAL = auto()
    SPLIT_SCREEN = auto()
    SHARED_CUP = auto()
    SAVES = auto()
    REPLAYS = auto()
    TABLETOP = auto()
    DEATH_RACE = auto()
    DERBY = auto()
    LAP_CHART = auto()
    SCHOOL = auto()
    GARAGE = auto()
    DEATH_RACE_GARAGE = auto()
    SETTINGS = auto()


class TabletopGame(NamedTuple):
    place: Place
    title: str
    about: str


TABLETOP_GAMES = {
    "deathrace": TabletopGame(
        Place.DEATH_RACE,
        "Death Race",
        "Teams of armed vehicles on hexes. Laps and kills score; the first to 30 wins.",
    ),
    "derby": TabletopGame(
        Place.DERBY,
        "Animal derby",
        "A party race for up to six. Draft an animal, drag its arrow, and mind the corners.",
    ),
    "lapchart": TabletopGame(
        Place.LAP_CHART,
        "Lap chart",
        "A Grand Prix from the pit wall, a lap at a time. Take the wheel when a fight breaks out.",
    ),
}
"""The turn-based games, by the name of the mode in their files."""


class Navigation(Protocol):
    """Each method opens a screen over the present one, or tells the player why it cannot."""

    def to(self, place: Place) -> None: ...

    def replay(self, path: Path) -> None: ...

    def charts(self, replay: Path) -> None: ...

    def saved_game(self, path: Path) -> None: ...

    def saved_match(self, path: Path) -> None:
        """Resume the save of a turn-based game. Unlike the rest, it raises `FileError`."""
