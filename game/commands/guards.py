"""What a command writes must not replace what it reads."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from game.commands.bot import sources
from maps.course import Course
from store.errors import FileError


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    taken = set(map(os.path.realpath, inputs))
    for out in filter(None, outputs):
        if os.path.realpath(out) in taken:
            raise FileError(
                out, "this command uses that file for something else; choose another name"
            )
        taken.add(os.path.realpath(out))


def race_inputs(course: Course, asked: Mapping[str, Any]) -> list[Path]:
    """The files that a race is read from. `asked` holds the values of `options.prepare`."""
    named = map(Path, filter(None, [*(asked["car"] or ()), asked["rules"]]))
    bots = (bot.path for bot in sources(asked["ai"]).values())
    return [*course.document.files, *bots, *filter(Path.is_file, named)]
