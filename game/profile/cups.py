"""The player's unfinished cups and best results."""

import itertools
import time
from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ai.levels import Level
from maps.course import MAX_CARS
from race.cup import CupProgress, trophy_name
from race.timing.results import Result
from rules.cars.spec import CarSpec
from store.folders import user_folder
from store.user_file import UserFile

VERSION = 4


class Trophy(Struct, frozen=True):
    place: Annotated[int, Meta(ge=1, le=MAX_CARS)]
    points: Annotated[int, Meta(ge=0, le=10_000)]
    car: str


class CupsFile(Struct, frozen=True):
    unfinished: dict[str, CupProgress] = {}
    """The key is the cup's name, and for a further run a number too, as in `club 2`."""
    best: dict[str, dict[Level, Trophy]] = {}
    shared: dict[str, CupProgress] = {}
    """The unfinished ones in split screen, which never replace a lone player's."""

    def runs(self, cup: str, *, shared: bool = False) -> list[CupProgress]:
        """The unfinished ones, the last played first."""
        table = self.shared if shared else self.unfinished
        runs = [run for key, run in table.items() if key.split(" ")[0] == cup]
        runs = [run for run in runs if len(run.rounds) < len(run.cup(cup).maps)]
        return sorted(runs, key=lambda run: -run.played_s)

    def to_resume(self, cup: str, *, shared: bool = False) -> CupProgress | None:
        return next(iter(self.runs(cup, shared=shared)), None)

    def trophy(self, cup: str, level: Level) -> Trophy | None:
        return self.best.get(cup, {}).get(level)

    def without(self, *runs: CupProgress | None) -> "CupsFile":
        """A run that another copy of the game has played on is no longer one of these."""
        unfinished, shared = (
            {key: run for key, run in table.items() if run not in runs}
            for table in (self.unfinished, self.shared)
        )
        return replace(self, unfinished=unfinished, shared=shared)

    def with_progress(self, cup: str, progress: CupProgress) -> "CupsFile":
        """The run is added beside any others through the same cup."""
        table = self.shared if progress.guests else self.unfinished
        if progress in table.values():
            return self
        keys = itertools.chain([cup], (f"{cup} {number}" for number in itertools.count(2)))
        table = {**table, next(key for key in keys if key not in table): progress}
        return replace(self, shared=table) if progress.guests else replace(self, unfinished=table)

    def with_trophy(self, cup: str, level: Level, won: Trophy) -> "CupsFile":
        """The better place is kept and, for the same place, the more points."""
        kept = min(self.trophy(cup, level) or won, won, key=lambda each: (each.place, -each.points))
        return replace(self, best={**self.best, cup: {**self.best.get(cup, {}), level: kept}})


class CupRun:
    """One run through a cup, kept up to date in the player's file of cups."""

    def __init__(
        self,
        file: UserFile[CupsFile],
        cup: str,
        progress: CupProgress,
        cars: tuple[CarSpec, ...],
        number: int,
    ) -> None:
        """`cars` are for a run that does not hold them yet. `number` is the player's.

        A run that is started afresh replaces the unfinished one only with its first result.
        """
        self._file, self._cup, self._shared = file, cup, bool(progress.guests)
        self._number, known = number, self._runs()
        afresh = progress not in known and not progress.specs
        self._stored, self._replaces = progress, known[0] if known and afresh else None
        self.progress = progress
        if not progress.specs:
            self.progress = replace(progress, specs=cars, played_s=time.time())
            if not self._replaces:
                self.save()

    @property
    def over(self) -> bool:
        return len(self.progress.rounds) == len(self.progress.cup(self._cup).maps)

    def save(self) -> None:
        self._store(self._stored)

    def score(self, results: Sequence[Result]) -> bool:
        """True if another copy of the game has played this run too, so that both are kept."""
        self.progress = replace(self.progress.after(results), played_s=time.time())
        self._store(self._stored, self._replaces)
        self._replaces = None
        return any(run.seed == self.progress.seed and run != self.progress for run in self._runs())

    def trophy(self) -> Trophy:
        """The player's place as the table stands."""
        progress = self.progress
        table = enumerate(progress.standings(), 1)
        place, own = next((place, each) for place, each in table if each.number == self._number)
        return Trophy(place, own.points, progress.car)

    def _store(self, *outdated: CupProgress | None) -> None:
        cup, progress, over = self._cup, self.progress, self.over
        won = self.trophy() if over and not self._shared else None

        def change(cups: CupsFile) -> CupsFile:
            cups = cups.without(*outdated)
            if won:
                return cups.with_trophy(trophy_name(cup, progress.cup(cup)), progress.level, won)
            return cups if over else cups.with_progress(cup, progress)

        self._file.update(change)
        self._stored = progress

    def _runs(self) -> list[CupProgress]:
        return self._file.value.runs(self._cup, shared=self._shared)


def cups_file(tell: Callable[[str], None]) -> UserFile[CupsFile]:
    return UserFile(user_folder() / "cups.json", CupsFile, VERSION, tell, checksum=True)
