"""Telemetry as CSV: ten rows a second for each car."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from physics.controls import TICKS_PER_S
from race.frames.frame import Frame
from race.race import Race
from race.setup import Setup
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from store.errors import FileError
from store.files import file_behind, is_stream, replacing, retrying, writing
from store.growing import clear_of, spared

HEADER = "time_s,car,x_m,y_m,heading_deg,speed_mph,lap,surface\n"
ROW_TICKS = TICKS_PER_S // 10


def rows(frame: Frame, setup: Setup, done_s: Iterable[float]) -> str:
    """One for each car that is still racing, or has only just finished."""
    return "".join(
        f"{frame.time_s:.1f},{setup.entrants[car].number},"
        f"{frame.position[car].real:.3f},{frame.position[car].imag:.3f},"
        f"{math.degrees(frame.heading[car]) % 360:.2f},"
        f"{abs(frame.velocity[car]) / MPS_PER_MPH:.3f},"
        f"{frame.lap[car]},{Surface(frame.surface[car]).label}\n"
        for car, ended_s in enumerate(done_s)
        if ended_s > frame.time_s - ROW_TICKS / TICKS_PER_S
    )


class TelemetryLogger:
    """Logs the race from now until `close`, when the file appears.

    Trouble with the disk never stops the race: it ends the log, and is kept in `trouble`.
    """

    def __init__(self, race: Race, path: Path) -> None:
        """A file that cannot even be begun raises `FileError`."""
        self.trouble: FileError | None = None
        self.whereabouts: str | None = None
        """A message for the player, if it ended short and so left an earlier file in its place."""
        self._race, self._asked, self._file = race, path, ExitStack()
        self._is_pipe = is_stream(path)
        with writing(path):
            self._target = path if self._is_pipe else file_behind(path)
            self._path = clear_of(self._target)
        self._stream = self._file.enter_context(replacing(self._path))
        self._starts: list[tuple[int, int]] = []
        """Each moment's tick, and where its rows begin."""
        with self._guarded():
            self._stream.write(HEADER.encode())
        race.watchers.append(self._log)

    def follow(self, race: Race) -> None:
        """Go on with the race rewound. The rows of what was undone are dropped, if they can be."""
        self._stop()
        self._race = race
        if self.trouble:
            return
        with self._guarded():
            while self._starts and self._starts[-1][0] > race.state.tick:
                self._stream.seek(self._starts.pop()[1])
                self._stream.truncate()
        race.watchers.append(self._log)

    def close(self) -> None:
        """Unless the race is over, it replaces no file."""
        self._stop()
        with self._guarded():
            self._file.close()
            if self._path != self._target and not self.trouble:
                if self._race.over:
                    self._path = retrying(lambda: self._path.replace(self._target))
                else:
                    self.whereabouts = spared(self._asked, self._path)

    def withdraw(self) -> None:
        """End it with no file, to make way for another attempt."""
        self._stop()
        self._abandon(FileError(self._asked, "the race was begun again"))
        self._path = self._target

    def _stop(self) -> None:
        if self._log in self._race.watchers:
            self._race.watchers.remove(self._log)

    def _log(self, race: Race) -> None:
        state = race.state
        if state.tick >= 0 and state.tick % ROW_TICKS == 0 and not self.trouble:
            with self._guarded():
                if not self._is_pipe:
                    self._starts.append((state.tick, self._stream.tell()))
                self._stream.write(rows(race.frame(), race.setup, state.timing.done_s).encode())

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with writing(self._asked):
                yield
        except FileError as error:
            self.trouble = FileError(self._asked, error.cause)
            self._abandon(error)

    def _abandon(self, why: FileError) -> None:
        with suppress(FileError):
            self._file.__exit__(FileError, why, None)


@contextmanager
def recording(
    race: Race, path: Path | None, tell: Callable[[str], object] | None = None
) -> Iterator[TelemetryLogger | None]:
    """Log the race while the block runs, however it ends. With no path, nothing is logged.

    `tell` hears where the file is, if the race did not end and so it is not at `path`.
    """
    logger = None if path is None else TelemetryLogger(race, path)
    try:
        yield logger
    finally:
        if logger:
            logger.close()
            if tell and logger.whereabouts:
                tell(logger.whereabouts)
