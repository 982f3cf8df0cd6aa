"""What a command writes must not replace what it reads."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.commands.bot import bot_sources
from maps.course import Course
from store.errors import FileError


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    """Refuse an output that is an input, by any spelling or link, or another output's twin.

    Two outputs may not differ by letter case alone, on any disk.
    """
    read, written = list(inputs), set[str]()
    for out in filter(None, outputs):
        name = unicodedata.normalize("NFC", os.path.realpath(out)).casefold()
        if name in written or any(_is_same_file(out, other) for other in read):
            cause = "this command uses that file for something else; choose another name"
            raise FileError(out, cause)
        written.add(name)
        read.append(out)


def race_inputs(course: Course, options: Mapping[str, Any]) -> list[Path]:
    """The files that a race is read from. `options` holds the values of `prepare`."""
    cars = (path for typed in options["car"] or () for path in _files_named(typed))
    bots = (bot.path for bot in bot_sources(options["ai"]).values())
    rules = [Path(options["rules"])] if options["rules"] else []
    return [*course.document.files, *cars, *bots, *rules]


def _is_same_file(one: Path, other: Path) -> bool:
    """The disk itself is asked, since only it knows whether letter case counts."""
    try:
        return one.samefile(other)
    except (OSError, ValueError):
        return False


def _files_named(car: str) -> Iterator[Path]:
    """What a `--car` stands for, in each mode."""
    from rules.cars.catalogue import find_car
    from rules.deathrace.catalogue import find_entry
    from rules.derby.animals import find_animal

    for find in (find_car, find_entry, find_animal):
        with suppress(FileError):
            yield find(car)
