"""Notices when a map, or any file that it depends on, has been saved."""

from collections.abc import Iterable
from pathlib import Path

from maps.catalogue import load_course
from maps.course import Course
from maps.direction import with_direction
from maps.packing.pack_file import read_map
from store.errors import FileError

LOOK_EVERY_S = 0.2
FAULT_AFTER_S = 0.8
"""A map that is broken for less than this was only half written."""

Track = Course | FileError
"""A map, or why it cannot be raced."""
Stamps = dict[Path, tuple[int, int] | None]
"""When each file was written, and its size; None for one that is missing."""


def stamps_of(files: Iterable[Path]) -> Stamps:
    return {path: _stamp(path) for path in files}


def read_track(path: Path, *, reverse: bool = False) -> tuple[Track, Stamps]:
    """The track, and the stamps of the files whose change could alter it."""
    before = stamps_of([path])
    try:
        course = load_course(with_direction(str(path), reverse))
    except FileError as error:
        return error, stamps_of(_files_behind(path)) | before
    return course, stamps_of(course.document.files) | before


class MapWatcher:
    def __init__(self, course: Course) -> None:
        self._path, self._reverse = course.path, course.reverse
        self._read = self._seen = stamps_of(course.document.files)
        self._fault: FileError | None = None
        self._unwatched_s = self._still_s = 0.0

    def look(self, dt_s: float) -> Track | None:
        """The outcome of a save, once, when its files have come to rest."""
        self._unwatched_s += dt_s
        if self._unwatched_s < LOOK_EVERY_S:
            return None
        before, self._seen = self._seen, stamps_of(self._seen)
        self._still_s = self._still_s + self._unwatched_s if before == self._seen else 0.0
        self._unwatched_s = 0.0
        if self._still_s and self._seen != self._read:
            track, self._read = read_track(self._path, reverse=self._reverse)
            self._seen = self._read
            self._fault = track if isinstance(track, FileError) else None
            return None if self._fault else track
        if self._still_s < FAULT_AFTER_S:
            return None
        fault, self._fault = self._fault, None
        return fault


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_size


def _files_behind(broken: Path) -> Iterable[Path]:
    """All of a map's files if it can be read, or else the ones that stop it."""
    try:
        return read_map(broken).files
    except FileError as error:
        faults = (error, error.__cause__)
        return [Path(fault.path) for fault in faults if isinstance(fault, FileError)]
