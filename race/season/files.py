"""Careers on disk: a named slot holds the latest step and the one before it."""

import hashlib
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from rules.season.names import tidy
from rules.season.soundness import check
from rules.season.state import Career
from rules.season.years import LARGEST_SEED
from store import versioned
from store.errors import FileError
from store.files import replacing
from store.folders import user_folder
from store.vetting import blaming, require, vet

VERSION = 1
LONGEST_NAME = 40
BEFORE = ".before"
_MONEY = (-1e12, 1e12)
_BOUNDS = {"seed": (-LARGEST_SEED, LARGEST_SEED)} | dict.fromkeys(
    ("money", "amount", "accounts", "price"), _MONEY
)


class _File(msgspec.Struct):
    version: int
    name: str
    career: Career


class Slot(NamedTuple):
    name: str
    path: Path

    @property
    def before(self) -> Path:
        """Where the save before the latest is."""
        return self.path.with_name(self.path.name + BEFORE)

    @property
    def taken(self) -> bool:
        return os.path.lexists(self.path) or os.path.lexists(self.before)


class Opened(NamedTuple):
    slot: Slot
    career: Career
    message: str | None
    """For the player, if the latest save was damaged."""


class Listed(NamedTuple):
    slot: Slot
    career: Career | None
    trouble: str | None
    """Why it cannot be opened, or, with a career, why that is the save before."""
    saved_at: float
    """Seconds since the epoch."""


def folder() -> Path:
    return user_folder() / "careers"


def slot_named(name: str) -> Slot:
    """Letter case and spacing aside, each name has a file of its own that any platform allows."""
    name = tidy(unicodedata.normalize("NFC", name))
    if not _is_name(name):
        raise FileError(
            folder(), f"a career's name is 1 to {LONGEST_NAME} characters of plain text"
        )
    key = name.casefold()
    words = "-".join(re.findall("[a-z0-9]+", key)) or "career"
    return Slot(name, folder() / f"{words}-{hashlib.sha256(key.encode()).hexdigest()[:12]}.json")


def create(name: str, career: Career) -> Slot:
    """The first save. It never replaces another career."""
    slot = slot_named(name)
    if slot.taken:
        raise FileError(slot.path, f"there is already a career called {slot.name}")
    save(slot, career)
    return slot


def save(slot: Slot, career: Career) -> None:
    """Wherever it is interrupted, `load` finds this step or the last."""
    with replacing(slot.path) as stream:
        stream.write(msgspec.json.encode(_File(VERSION, slot.name, career)))
        stream.flush()
        with suppress(FileNotFoundError):
            slot.path.replace(slot.before)


def load(slot: Slot) -> Opened:
    """A damaged latest save is set aside if the one before is sound. Otherwise nothing is moved."""
    file, fault = _newest(slot)
    message = None
    if fault:
        aside = versioned.set_aside(slot.path)
        message = (
            f"The latest save was set aside as {aside.name} ({fault.cause}). "
            "The career goes on from the step before."
        )
    return Opened(Slot(file.name, slot.path), file.career, message)


def listing() -> list[Listed]:
    """Every slot, the last played first. It changes nothing."""
    found = [*folder().glob("[!.]*.json"), *folder().glob(f"[!.]*.json{BEFORE}")]
    paths = {path.with_name(path.name.removesuffix(BEFORE)) for path in found}
    rows = [_listed(path) for path in paths if ".damaged-" not in path.name]
    return sorted(rows, key=lambda row: (-row.saved_at, row.slot.path))


def delete(slot: Slot) -> None:
    try:
        slot.before.unlink(missing_ok=True)
        slot.path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(slot.path, f"cannot delete: {error.strerror or error}") from error


def _is_name(name: str) -> bool:
    return 0 < len(name) <= LONGEST_NAME and name.isprintable()


def _listed(path: Path) -> Listed:
    slot, saved_at = Slot(path.stem, path), 0.0
    for each in (slot.before, path):
        with suppress(OSError):
            saved_at = each.stat().st_mtime
    try:
        file, fault = _newest(slot)
    except FileError as error:
        return Listed(slot, None, error.cause, saved_at)
    return Listed(Slot(file.name, path), file.career, fault.cause if fault else None, saved_at)


def _newest(slot: Slot) -> tuple[_File, FileError | None]:
    """The newest sound save, and what is wrong with a later one."""
    try:
        return _read(slot.path), None
    except versioned.NewerFile:
        raise
    except FileError as fault:
        try:
            return _read(slot.before), fault if os.path.lexists(slot.path) else None
        except FileError:
            if os.path.lexists(slot.path) or not os.path.lexists(slot.before):
                raise fault from None
            raise


def _read(path: Path) -> _File:
    file = versioned.load(path, _File, VERSION)
    with blaming(path, ""):
        require(file.version >= 1, f"there is no format {file.version}")
        require(_is_name(file.name), "its name is not plain text")
        vet(file.career, bounds=_BOUNDS)
        check(file.career)
    return file
