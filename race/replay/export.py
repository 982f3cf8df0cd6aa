"""A replay's telemetry: the rows that the live race would have written."""

import math
from collections.abc import Iterator
from pathlib import Path

from physics.controls import TICKS_PER_S
from race.replay.playback import Replay
from race.telemetry import HEADER, ROW_TICKS
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from store.files import replacing
from store.vetting import blaming, require


def write_telemetry(replay: Replay, path: Path) -> None:
    with blaming(replay.path, "the results"):
        require(len(replay.last_note.done_s) == len(replay.setup.entrants), "a car is missing")
    with replacing(path) as stream:
        stream.write(HEADER.encode())
        for span in replay.spans:
            first = max((span.first // ROW_TICKS + 1) * ROW_TICKS, 0)
            for tick in range(first, span.last + 1, ROW_TICKS):
                stream.write("".join(_rows(replay, tick)).encode())


def _rows(replay: Replay, tick: int) -> Iterator[str]:
    frame = replay.frame(tick)
    for car, done_s in enumerate(replay.last_note.done_s):
        if done_s > frame.time_s - ROW_TICKS / TICKS_PER_S:
            point, surface = complex(frame.position[car]), Surface(frame.surface[car])
            heading, mph = math.degrees(frame.heading[car]), abs(frame.velocity[car]) / MPS_PER_MPH
            yield (
                f"{frame.time_s:.1f},{replay.setup.entrants[car].number},"
                f"{point.real:.3f},{point.imag:.3f},{heading % 360:.2f},{mph:.3f},"
                f"{frame.lap[car]},{surface.label}\n"
            )
