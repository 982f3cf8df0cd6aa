"""The player's designs and drafts on disk."""

import itertools
import re
import secrets
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rules.cars.catalogue import shipped_designs, user_files
from rules.cars.design import Design
from rules.cars.reading import read_design
from rules.cars.writing import design_text
from rules.typed_toml import LIMIT_MB
from store.errors import FileError
from store.files import fingerprint, read_text, write_bytes
from store.folders import user_folder
from store.locks import locked
from store.names import plain

LONGEST_NAME = 40
DEVICE_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
"""Windows keeps these for itself, whatever their ending."""


@dataclass(frozen=True)
class Filed:
    """A file, and what it held when it was read."""

    path: Path
    design: Design

    @property
    def untouched(self) -> bool:
        return is_untouched(self.path, design_text(self.design))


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
                    remove(path)
            self._path = None

    def _own_path(self) -> Path | None:
        return self._path if self._path and fingerprint(self._path) == self._seen else None


def is_untouched(path: Path, text: str) -> bool:
    """Whether a file is gone, or holds just what the garage would write."""
    try:
        return read_text(path, LIMIT_MB) == text
    except FileError:
        return not path.exists()


def own_cars() -> list[Filed | FileError]:
    return [_read(path) for path in user_files()]


def drafts() -> list[Filed | FileError]:
    return [_read(path) for path in sorted(drafts_folder().glob("[!.]*.toml"))]


def drafts_folder() -> Path:
    return user_folder() / "drafts"


def write(path: Path, design: Design) -> Filed:
    write_bytes(path, design_text(design).encode())
    return Filed(path, design)


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot delete: {error.strerror}") from error


def same_name(one: str, other: str) -> bool:
    """As the command line sees names: without letter case, spaces or punctuation."""
    return (plain(one) or one) == (plain(other) or other)


def is_stock_name(name: str) -> bool:
    taken = (known for path, design in shipped_designs() for known in (path.stem, design.name))
    return any(same_name(name, known) for known in taken)


def own_car_called(name: str) -> Filed | None:
    cars = (car for car in own_cars() if isinstance(car, Filed))
    return next((car for car in cars if same_name(car.design.name, name)), None)


def free_name(wanted: str) -> str:
    names = _numbered(wanted[: LONGEST_NAME - 4].rstrip(), " ")
    return next(name for name in names if not is_stock_name(name) and not own_car_called(name))


def free_car_path(name: str) -> Path:
    """Its stem is no other car's name, so that typing either still finds the right one."""
    paths = free_paths(user_folder() / "cars", name, ".toml")
    return next(
        path
        for path in paths
        if same_name(path.stem, name) or not (is_stock_name(path.stem) or own_car_called(path.stem))
    )


def free_paths(folder: Path, name: str, ending: str) -> Iterator[Path]:
    """Places for a new file that are safe on any system, and taken in no letter case."""
    taken = {path.name.casefold() for path in folder.glob("*")}
    files = (stem + ending for stem in _numbered(_safe_stem(name), "-"))
    return (folder / file for file in files if file not in taken)


def _safe_stem(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:LONGEST_NAME] or "car"
    if not same_name(stem, name):  # Letters were lost, so it could pass for another car's name.
        return f"{stem}-{zlib.crc32(name.encode()):08x}"
    return f"{stem}-car" if DEVICE_NAMES.fullmatch(stem) else stem


def _numbered(name: str, joint: str) -> Iterator[str]:
    return itertools.chain([name], (f"{name}{joint}{number}" for number in itertools.count(2)))


def _read(path: Path) -> Filed | FileError:
    try:
        return Filed(path, read_design(path))
    except FileError as error:
        return error
