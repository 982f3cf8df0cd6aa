"""Telling the player of a file that could not be read or written."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.shell import Shell
from store.errors import FileError


@contextmanager
def showing_file_errors(shell: Shell) -> Iterator[None]:
    """A file's trouble ends the block, and is told to the player."""
    try:
        yield
    except FileError as error:
        shell.tell(f"{error.brief}.")
