"""What can be asked of an import, and what the imports of lines and of boards share."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from maps.catalogue import build_course
from maps.checks.problems import Problems
from maps.theme import Theme
from maps.tiled.read import read_document
from store.errors import FileError
from store.files import writing


@dataclass(frozen=True)
class ImportOptions:
    width_m: float | None = None
    """It replaces the file's own widths."""
    length_m: float | None = None
    """The lap is scaled to this length."""
    reverse: bool = False
    exact: bool = False
    """Every point of the lap is kept where the file has it."""
    line: str | None = None
    """The name or number of the lap, in a file that has several."""
    theme: Theme | None = None
    title: str | None = None
    """It replaces the name of the lap, or of the file."""


class SizeNeeded(FileError):
    """The file's length or width cannot be used, so the options must give one."""

    def __init__(
        self, path: Path, finding: str, remedy: str, option: Literal["length_m", "width_m"]
    ) -> None:
        """`remedy` is in the command line's terms. The window words its own, from `option`."""
        super().__init__(path, f"{finding}; {remedy}")
        self.finding, self.option = finding, option


def title_from(source: Path) -> str:
    return source.name.removesuffix(".gz").rsplit(".", 1)[0]


class Trial(NamedTuple):
    problems: Problems
    length_m: float | None
    """None if there is no lap to race."""
    has_pit: bool


def try_out(tmx: bytes) -> Trial:
    """What a race would make of a map that has not been written yet."""
    problems = Problems()
    with writing(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "trial.tmx").write_bytes(tmx)
        course = build_course(read_document(path), problems)
    length_m = course.road.length_m if course and not problems.fatal else None
    return Trial(problems, length_m, bool(course and course.pit))
