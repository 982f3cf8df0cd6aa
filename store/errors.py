"""The errors that a faulty file raises, and the exit that the system asks for."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class FileError(Exception):
    """A file is at fault. The message names the file, the place in it and the cause."""

    def __init__(self, path: Path | str, cause: str, place: str = "") -> None:
        super().__init__(path, cause, place)
        self.path = path
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.path), self.place, self.cause) if part)

    @property
    def brief(self) -> str:
        """The message with the file's name alone, since a whole path would not fit on a screen."""
        return str(FileError(Path(self.path).name, self.cause, self.place))


class DamagedFile(FileError):
    """The file was read, and what it holds makes no sense. No other trouble is called damage."""


class Terminated(SystemExit):
    """The system has asked the game to end: SIGTERM, or the closing of its terminal."""


def read_or_error(read: Callable[[Path], T], path: Path) -> T | FileError:
    """A list of files shows each one's trouble in place of what it holds."""
    try:
        return read(path)
    except FileError as error:
        return error
