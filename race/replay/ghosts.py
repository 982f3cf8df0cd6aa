"""One lap of one car, to race against."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Struct

from physics.controls import TICK_S, TICKS_PER_S
from race.frames.frame import Frame
from race.race import Race
from race.replay.columns import Column, from_column, to_column
from race.replay.playback import Replay
from race.setup import Entrant
from rules.arrays import Floats
from rules.events import LONGEST_S, Lap
from store.blocks import BlockFile, Format, pack
from store.errors import DamagedFile, FileError
from store.files import is_missing, write_bytes
from store.folders import user_folder
from store.locks import locked
from store.names import plain
from store.vetting import LARGEST, blaming, require, vet

GHOST = Format("ghost", b"GHST", 1)
SAMPLE_TICKS = 3
LONGEST_LAP_S = 1800
PUT_BACK_M = 30.0
_TRACE = b"LINE"
_UNIT = 0.001


class GhostPose(NamedTuple):
    position: complex
    heading: float
    deck: int


@dataclass(frozen=True, eq=False)
class Ghost:
    entrant: Entrant
    seconds: float
    lap_m: float
    trace: Floats
    """Rows of lap time, distance into the lap, x, y, heading and deck."""

    def pose(self, lap_time_s: float) -> GhostPose:
        """After its lap it waits at the line."""
        times = self.trace[:, 0]
        lap_time_s = min(max(lap_time_s, times[0]), self.seconds, times[-1])
        at = min(int(np.searchsorted(times, lap_time_s, "right")), len(times) - 1)
        before, after = self.trace[at - 1], self.trace[at]
        put_back = np.hypot(*(after - before)[2:4]) > PUT_BACK_M
        share = 0 if put_back else (lap_time_s - before[0]) / (after[0] - before[0])
        _, _, x, y, heading, _ = (before + (after - before) * share).tolist()
        return GhostPose(complex(x, y), heading, round(before[5]))

    def taking(self, seconds: float) -> "Ghost":
        """The same line, driven evenly slower or quicker."""
        trace = self.trace * [seconds / self.seconds, 1, 1, 1, 1, 1]
        return Ghost(self.entrant, seconds, self.lap_m, trace)

    def gap_s(self, distance_m: float, lap_time_s: float) -> float:
        """How far behind the ghost a car is, so far into its lap. Ahead is negative."""
        return lap_time_s - float(np.interp(distance_m, *self._first_reached))

    def gap_of(self, frame: Frame, car: int) -> float:
        distance_m = frame.distance_m[car] - (frame.lap[car] - 1) * self.lap_m
        return self.gap_s(float(distance_m), float(frame.lap_time_s[car]))

    @cached_property
    def _first_reached(self) -> tuple[Floats, Floats]:
        distance_m, first = np.unique(np.maximum.accumulate(self.trace[:, 1]), return_index=True)
        return distance_m, self.trace[first, 0]


def _ghost(entrant: Entrant, lap: Lap, lap_m: float, rows: Floats) -> Ghost:
    """Make a ghost from rows in race time and race distance."""
    trace = rows - [lap.time_s - lap.seconds, (lap.lap - 1) * lap_m, 0, 0, 0, 0]
    near = (trace[:, 0] > -SAMPLE_TICKS * TICK_S) & (trace[:, 0] < lap.seconds + 0.1)
    return Ghost(entrant, lap.seconds, lap_m, trace[near])


def ghost_of(replay: Replay, car: int, lap: int | None = None) -> Ghost | None:
    """A lap of a car, from 1, or else its best. None if the replay has no such lap."""
    laps = [each for each in replay.whole_laps(car) if lap in (None, each.lap)]
    laps = [e for e in laps if 1 <= e.seconds <= LONGEST_LAP_S and e.time_s <= replay.end_s]
    if not laps:
        return None
    chosen = min(laps, key=lambda each: each.seconds)
    first = int((chosen.time_s - chosen.seconds) / TICK_S) // SAMPLE_TICKS * SAMPLE_TICKS
    last = int(chosen.time_s / TICK_S) + SAMPLE_TICKS
    rows = []
    for tick in range(first, last + 1, SAMPLE_TICKS):
        frame = replay.frame(tick)
        point, run_m = frame.position[car], frame.distance_m[car]
        rows.append(
            (tick * TICK_S, run_m, point.real, point.imag, frame.heading[car], frame.deck[car])
        )
    return _ghost(replay.setup.entrants[car], chosen, replay.course.road.length_m, np.array(rows))


class LapTracer:
    """Watches one car of a live race. `last` is the lap that it finished last, if it saw it all."""

    def __init__(self, race: Race, car: int) -> None:
        self.last: Ghost | None = None
        self._car = car
        self._rows: deque[tuple[float, ...]] = deque(
            maxlen=LONGEST_LAP_S * TICKS_PER_S // SAMPLE_TICKS
        )
        race.watchers.append(self._trace)

    def _trace(self, race: Race) -> None:
        state, car = race.state, self._car
        if state.tick % SAMPLE_TICKS == 0:
            point, heading = state.fleet.bodies.position[car], state.fleet.bodies.heading[car]
            run_m, deck = state.timing.station_m[car], state.fleet.deck[car]
            self._rows.append((race.time_s, run_m, point.real, point.imag, heading, deck))
        for lap in race.events:
            if isinstance(lap, Lap) and lap.car == car:
                entrant, lap_m = race.setup.entrants[car], race.course.road.length_m
                whole = self._rows[0][0] <= lap.time_s - lap.seconds + TICK_S
                self.last = _ghost(entrant, lap, lap_m, np.array(self._rows)) if whole else None
                while len(self._rows) > TICKS_PER_S // SAMPLE_TICKS:
                    self._rows.popleft()


class _Stored(Struct):
    entrant: Entrant
    seconds: Annotated[float, Meta(gt=0, le=LONGEST_S)]
    lap_m: Annotated[float, Meta(gt=0)]
    trace: Column


def write_ghost(path: Path, ghost: Ghost) -> None:
    stored = _Stored(ghost.entrant, ghost.seconds, ghost.lap_m, to_column(ghost.trace, _UNIT, 2))
    write_bytes(path, GHOST.opening + pack(_TRACE, msgspec.msgpack.encode(stored)))


def read_ghost(path: Path) -> Ghost:
    with blaming(path, "the lap"):
        stored = msgspec.msgpack.decode(BlockFile(path, GHOST).needed(_TRACE), type=_Stored)
        vet(stored)
        trace = from_column(stored.trace)
        require(trace.shape[1:] == (6,) and len(trace) > 1, "its trace has the wrong size")
        sound = (np.abs(trace) < LARGEST).all() and (np.diff(trace[:, 0]) > 0).all()
        require(sound, "its trace is absurd")
    return Ghost(stored.entrant, stored.seconds, stored.lap_m, trace)


def best_ghost(key: str) -> Ghost | None:
    """The best lap under a lap record's key, which stands for a map and a car."""
    with suppress(FileError):
        return read_ghost(_path_of(key))
    return None


def keep_if_best(key: str, ghost: Ghost) -> bool:
    """Whether it is the new best. Failing to write it is a `FileError`, and leaves the old."""
    path = _path_of(key)
    with locked(path):
        with suppress(DamagedFile):
            if not is_missing(path) and read_ghost(path).seconds <= ghost.seconds:
                return False
        write_ghost(path, ghost)
    return True


def _path_of(key: str) -> Path:
    return user_folder() / "ghosts" / f"{plain(key)}.ghost"
