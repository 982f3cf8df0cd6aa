"""Careers on disk: a named slot holds the latest step, the one before it, and a round's weekend."""

import hashlib
import itertools
import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec

from race.replay import prose
from rules.season.names import tidy
from rules.season.state import Career
from rules.season.validation import check
from rules.season.years import LARGEST_SEED
from store import blocks, versioned
from store.errors import DamagedFile, FileError
from store.files import (
    delete_file,
    fingerprint,
    is_missing,
    read_bytes,
    retrying,
    write_bytes,
    writing,
)
from store.folders import user_folder
from store.locks import locked
from store.vetting import blaming, require, vet

VERSION = 3
LONGEST_NAME = 40
BEFORE = ".before"


class _File(msgspec.Struct):
    version: int
    name: str
    career: Career


@dataclass(frozen=True)
class CareerSlot:
    name: str
    path: Path
    seen: dict[Path, bytes | None] = field(default_factory=dict, compare=False, repr=False)
    """The fingerprint of each of its files, as this game last read or wrote it."""

    @property
    def before(self) -> Path:
        """Where the save before the latest is."""
        return self.path.with_name(self.path.name + BEFORE)

    @property
    def weekend(self) -> Path:
        """Where a round that has been begun waits."""
        return self.path.with_suffix(".weekend")

    @property
    def weekend_backup(self) -> Path:
        """A second copy, so going back to it loses nothing."""
        return self.path.with_suffix(".weekend.backup")

    @property
    def taken(self) -> bool:
        return any(map(os.path.lexists, (self.path, self.before, self.weekend)))


class OpenedCareer(NamedTuple):
    slot: CareerSlot
    career: Career
    message: str | None
    """A message for the player, if the latest save was damaged."""


class ListedCareer(NamedTuple):
    slot: CareerSlot
    career: Career | None
    trouble: str | None
    """Why it cannot be opened, or, with a career, why that is the save before."""
    saved_at: float
    """Seconds since the epoch."""


def folder() -> Path:
    return user_folder() / "careers"


def slot_named(name: str) -> CareerSlot:
    """Letter case and spacing aside, each name has a file of its own that any platform allows."""
    name = tidy(unicodedata.normalize("NFC", name))
    if not _is_name(name):
        cause = f"a career's name is 1 to {LONGEST_NAME} characters of plain text"
        raise FileError(folder(), cause)
    key = name.casefold()
    words = "-".join(re.findall("[a-z0-9]+", key)) or "career"
    digest = hashlib.sha256(key.encode()).hexdigest()[:12]
    return CareerSlot(name, folder() / f"{words}-{digest}.json")


def save(slot: CareerSlot, career: Career) -> CareerSlot:
    """Wherever it is interrupted, `load` finds this step or the last.

    If another copy of the game has saved in the slot since this one opened it, that is left alone
    and the career goes to a new slot. The one used is returned.
    """
    with locked(slot.path):
        slot = _free_slot(slot.name) if _saved_by_another(slot) else slot
        _write(slot, career)
        if career.phase != "racing":  # Its result is safe in the career now.
            for path in (slot.weekend_backup, slot.weekend):
                with suppress(OSError):
                    path.unlink()
    return slot


def save_weekend(slot: CareerSlot, career: Career, write: Callable[[Path], None]) -> CareerSlot:
    """`write` saves the round under way at a path. It moves to a new slot as in `save`."""
    with locked(slot.path):
        if _saved_by_another(slot):
            slot = _free_slot(slot.name)
        if is_missing(slot.path):
            _write(slot, career)
        write(slot.weekend)
        slot.seen[slot.weekend] = fingerprint(slot.weekend)
        with suppress(FileError):
            write_bytes(slot.weekend_backup, read_bytes(slot.weekend, blocks.LIMIT_MB))
    return slot


def restore_weekend(slot: CareerSlot) -> bool:
    """Set a damaged weekend aside, and move its backup into its place. False if there is none."""
    with locked(slot.path), writing(slot.weekend):
        versioned.set_aside(slot.weekend)
        if is_missing(slot.weekend_backup):
            return False
        retrying(lambda: slot.weekend_backup.replace(slot.weekend))
        slot.seen[slot.weekend] = fingerprint(slot.weekend)
    return True


