"""Records a real-time race as it runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from maps.course import Course
from physics.controls import TICK_S
from race.frames.building import Reading, reading_of
from race.race import Race
from race.replay import chunks
from race.replay import format as fmt
from race.replay.chunks import CHUNK_TICKS, KEY_TICKS, read_step
from race.replay.setup_blocks import setup_blocks
from race.replay.writer import ReplayWriter, outline_of
from race.setup import Setup
from rules.events import ControlRoll, Event


class _Pending(NamedTuple):
    steps: list[bytes]
    readings: list[Reading]
    events: list[tuple[int, Event]]


class Recorder(ReplayWriter):
    """Watches the race from now until `close`. If writing fails, `message` says why."""

    def __init__(self, race: Race, path: Path) -> None:
        super().__init__(
            path,
            head_of_race(race.course, race.setup),
            lambda: setup_blocks(race.course, race.setup),
        )
        self._watch(race)
        self.flush()

    def follow(self, race: Race) -> None:
        """Go on with the same race rebuilt. After a rewind, what was undone is no longer played."""
        self._leave()
        self._watch(race)
        self.flush()

    def flush(self) -> None:
        """Write all that has happened so far. It is done anyway every five seconds."""
        steps, readings, events = self._pending
        if self.writing:
            first = readings[0].tick
            last, race = first + len(steps) - 1, self._race
            done_s = race.state.timing.done_s.tolist()
            data = chunks.encode(steps, readings, race.sources())
            self._add((first, last), data, events, race.results(), last * TICK_S, done_s)
        self._begin_chunk()

    def close(self, *, whole: bool = True) -> None:
        self._leave()
        super().close(whole=whole)

    def _watch(self, race: Race) -> None:
        self._race = race
        self._begin_chunk()
        race.watchers.append(self._take)

    def _leave(self) -> None:
        if self._take in self._race.watchers:
            self._race.watchers.remove(self._take)
            self.flush()

    def _begin_chunk(self) -> None:
        """A chunk begins with the step that ended the last. One assignment, in case of a signal."""
        race = self._race
        self._pending = _Pending([read_step(race.state)], [reading_of(race.sources())], [])

    def _take(self, race: Race) -> None:
        if self.trouble:
            return
        tick, (steps, readings, events) = race.state.tick, self._pending
        steps.append(read_step(race.state))
        keyed = tick % KEY_TICKS == 0
        for event in race.events:
            events.append((tick, event))
            keyed = keyed or not isinstance(event, ControlRoll)  # A roll by itself shows nothing.
        if keyed:
            readings.append(reading_of(race.sources(), readings[-1]))
        if tick % CHUNK_TICKS == 0:
            self.flush()


def head_of_race(course: Course, setup: Setup, mode: str = fmt.REAL_TIME) -> fmt.Head:
    outline = outline_of(course.road.points)
    return fmt.Head(mode, course.name, course.title, setup.seed, setup.laps, outline, setup.time)


@contextmanager
def recorded(
    race: Race, path: Path | None, tell: Callable[[str], object] | None = None
) -> Iterator[Recorder | None]:
    """Record while the block runs, however it ends. With no path, nothing is recorded.

    Unless the race is then over, the replay is cut off. `tell` hears where it is, if not at `path`.
    """
    recorder = None if path is None else Recorder(race, path)
    try:
        yield recorder
    finally:
        if recorder:
            recorder.close(whole=race.over)
            if tell and recorder.whereabouts:
                tell(recorder.whereabouts)
