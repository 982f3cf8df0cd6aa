"""The player's designs and drafts on disk, of whatever kind."""

import itertools
import re
import secrets
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from rules.typed_toml import LIMIT_MB
from store.errors import FileError, read_or_error
from store.files import delete_file, fingerprint, read_text, write_bytes
from store.locks import locked
from store.names import plain

LONGEST_NAME = 40
ENDING = ".toml"
DEVICE_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
"""Windows keeps these for itself, whatever their ending."""


class Named(Protocol):
    @property
    def name(self) -> str: ...


D = TypeVar("D", bound=Named)


@dataclass(frozen=True)
class DesignFile(Generic[D]):
    """A file, and the design that it held when it was read."""

    path: Path
    design: D

    @property
    def writable(self) -> bool:
        """A file in another program's format, such as MegaMek's, is never written over."""
        return self.path.suffix.lower() == ENDING


@dataclass(frozen=True)
class DesignStore(Generic[D]):
    """Where one kind of design is kept, and its file format."""

    folder: Callable[[], Path]
    drafts_folder: Callable[[], Path]
    read: Callable[[Path], D]
    text_of: Callable[[D], str]
    stock_names: Callable[[], Iterable[str]]
    endings: tuple[str, ...] = (ENDING,)

    def files(self) -> list[DesignFile[D] | FileError]:
        return self._read_all(self.folder(), self.endings)

    def drafts(self) -> list[DesignFile[D] | FileError]:
        return self._read_all(self.drafts_folder(), (ENDING,))

    def readable(self) -> list[DesignFile[D]]:
        return [file for file in self.files() if isinstance(file, DesignFile)]

    def designs(self) -> list[D]:
        return [file.design for file in self.readable()]

    def called(self, name: str) -> DesignFile[D] | None:
        return next((file for file in self.readable() if same_name(file.design.name, name)), None)

    def write(self, path: Path, design: D) -> DesignFile[D]:
        write_bytes(path, self.text_of(design).encode())
        return DesignFile(path, design)

    def is_untouched(self, file: DesignFile[D]) -> bool:
        """Whether the file is gone, or still holds just what the garage would write."""
        try:
            return read_text(file.path, LIMIT_MB) == self.text_of(file.design)
        except FileError:
            return not file.path.exists()

    def is_stock_name(self, name: str) -> bool:
        return any(same_name(name, taken) for taken in self.stock_names())

    def free_name(self, wanted: str) -> str:
        names = _numbered(wanted[:LONGEST_NAME].rstrip(), wanted[: LONGEST_NAME - 4].rstrip() + " ")
        return next(name for name in names if not self._is_taken(name))

    def free_path(self, name: str) -> Path:
        """A new file whose stem is no other design's name, so that typing either finds this one."""
        paths = free_paths(self.folder(), name, ENDING)
        return next(p for p in paths if same_name(p.stem, name) or not self._is_taken(p.stem))

    def _is_taken(self, name: str) -> bool:
        return self.is_stock_name(name) or self.called(name) is not None

    def _read_all(self, folder: Path, endings: tuple[str, ...]) -> list[DesignFile[D] | FileError]:
        paths = (path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in endings)
        return [read_or_error(lambda at: DesignFile(at, self.read(at)), path) for path in paths]


class DraftFile:
    """One piece of work's unsaved changes. What another copy of the game writes there stays."""

    def __init__(self, folder: Path, path: Path | None = None) -> None:
        """`path` is the draft that the work came from, if any."""
        self._folder, self._path, self._seen = folder, path, None
        with suppress(FileError):
            self._seen = fingerprint(path) if path else None

    def write(self, text: str) -> None:
        with locked(self._folder / "draft"):
            path = self._own_path() or self._folder / f"{secrets.token_hex(6)}.toml"
            write_bytes(path, text.encode())
            self._path, self._seen = path, fingerprint(path)

    def remove(self) -> None:
        if self._path:
            with locked(self._path):
                if path := self._own_path():
                    delete_file(path)
            self._path = None

    def _own_path(self) -> Path | None:
        return self._path if self._path and fingerprint(self._path) == self._seen else None


def same_name(one: str, other: str) -> bool:
    """Names are compared as on the command line: without letter case, spaces or punctuation."""
    return (plain(one) or one) == (plain(other) or other)


def free_paths(folder: Path, name: str, ending: str) -> Iterator[Path]:
    """Places for a new file that are safe on any system, and taken in no letter case."""
    taken = {path.name.casefold() for path in folder.glob("*")}
    stem = _safe_stem(name)
    files = (each + ending for each in _numbered(stem, f"{stem}-"))
    return (folder / file for file in files if file not in taken)


def _safe_stem(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:LONGEST_NAME] or "car"
    if not same_name(stem, name):  # Letters were lost, so it could pass for another car's name.
        return f"{stem}-{zlib.crc32(name.encode()):08x}"
    return f"{stem}-car" if DEVICE_NAMES.fullmatch(stem) else stem


def _numbered(first: str, prefix: str) -> Iterator[str]:
    return itertools.chain([first], (f"{prefix}{number}" for number in itertools.count(2)))
