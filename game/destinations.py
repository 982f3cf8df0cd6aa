"""Where a screen can send the player. `game.navigation` knows which screen each one is."""

from enum import Enum, auto
from pathlib import Path
from typing import Protocol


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


class Navigation(Protocol):
    """Each method opens a screen over the present one, or tells the player why it cannot."""

    def to(self, place: Place) -> None: ...

    def replay(self, path: Path) -> None: ...

    def charts(self, replay: Path) -> None: ...

    def saved_game(self, path: Path) -> None: ...
