"""Saves a seat's personal bests, and their ghosts, as they are set."""

from collections.abc import Callable
from functools import cached_property

from game.profile.record_keys import record_keys
from game.profile.records import BestLap, Records
from race.match.match import Match
from race.replay.ghosts import Ghost, best_ghost, keep_if_best
from store.errors import FileError
from store.user_file import UserFile


class BestLapRecorder:
    def __init__(
        self, records: UserFile[Records], match: Match, seat: int, tell: Callable[[str], None]
    ) -> None:
        course, setup, car = match.course, match.setup, match.setup.entrants[seat].car
        self._records, self._match, self._seat, self._tell = records, match, seat, tell
        self._names = (course.title, car.name)
        self._keys = record_keys(course, car, setup.weather, wear=bool(setup.rules.wear))
        self.old_best_s = self.best_s
        """The best from before this race."""
        self.new_best_s: float | None = None

    @property
    def best_s(self) -> float | None:
        return self._records.value.best_s(*self._keys)

    @cached_property
    def ghost(self) -> Ghost | None:
        """The ghost of the best lap that has one."""
        ghosts = filter(None, map(best_ghost, self._keys))
        return min(ghosts, key=lambda ghost: ghost.seconds, default=None)

    def take_laps(self) -> bool:
        """Enter the lap that has just counted, if one has. True if it is a personal best."""
        judge = self._match.judges.get(self._seat)
        if not (judge and judge.counted):
            return False
        seconds, ghost = judge.counted.pop()
        if ghost and (self.ghost is None or seconds < self.ghost.seconds):
            self._keep(ghost)
        if self.best_s is not None and self.best_s <= seconds:
            return False
        self.new_best_s, best = seconds, BestLap(*self._names, seconds)
        self._records.update(lambda old: old.with_lap(self._keys[0], best))
        return True

    def _keep(self, ghost: Ghost) -> None:
        self.ghost = ghost
        try:
            keep_if_best(self._keys[0], ghost)
        except FileError as error:
            self._tell(f"This lap's ghost is not saved: {error.cause}.")
