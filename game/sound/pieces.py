"""What music there is, the game's and the player's, and what a screen can ask for."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from maps.course import Course
from maps.course_cache import remembered
from maps.scenery.settings import Rock
from maps.scenery.terrain import Terrain
from maps.theme import THEMES, Theme
from race.frames.frame import Frame
from race.setup import Setup
from rules.terrain import Surface
from store.folders import user_folder

SHIPPED = Path(__file__).with_name("music")
LAST_LAP = "-last-lap"
"""A race piece's quicker twin has this at the end of its name."""
ENDINGS = {".ogg", ".oga", ".opus", ".mp3", ".flac", ".wav", ".m4a", ".aac", ".wma"}
"""The last three cannot be played, but whoever adds one should be told so."""
GROUND_THEMES = {
    Surface.GRAVEL: Theme.DESERT,
    Surface.SNOW: Theme.SNOW,
    Surface.ICE: Theme.SNOW,
    Surface.PAVEMENT: Theme.CITY,
    Surface.WATER: Theme.COAST,
}
ROCK_THEMES = {
    Rock.SANDSTONE: Theme.DESERT,
    Rock.GRANITE: Theme.PARK,
    Rock.SNOWCAP: Theme.SNOW,
    Rock.PEAT: Theme.AUTUMN,
}

Sting = Literal["win", "podium", "finish", "medal"]


class Music(NamedTuple):
    piece: str
    """It is "title", or a map's theme."""
    last_lap: bool = False
    soft: bool = False
    """It keeps in the background, as behind a pause menu or a game that needs thought."""


TITLE = Music("title")


def race_music(course: Course, setup: Setup, frame: Frame) -> Music:
    """It lifts when a person starts their last lap or, if no person races, when the leader does."""
    laps = frame.lap[list(setup.seats)] if setup.seats else frame.lap
    return Music(_theme(course), last_lap=1 < setup.laps <= int(laps.max()))


def board_music(course: Course) -> Music:
    """The music of a game that is played in turns."""
    return Music(_theme(course), soft=True)


def shipped(name: str) -> Path:
    return SHIPPED / f"{name}.ogg"


def music_folder() -> Path:
    return user_folder() / "music"


def added(piece: str) -> list[Path]:
    """The player's files for a piece: those in a folder of its name and, for a race, the rest.

    A folder of any other name, such as an album's, is for every race.
    """
    folder = music_folder()

    def suits(path: Path) -> bool:
        top = path.relative_to(folder).parts[0].lower()
        return top == piece if top in (TITLE.piece, *THEMES) else piece != TITLE.piece

    found = (path for path in folder.rglob("[!.]*") if path.suffix.lower() in ENDINGS)
    return sorted(path for path in found if suits(path) and os.path.isfile(path))  # noqa: PTH113


@remembered()
def _theme(course: Course) -> Theme:
    """A map with no theme has the music of the one that it looks most like."""
    if course.theme is None and course.cliffs:
        return ROCK_THEMES[Terrain(course).rock]
    return course.theme or GROUND_THEMES.get(course.bare, Theme.PARK)
