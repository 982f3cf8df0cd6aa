"""Where a screen can send the player. `game.navigation` knows which screen each one is."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol

from game.profile.recordings import NO_OUTPUTS, OutputFiles
from maps.course import Course
from race.cup import CupProgress
from race.lapchart.chart import Chart
from race.match.match import Match
from race.replay.ghosts import Ghost
from race.season.files import CareerSlot
from race.weekend.weekend import Weekend


class Place(Enum):
    """A destination that needs nothing to be said about it."""

    QUICK_RACE = auto()
    TOUR = auto()
    AI_RACE = auto()
    GRAND_PRIX = auto()
    CAREER = auto()
    CUP = auto()
    TIME_TRIAL = auto()
    DAILY_TRACK = auto()
    SURPRISE = auto()
    RECORDS = auto()
    SPLIT_SCREEN = auto()
    SHARED_CUP = auto()
    SHARED_GRAND_PRIX = auto()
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


class MenuEntry(NamedTuple):
    place: Place
    title: str
    about: str


MORE_RACES = (
    MenuEntry(Place.CUP, "Cup", "A few races for points, or a cup of your own."),
    MenuEntry(Place.TIME_TRIAL, "Time trial", "Chase the ghosts, for medals."),
    MenuEntry(Place.DAILY_TRACK, "Track of the day", "A new one for everyone, with medals."),
    MenuEntry(Place.SURPRISE, "Surprise me", "A track that nobody has raced."),
    MenuEntry(Place.RECORDS, "Records", "Your best laps and medals."),
    MenuEntry(Place.SPLIT_SCREEN, "Split screen", "A race for two to four."),
    MenuEntry(Place.SHARED_CUP, "Split screen cup", "A cup together."),
    MenuEntry(Place.SHARED_GRAND_PRIX, "Split screen Grand Prix", "A whole weekend together."),
    MenuEntry(Place.SAVES, "Saved races", "Your saved races and games."),
)
TABLETOP_GAMES = {
    "deathrace": MenuEntry(
        Place.DEATH_RACE,
        "Death Race",
        "Teams of armed vehicles on hexes. Laps and kills score; the first to 30 wins.",
    ),
    "derby": MenuEntry(
        Place.DERBY,
        "Animal derby",
        "A party race for up to six. Draft an animal, drag its arrow, and mind the corners.",
    ),
    "lapchart": MenuEntry(
        Place.LAP_CHART,
        "Lap chart",
        "A Grand Prix from the pit wall, a lap at a time. Take the wheel when a fight breaks out.",
    ),
}
"""The turn-based games, by the name of the mode in their files."""


class Navigation(Protocol):
    """Each method opens a screen over the present one, or tells the player why it cannot."""

    def to(self, place: Place) -> None: ...

    def race(
        self, match: Match, outputs: OutputFiles = NO_OUTPUTS, *, rival: Ghost | None = None
    ) -> None:
        """A match that is part of nothing larger. A time trial may have a `rival`."""

    def lap_chart(self, chart: Chart, record: Path | None = None) -> None: ...

    def weekend(self, course: Course, weekend: Weekend) -> None: ...

    def cup(self, name: str, progress: CupProgress) -> None: ...

    def tour(self, event: str) -> None:
        """The Tour, at the event of this name."""

    def career(self, slot: CareerSlot) -> None: ...

    def saved_game(self, path: Path) -> None: ...

    def replay(self, path: Path) -> None: ...

    def charts(self, replay: Path) -> None: ...
