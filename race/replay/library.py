"""The player's replays. A replay's name is its file's, and its folder says whether it is kept."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from race.replay import format as fmt
from race.replay.reader import read_head, read_note, read_results
from store.blocks import BlockFile
from store.errors import FileError
from store.files import MEGABYTE, delete_file, replacing, retrying
from store.folders import user_folder
from store.growing import unused
from store.locks import is_in_use
from store.names import file_stem

RECENT_LIMIT_MB = 200
LONGEST_NAME = 60
LARGEST_PICTURE_PX = 2048


@dataclass(frozen=True)
class LibraryEntry:
    path: Path
    kept: bool
    size: int
    written_s: float
    """When it was last written, in seconds since 1970."""

    @property
    def name(self) -> str:
        return self.path.stem


@dataclass(frozen=True)
class ReplaySummary:
    """What a list shows of a replay."""

    head: fmt.Head
    seconds: float
    results: fmt.PlainResults
    cut_off: bool
    """It has no proper end, which is also true of one that is still being written."""
    picture: bytes | None
    """A PNG, if the recording was given one. Otherwise draw `head.outline`."""


def read_card(path: Path) -> ReplaySummary:
    """It reads three small blocks, however long the race."""
    try:
        return _card(BlockFile(path, fmt.REPLAY, verify=False))
    except FileError:
        return _card(BlockFile(path, fmt.REPLAY))


def _card(file: BlockFile) -> ReplaySummary:
    head, noted, pictured = read_head(file), file.last(fmt.NOTE), file.last(fmt.PICTURE)
    if noted is None:
        raise file.too_short()
    note, png = read_note(file, noted), file.read(pictured) if pictured else b""
    sides = (int.from_bytes(png[at : at + 4]) for at in (16, 20))
    sound = png.startswith(b"\x89PNG") and max(sides) <= LARGEST_PICTURE_PX
    cut_off = file.last(fmt.END) is None
    return ReplaySummary(
        head, note.seconds, read_results(file, note), cut_off, png if sound else None
    )


class Library:
    """Every failure is a `FileError`, except in `prune`, which does what it can."""

    def __init__(self) -> None:
        self.kept_folder = user_folder() / "replays"
        self.recent_folder = self.kept_folder / "recent"

    def entries(self) -> list[LibraryEntry]:
        """The replays, newest first. No file is opened."""
        found = []
        for folder in (self.kept_folder, self.recent_folder):
            with suppress(OSError):
                named = (path for path in folder.iterdir() if path.suffix.lower() == fmt.ENDING)
                found += [entry for path in named if (entry := self._entry(path))]
        return sorted(found, key=lambda entry: (entry.written_s, entry.name), reverse=True)

    def new_path(self, name: str) -> Path:
        """A path for an automatic recording."""
        return unused(self.recent_folder / _file_name(name))

    def keep(self, entry: LibraryEntry, *, kept: bool = True) -> LibraryEntry:
        return self._move(
            entry, (self.kept_folder if kept else self.recent_folder) / entry.path.name
        )

    def rename(self, entry: LibraryEntry, name: str) -> LibraryEntry:
        """A replay that is worth a name is kept too. A name in use gets a number."""
        return self._move(entry, self.kept_folder / _file_name(name))

    def delete(self, entry: LibraryEntry) -> None:
        _check_finished(entry)
        delete_file(entry.path)

    def save_copy(self, entry: LibraryEntry, folder: Path) -> Path:
        """The copy writes over no file."""
        target = unused(folder / entry.path.name)
        with replacing(target) as copy, entry.path.open("rb") as original:
            shutil.copyfileobj(original, copy)
        return target

    def recent_mb(self) -> float:
        return sum(entry.size for entry in self.entries() if not entry.kept) / MEGABYTE

    def prune(self, limit_mb: float = RECENT_LIMIT_MB) -> list[LibraryEntry]:
        """Delete the oldest unkept recordings until the rest fit, but never the newest."""
        recent = [entry for entry in self.entries() if not entry.kept]
        excess, pruned = sum(entry.size for entry in recent) - limit_mb * MEGABYTE, []
        for entry in reversed(recent[1:]):
            if excess > 0:
                with suppress(FileError):
                    self.delete(entry)
                    pruned.append(entry)
                    excess -= entry.size
        return pruned

    def _entry(self, path: Path) -> LibraryEntry | None:
        with suppress(OSError):
            if path.is_file():
                status = path.stat()
                return LibraryEntry(
                    path, path.parent == self.kept_folder, status.st_size, status.st_mtime
                )
        return None

    def _move(self, entry: LibraryEntry, target: Path) -> LibraryEntry:
        if str(target) == str(entry.path):
            return entry
        _check_finished(entry)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            recased = target.exists() and target.samefile(entry.path)
            moved = retrying(lambda: entry.path.rename(target if recased else unused(target)))
        except OSError as error:
            raise FileError(entry.path, f"cannot move: {error.strerror}") from error
        return LibraryEntry(moved, moved.parent == self.kept_folder, entry.size, entry.written_s)


def _check_finished(entry: LibraryEntry) -> None:
    if is_in_use(entry.path):
        raise FileError(entry.path, "this race is still being recorded")


def _file_name(name: str) -> str:
    return file_stem(name.removesuffix(fmt.ENDING)[:LONGEST_NAME], "Race") + fmt.ENDING
