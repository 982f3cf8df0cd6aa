"""The player's saved races, of every mode."""

import re
from contextlib import suppress
from pathlib import Path

from race.race import Race
from race.saves.files import ENDING, saves_folder
from race.saves.realtime import save_race
from store.growing import unused

LONGEST_TITLE = 36


def save(race: Race, car: int, occasion: str) -> Path:
    """Each save is a new file, named for where `car` has got to. A failure is a `FileError`."""
    path = new_save(occasion, race.course.title, f"lap {race.frame().lap[car]}")
    save_race(race, path)
    return path


def new_save(*names: str) -> Path:
    """A path that is not in use, named for such things as the occasion, the track and the lap."""
    return unused(saves_folder() / f"{', '.join(map(plain_name, names))}{ENDING}")


def plain_name(title: str) -> str:
    """Fit to be part of a file's name."""
    return re.sub(r"[^\w -]", "", title)[:LONGEST_TITLE].strip()


def saves() -> dict[Path, float]:
    """Newest first, with when each was written. No file is opened."""
    written_s: dict[Path, float] = {}
    with suppress(OSError):
        for path in saves_folder().iterdir():
            with suppress(OSError):
                if path.suffix.lower() == ENDING and path.is_file():
                    written_s[path] = path.stat().st_mtime
    return dict(sorted(written_s.items(), key=lambda each: each[::-1], reverse=True))
