"""Telemetry as CSV: ten rows a second for each car."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from physics.controls import TICKS_PER_S
from race.frame import Frame
from race.race import Race
from race.setup import Setup
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from store.files import replacing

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


class Logger:
    def __init__(self, race: Race, stream: IO[bytes]) -> None:
        self._race, self._stream = race, stream
        self._starts: list[tuple[int, int]] = []
        """Each moment's tick, and where its rows begin."""
        stream.write(HEADER.encode())
        race.watchers.append(self._log)

    def follow(self, race: Race) -> None:
        """Go on with the race rewound. The rows of what was undone are dropped."""
        self.stop()
        while self._starts and self._starts[-1][0] > race.state.tick:
            self._stream.seek(self._starts.pop()[1])
        self._stream.truncate()
        self._race = race
        race.watchers.append(self._log)

    def stop(self) -> None:
        self._race.watchers.remove(self._log)

    def _log(self, race: Race) -> None:
        state = race.state
        if state.tick >= 0 and state.tick % ROW_TICKS == 0:
            self._starts.append((state.tick, self._stream.tell()))
            self._stream.write(rows(race.frame(), race.setup, state.timing.done_s).encode())


@contextmanager
def recording(race: Race, path: Path | None) -> Iterator[Logger | None]:
    """Record the race while the block runs. The file appears when it ends, however it ends."""
    if path is None:
        yield None
        return
    interruption: BaseException | None = None
    with replacing(path) as stream:
        logger = Logger(race, stream)
        try:
            yield logger
        except BaseException as error:
            interruption = error
        finally:
            logger.stop()
    if interruption:
        raise interruption
