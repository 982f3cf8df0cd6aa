"""Saves a seat's personal bests, and their ghosts, as they are set."""

from collections.abc import Callable, Sequence
from functools import cached_property

from game.profile.record_keys import record_keys
from game.profile.records import BestLap, Records
from race.race import Race
from race.replay.ghosts import Ghost, LapTracer, best_ghost, keep_if_best
from rules.events import Event, Finish, Lap
from store.errors import FileError
from store.user_file import UserFile


class BestLapRecorder:
    def __init__(
        self, records: UserFile[Records], race: Race, car: int, tell: Callable[[str], None]
    ) -> None:
        course, setup = race.course, race.setup
        self.car = car
        self._records, self._tell = records, tell
        self._tracer = LapTracer(race, car)
        self._names = (course.title, setup.entrants[car].car.name)
        self._keys = record_keys(
            course, setup.entrants[car].car, setup.weather, wear=bool(setup.rules.wear)
        )
        self.old_best_s = self.best_s
        """From before this race."""
        self.new_best_s: float | None = None
        self.slowed_laps = 0
        self._slowed = self._void = self._finished = False

    @property
    def best_s(self) -> float | None:
        return self._records.value.best_s(*self._keys)

    @cached_property
    def ghost(self) -> Ghost | None:
        """Of the best lap that has one."""
        ghosts = filter(None, map(best_ghost, self._keys))
        return min(ghosts, key=lambda ghost: ghost.seconds, default=None)

    def void_lap(self) -> None:
        """The lap in progress sets no record."""
        self._void = True

    def note(self, events: Sequence[Event], *, slowed: bool) -> bool:
        """Take one frame's events. True if they hold a personal best."""
        self._slowed |= slowed
        if self._finished:
            return False
        laps = [event for event in events if isinstance(event, Lap) and event.car == self.car]
        self._finished = any(isinstance(e, Finish) and e.car == self.car for e in events)
        if not laps:
            return False
        was_slowed, self._slowed = self._slowed, slowed
        self.slowed_laps += was_slowed
        was_void, self._void = self._void, False
        if was_slowed or was_void:
            return False
        self._keep_ghost()
        return self._enter(laps[0].seconds)

    def _keep_ghost(self) -> None:
        lap = self._tracer.last
        if lap and (self.ghost is None or lap.seconds < self.ghost.seconds):
            self.ghost = lap
            try:
                keep_if_best(self._keys[0], lap)
            except FileError as error:
                self._tell(f"This lap's ghost is not saved: {error.cause}.")

    def _enter(self, seconds: float) -> bool:
        if self.best_s is not None and self.best_s <= seconds:
            return False
        self.new_best_s = seconds
        self._records.update(
            lambda old: old.with_lap(self._keys[0], BestLap(*self._names, seconds))
        )
        return True
