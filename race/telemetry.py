"""Telemetry as CSV: ten rows a second for each car."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from physics.controls import TICKS_PER_S
from race.race import Race
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from store.files import replacing

HEADER = "time_s,car,x_m,y_m,heading_deg,speed_mph,lap,surface\n"
ROW_TICKS = TICKS_PER_S // 10


def rows(race: Race) -> str:
    """One for each car that is still racing, or has only just finished."""
    frame = race.frame()
    racing = race.state.timing.done_s > frame.time_s - ROW_TICKS / TICKS_PER_S
    return "".join(
        f"{frame.time_s:.1f},{entrant.number},"
        f"{frame.position[car].real:.3f},{frame.position[car].imag:.3f},"
        f"{math.degrees(frame.heading[car]) % 360:.2f},"
        f"{abs(frame.velocity[car]) / MPS_PER_MPH:.3f},"
        f"{frame.lap[car]},{Surface(frame.surface[car]).label}\n"
        for car, entrant in enumerate(race.setup.entrants)
        if racing[car]
    )


@contextmanager
def recording(race: Race, path: Path | None) -> Iterator[None]:
    """Record the race while the block runs. The file appears when it ends, however it ends."""
    if path is None:
        yield
        return
    interruption: BaseException | None = None
    with replacing(path) as stream:

        def record(race: Race) -> None:
            if race.state.tick >= 0 and race.state.tick % ROW_TICKS == 0:
                stream.write(rows(race).encode())

        stream.write(HEADER.encode())
        race.watchers.append(record)
        try:
            yield
        except BaseException as error:
            interruption = error
        finally:
            race.watchers.remove(record)
    if interruption:
        raise interruption
