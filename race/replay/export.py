"""A replay's telemetry: the rows that the live race would have written."""

from pathlib import Path

from race.replay.playback import Replay
from race.timing.telemetry import HEADER, ROW_TICKS, rows
from store.files import replacing
from store.vetting import blaming, require


def write_telemetry(replay: Replay, path: Path) -> None:
    done_s = replay.last_note.done_s
    with blaming(replay.path, "the results"):
        require(len(done_s) == len(replay.setup.entrants), "a car is missing")
    with replacing(path) as stream:
        stream.write(HEADER.encode())
        for span in replay.spans:
            first = max((span.first // ROW_TICKS + 1) * ROW_TICKS, 0)
            for tick in range(first, span.last + 1, ROW_TICKS):
                stream.write(rows(replay.frame(tick), replay.setup, done_s).encode())
