"""Picks up a map that is saved while it is being raced."""

from game.terminal import complain
from game.tracks.ignored_notice import tell_ignored
from game.tracks.map_watcher import MapWatcher
from game.ui.messages import Messages
from maps.course import Course
from store.errors import FileError

RELOADED = "The map was reloaded."


class MapReloader:
    def __init__(self, course: Course, cars: int, messages: Messages) -> None:
        self._watch, self._cars, self._messages = MapWatcher(course), cars, messages
        tell_ignored(course, messages, low=True)

    def look(self, dt_s: float) -> Course | None:
        """The map, if it has been saved and the race can move to it. The player is told."""
        saved = self._watch.look(dt_s)
        if isinstance(saved, Course) and (room := len(saved.grid.points)) < self._cars:
            saved = FileError(saved.path, f"the grid holds {room} cars, not {self._cars}")
        if isinstance(saved, FileError):
            complain(saved)
            self._messages.standing = f"Still on the old map. {saved.brief}"
            return None
        if saved:
            self._messages.standing = ""
            self._messages.add(RELOADED)
            tell_ignored(saved, self._messages, low=True)
        return saved
