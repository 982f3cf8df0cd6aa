"""Turns whatever a bot's code raises into an error that names its file and line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from store.errors import FileError

LONGEST_CAUSE = 160


class BadAnswer(Exception):
    """A bot's answer cannot be driven by. The message says what it returned."""


@contextmanager
def running(path: Path) -> Iterator[None]:
    """Whatever is raised becomes a `FileError`, even an exit."""
    try:
        yield
    except BadAnswer as error:
        raise FileError(path, str(error)) from error
    except SyntaxError as error:
        place = f"line {error.lineno}" if error.lineno else ""
        raise FileError(error.filename or path, f"SyntaxError: {error.msg}", place) from error
    except BaseException as error:
        raise _blamed(path, error) from error


def _blamed(path: Path, error: BaseException) -> FileError:
    """The last line that ran in the bot's file, or in one beside it."""
    said = next(traceback.TracebackException.from_exception(error).format_exception_only())
    cause = " ".join(said.split())[:LONGEST_CAUSE]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if Path(frame.filename).parent == path.parent:
            return FileError(frame.filename, cause, f"line {frame.lineno}")
    return FileError(path, cause)
