"""The maps on offer, each loaded when it is first wanted."""

from pathlib import Path

from maps.catalogue import FIRST_MAP, known_maps, load_course
from maps.course import Course
from sprites.cache import Cache
from store.errors import FileError

COURSES_KEPT = 5

Track = Course | FileError
"""A map, or why it cannot be raced."""


class Tracks:
    def __init__(self) -> None:
        self._paths = known_maps()
        self._titles: dict[str, str] = {}
        self._tracks: Cache[tuple[Path, int], Track] = Cache(COURSES_KEPT)

    @property
    def names(self) -> list[str]:
        return list(self._paths)

    def refresh(self) -> None:
        """Look for maps that have been added or removed."""
        self._paths = known_maps()

    def or_first(self, name: str) -> str:
        return name if name in self._paths else FIRST_MAP

    def title(self, name: str) -> str:
        return self._titles.get(name, name.capitalize())

    def loaded(self, name: str) -> Track | None:
        """None if it has yet to be loaded, or has been saved again since."""
        return self.load(name) if self._edition(name) in self._tracks else None

    def load(self, name: str) -> Track:
        return self._tracks.get(self._edition(name), lambda: self._read(name))

    def _edition(self, name: str) -> tuple[Path, int]:
        path = self._paths[name]
        try:
            return path, path.stat().st_mtime_ns
        except OSError:
            return path, 0

    def _read(self, name: str) -> Track:
        try:
            course = load_course(str(self._paths[name]))
        except FileError as error:
            return error
        self._titles[name] = course.title
        return course
