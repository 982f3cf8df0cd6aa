"""JSON files that carry their format's version, and the player's own files built on them."""

import itertools
import os
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from store.errors import FileError
from store.files import read_text, write_bytes

LIMIT_MB = 16

T = TypeVar("T", bound=msgspec.Struct)


class NewerFile(FileError):
    """A later version of the game wrote the file."""


def refuse_newer(path: Path, found: int, known: int) -> None:
    if found > known:
        cause = f"a newer Hairpin wrote this (format {found}; this one reads up to {known})"
        raise NewerFile(path, cause)


class _Header(msgspec.Struct):
    version: int


def load(path: Path, kind: type[T], version: int) -> T:
    """Read a file of this version or an earlier one, whose missing fields take their defaults."""
    text = read_text(path, LIMIT_MB)
    try:
        refuse_newer(path, msgspec.json.decode(text, type=_Header).version, version)
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(path, str(error)) from error


def save(path: Path, value: msgspec.Struct, version: int) -> None:
    fields = {"version": version, **msgspec.structs.asdict(value)}
    write_bytes(path, msgspec.json.format(msgspec.json.encode(fields)) + b"\n")


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that nothing has yet."""
    names = (path.with_stem(f"{path.stem}.damaged-{n}") for n in itertools.count(1))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise FileError(path, f"cannot be read or set aside: {error.strerror}") from error


class UserFile(Generic[T]):
    """A file that the game keeps up to date. It never stops the game: trouble goes to `tell`.

    A damaged file is set aside, and a newer one is left alone. Changes apply to the file as it is
    when they are saved, so two running games do not undo each other's.
    """

    def __init__(
        self, path: Path, kind: type[T], version: int, tell: Callable[[str], None]
    ) -> None:
        self._path, self._kind, self._version, self._tell = path, kind, version, tell
        self._unsaved: list[Callable[[T], T]] = []
        self.value = kind()
        try:
            self.value = self._on_disk()
        except FileError as error:
            tell(f"{path.name}: {error.cause}. It is left alone, and changes are not saved.")

    def update(self, change: Callable[[T], T]) -> None:
        """Make a change, which must be harmless to make twice, and save it at once."""
        self.value = change(self.value)
        self._unsaved.append(change)
        try:
            merged = reduce(lambda value, step: step(value), self._unsaved, self._on_disk())
            save(self._path, merged, self._version)
        except FileError as error:
            self._tell(f"{self._path.name} was not saved: {error.cause}.")
        else:
            self.value = merged
            self._unsaved.clear()

    def _on_disk(self) -> T:
        try:
            return load(self._path, self._kind, self._version)
        except NewerFile:
            raise
        except FileError as error:
            if os.path.lexists(self._path):
                aside = set_aside(self._path)
                self._tell(f"A damaged file was set aside as {aside.name}: {error.cause}")
            return self.value