def load(slot: CareerSlot) -> OpenedCareer:
    """A damaged latest save is set aside if the one before is sound. Otherwise nothing is moved."""
    with locked(slot.path):
        file, fault = _newest(slot)
        message = None
        if fault:
            aside = versioned.set_aside(slot.path)
            message = (
                f"The latest save is damaged, and was set aside as {aside.name}. "
                f"The career goes on from the step before. ({fault.cause})"
            )
        for path in (slot.path, slot.weekend):
            with suppress(FileError):
                slot.seen[path] = fingerprint(path)
    return OpenedCareer(CareerSlot(file.name, slot.path, dict(slot.seen)), file.career, message)


def listing() -> list[ListedCareer]:
    """Every slot, the last played first. It changes nothing."""
    return list(map(_listed, _slots()))


def last_played() -> ListedCareer | None:
    return next(map(_listed, _slots()), None)


def delete(slot: CareerSlot) -> None:
    for path in (slot.weekend_backup, slot.weekend, slot.before, slot.path):
        delete_file(path)


def _saved_by_another(slot: CareerSlot) -> bool:
    """A latest save that has been damaged since it was opened is set aside."""
    changed = [
        path
        for path in (slot.path, slot.weekend)
        if fingerprint(path) not in (None, slot.seen.get(path))
    ]
    if changed == [slot.path]:
        try:
            _read(slot.path)
        except DamagedFile:
            versioned.set_aside(slot.path)
            return False
        except versioned.NewerFile:
            return True
    return bool(changed)


def _free_slot(name: str) -> CareerSlot:
    stem = re.sub(r" \(\d+\)$", "", name)
    endings = (f" ({number})" for number in itertools.count(2))
    slots = (slot_named(stem[: LONGEST_NAME - len(ending)] + ending) for ending in endings)
    return next(slot for slot in slots if not slot.taken)


def _write(slot: CareerSlot, career: Career) -> None:
    """A first save is its own backup."""
    data = versioned.encode(_File(VERSION, slot.name, career), VERSION, checksum=True)
    first = is_missing(slot.path)
    write_bytes(slot.before, data if first else read_bytes(slot.path, versioned.LIMIT_MB))
    write_bytes(slot.path, data)
    slot.seen[slot.path] = fingerprint(slot.path)


def _is_name(name: str) -> bool:
    return 0 < len(name) <= LONGEST_NAME and name.isprintable()


def _slots() -> list[CareerSlot]:
    """The last played first. No file is opened, so they do not have their own names yet."""
    found = [*folder().glob("[!.]*.json"), *folder().glob(f"[!.]*.json{BEFORE}")]
    paths = {path.with_name(path.name.removesuffix(BEFORE)) for path in found}
    slots = [CareerSlot(path.stem, path) for path in paths if ".damaged-" not in path.name]
    return sorted(slots, key=lambda slot: (-_saved_at(slot), slot.path))


def _saved_at(slot: CareerSlot) -> float:
    times = [0.0]
    for path in (slot.before, slot.path, slot.weekend):
        with suppress(OSError):
            times.append(path.stat().st_mtime)
    return max(times)


def _listed(slot: CareerSlot) -> ListedCareer:
    try:
        file, fault = _newest(slot)
    except FileError as error:
        return ListedCareer(slot, None, error.cause, _saved_at(slot))
    trouble = fault.cause if fault else None
    return ListedCareer(CareerSlot(file.name, slot.path), file.career, trouble, _saved_at(slot))


def _newest(slot: CareerSlot) -> tuple[_File, FileError | None]:
    """The newest sound save, and the damage to a later one. Any other trouble is raised."""
    if is_missing(slot.path):
        return _read(slot.before), None
    try:
        return _read(slot.path), None
    except DamagedFile as fault:
        try:
            return _read(slot.before), fault
        except FileError:
            raise fault from None


def _read(path: Path) -> _File:
    file = versioned.load(path, _File, VERSION, prose.career_with_phrases)
    with blaming(path, ""):
        require(file.version >= 1, f"there is no format {file.version}")
        require(_is_name(file.name), "its name is not plain text")
        vet(file.career)
        require(abs(file.career.dice.seed) <= LARGEST_SEED, "its seed is too large")
        check(file.career)
    return file
