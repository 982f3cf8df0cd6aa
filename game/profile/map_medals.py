"""A map's medal times and their ghosts. Both come from one lap by an ace, which is cached.

The ace's times on the shipped maps ship too, so that they are known at once, are the same for
everyone, and stay as they are when the AI changes.
"""

import math
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from game.profile.record_keys import record_keys
from game.profile.records import Records
from maps.course import Course
from maps.course_cache import remembered
from race.grid.default_cars import default_cars
from race.match.formats import solo_setup
from race.medals.ace_lap import AceLap
from race.medals.targets import Medal, Targets
from race.replay.ghosts import Ghost, read_ghost, write_ghost
from rules.cars.spec import CarSpec
from rules.typed_toml import read_table
from rules.weather import Weather
from store.errors import FileError
from store.folders import user_folder

SHIPPED_TIMES = Path(__file__).with_name("ace_times.toml")
TICKS_A_FRAME = 30
"""So much of the ace's lap takes about 3 ms, and the whole is driven before the lights go out."""


class MapMedals:
    def __init__(self, course: Course) -> None:
        self._course, self.car = course, default_cars(course)[0]
        self.keys = record_keys(course, self.car)
        self._path = user_folder() / "cache" / "ace-laps" / f"{self.keys[0]}.ghost"
        self._driving: AceLap | None = None
        self._ghosts: dict[Medal, Ghost] = {}

    @property
    def targets(self) -> Targets | None:
        """None until the ace has been round, unless the time has shipped."""
        lap_s = _shipped_times().get(self.keys[0]) or (self._lap and self._lap.seconds)
        return Targets.from_ace(lap_s) if lap_s else None

    @property
    def pending(self) -> bool:
        """The ace has more to drive."""
        return not (self._lap or (self._driving and self._driving.done))

    def work(self, ticks: float = TICKS_A_FRAME) -> None:
        """Let the ace drive on, if the lap is still wanted."""
        if not self.pending:
            return
        self._driving = self._driving or AceLap(self._course, solo_setup(self._course, self.car))
        self._driving.drive(ticks)
        if self._driving.done and (lap := self._driving.best):
            self._lap, self._driving = lap, None
            with suppress(FileError):
                write_ghost(self._path, lap)

    def wait_for_targets(self) -> Targets | None:
        if not self.targets:
            self.work(math.inf)
        return self.targets

    def are_for(self, car: CarSpec, weather: Weather = Weather.DRY) -> bool:
        """Whether laps in this car and weather earn them. Its paint makes no difference."""
        same_name = car.name == self.car.name
        return same_name and record_keys(self._course, car, weather)[0] == self.keys[0]

    def best_s(self, records: Records) -> float | None:
        return records.best_s(*self.keys)

    def held(self, records: Records) -> Medal:
        return self.targets.earned(self.best_s(records)) if self.targets else Medal.NONE

    def ghost(self, medal: Medal) -> Ghost | None:
        """The ace's lap, at the pace that just earns this medal."""
        if medal not in self._ghosts and self._lap and self.targets:
            self._ghosts[medal] = self._lap.taking(self.targets[medal])
        return self._ghosts.get(medal)

    @cached_property
    def _lap(self) -> Ghost | None:
        with suppress(FileError):
            return read_ghost(self._path)
        return None


@remembered()
def medals_of(course: Course) -> MapMedals:
    return MapMedals(course)


@cache
def _shipped_times() -> dict[str, float]:
    return read_table(SHIPPED_TIMES)
