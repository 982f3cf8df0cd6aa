"""The calendar's circuits, each loaded once, and their pictures."""

from pathlib import Path

from pygame import FRect

from game.tracks.map_watcher import Track
from game.ui.page import Page
from maps.course import Course
from race.season.venues import on_calendar
from sprites.track.outline import outline
from store.errors import FileError


class Circuits:
    def __init__(self) -> None:
        self._tracks: dict[str, Track] = {}

    def track(self, name: str) -> Track:
        if name not in self._tracks:
            try:
                self._tracks[name] = on_calendar(name)
            except FileError as error:
                self._tracks[name] = error
        return self._tracks[name]

    def course(self, name: str) -> Course:
        """A map at fault raises `FileError`."""
        track = self.track(name)
        if isinstance(track, FileError):
            raise track
        return track

    def title(self, name: str) -> str:
        track = self.track(name)
        return track.title if isinstance(track, Course) else Path(name).stem

    def draw_outline(self, page: Page, area: FRect, name: str) -> None:
        course = self.track(name)
        if isinstance(course, Course):
            page.picture(("outline", course), lambda size: outline(course, size).surface, area)
