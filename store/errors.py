"""The errors that a faulty file raises, and the exit that the system asks for."""

from pathlib import Path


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
