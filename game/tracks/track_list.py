"""The maps on offer, each loaded when it is first wanted. A name may end in `:reverse`."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from game.tracks.imported_map import ImportedMap
from game.tracks.map_watcher import Stamps, Track, read_track, stamps_of
from maps.catalogue import FIRST_MAP, MapSummary, free_name, known_maps, summarise
from maps.course import Course
from maps.direction import split_direction, titled, with_direction
from maps.drawing import title_of
from maps.tiled.mending.attributes import MOST_MB
from race.season.venues import calendar_name, path_on_calendar
from sprites.cache import Cache
from store.errors import FileError
from store.files import read_bytes

COURSES_KEPT = 5


class TrackList:
    def __init__(self, dropped: Callable[[], Sequence[str]]) -> None:
        """`dropped` gives the paths of maps that are offered from wherever they lie."""
        self._dropped = dropped
        self._on_trial: list[Path] = []
        self._titles: dict[Path, str] = {}
        self._stamps: dict[Path, Stamps] = {}
        self._summaries: dict[Path, tuple[Stamps, MapSummary | FileError]] = {}
        self._editions: dict[Path, object] = {}
        self._tracks: Cache[object, Track] = Cache(COURSES_KEPT)
        self.refresh()

    @property
    def names(self) -> list[str]:
        return list(self._paths)

    def names_of(self, kind: str) -> list[str]:
        """The circuits, or the hex maps. It reads every map, and leaves out those at fault."""
        summaries = {name: self.summary(name) for name in self._paths}
        return [
            n for n, each in summaries.items() if isinstance(each, MapSummary) and each.kind == kind
        ]

    def summary(self, name: str) -> MapSummary | FileError:
        """It is read again only once the map has been saved."""
        stamps = stamps_of([path := self.path(name)])
        if path not in self._summaries or self._summaries[path][0] != stamps:
            try:
                self._summaries[path] = stamps, summarise(path)
            except FileError as error:
                self._summaries[path] = stamps, error
        return self._summaries[path][1]

    def calendar_name(self, name: str) -> str:
        """A name to store: no map that is added later can take it over."""
        return with_direction(calendar_name(self.path(name)), split_direction(name)[1])

    def listed_as(self, on_calendar: str) -> str | None:
        """The name on this list of a map that a calendar names, or None if it has gone."""
        own, reverse = split_direction(on_calendar)
        with suppress(FileError, ValueError):
            if name := self.name_of(path_on_calendar(own)):
                return with_direction(name, reverse)
        return None

    def refresh(self) -> None:
        """Look for maps that have been added or removed."""
        self._paths = known_maps()
        for path in (*map(Path, self._dropped()), *self._on_trial):
            if os.path.isfile(path) and self.name_of(path) is None:  # noqa: PTH113
                self._paths[free_name(path.stem, self._paths)] = path

    def try_out(self, path: Path) -> str:
        """Offer this map too, until another is tried or the game ends. It gives the map's name."""
        self._on_trial = [path]
        return self._found(path)

    def is_on_trial(self, name: str) -> bool:
        """Such a map is soon gone, so no cup or season may name it."""
        return self.path(name) in self._on_trial

    def keep(self, on_trial: Path) -> str:
        """Copy the map to the player's own. It gives the name that it has there."""
        kept = ImportedMap(on_trial.stem).keep(read_bytes(on_trial, limit_mb=MOST_MB))
        self._on_trial = []
        return self._found(kept)

    def name_of(self, path: Path) -> str | None:
        real = os.path.realpath(path)
        return next((n for n, each in self._paths.items() if os.path.realpath(each) == real), None)

    def path(self, name: str) -> Path:
        return self._paths[split_direction(name)[0]]

    def or_first(self, name: str) -> str:
        return name if split_direction(name)[0] in self._paths else FIRST_MAP

    def title(self, name: str) -> str:
        own, reverse = split_direction(name)
        return titled(self._titles.get(self._paths[own], own.capitalize()), reverse)

    def loaded(self, name: str) -> Track | None:
        """None if it has yet to be loaded, or one of its files has been saved since."""
        return self.load(name) if self._key(name) in self._tracks else None

    def load(self, name: str) -> Track:
        return self._tracks.get(self._key(name), lambda: self._read(name))

    def shipped(self, name: str) -> Course:
        """A fault in one of the game's own maps is raised."""
        track = self.load(name)
        if not isinstance(track, Course):
            raise track
        return track

    def _found(self, path: Path) -> str:
        self.refresh()
        if (name := self.name_of(path)) is None:
            raise FileError(path, "the file has gone")
        return name

    def _key(self, name: str) -> object:
        """It stays the same for as long as the map's files do."""
        path, (_, reverse) = self.path(name), split_direction(name)
        stamps = self._stamps.get(path)
        if stamps is None or stamps != stamps_of(stamps):
            self._editions[path] = object()
        return self._editions[path], reverse

    def _read(self, name: str) -> Track:
        path, (_, reverse) = self.path(name), split_direction(name)
        track, self._stamps[path] = read_track(path, reverse=reverse)
        if isinstance(track, Course):
            self._titles[path] = title_of(track.document)
        return track
