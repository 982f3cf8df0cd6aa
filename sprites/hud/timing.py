"""Lap and sector times."""

import math
from collections.abc import Sequence

from race.frames.frame import Frame
from rules.events import Sector
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, NIGHT, PURPLE, SLATE, TEXT, Colour
from sprites.wording import lap_time

WIDTH = 196
SECTORS = 3
FLASH_S = 2.5
ROW_HEIGHT = 21
LAP_ROWS = (("LAST", TEXT), ("BEST", TEXT), ("TO BEAT", ACCENT))
RECORD_COLOURS = {"race": PURPLE, "own": GREEN, None: AMBER}
RECORD_HEIGHTS = {"race": 12, "own": 7, None: 2}
"""The better the sector, the thicker its bar."""

Rows = tuple[tuple[str, Colour, str], ...]
"""A label, a colour and a time for each."""


def lap_rows(frame: Frame, car: int, to_beat_s: float | None) -> Rows:
    """A row for each time that has been set."""
    times_s = (frame.last_lap_s.item(car), frame.best_lap_s.item(car), to_beat_s or math.nan)
    named = zip(LAP_ROWS, times_s, strict=True)
    return tuple((*row, lap_time(time_s)) for row, time_s in named if not math.isnan(time_s))


def timing_size(rows: Rows) -> tuple[int, int]:
    return WIDTH, (84 + ROW_HEIGHT * len(rows) if rows else 78)


def draw_timing(pen: Pen, frame: Frame, car: int, sectors: Sequence[Sector], rows: Rows) -> None:
    """`sectors` are those of the car's latest lap."""
    pen.backing()
    clock = frame.last_lap_s if frame.finished[car] else frame.lap_time_s
    time = lap_time(float(clock[car]) if frame.time_s > 0 else 0)
    pen.text(time, WIDTH / 2, 28, 32, TEXT, "center", WIDTH - 20)
    _draw_sectors(pen, frame.time_s, sectors)
    pen.steady(_draw_laps, rows)


def _draw_laps(pen: Pen, rows: Rows) -> None:
    for row, (label, colour, time) in enumerate(rows):
        middle = 88 + row * ROW_HEIGHT
        pen.text(label, 14, middle, 12, MUTED)
        pen.text(time, WIDTH - 14, middle, 16, colour, "midright", 100)


def _draw_sectors(pen: Pen, time_s: float, sectors: Sequence[Sector]) -> None:
    """A sector's time flashes up as it ends, and its colour stays for the lap."""
    lap_over = sectors and sectors[-1].sector == SECTORS - 1
    stale = lap_over and time_s - sectors[-1].time_s > FLASH_S
    done = {} if stale else {sector.sector: sector for sector in sectors}
    fresh = frozenset(index for index in done if time_s - done[index].time_s <= FLASH_S)
    pen.steady(_draw_bars, tuple(map(done.get, range(SECTORS))), fresh)


def _draw_bars(pen: Pen, sectors: tuple[Sector | None, ...], fresh: frozenset[int]) -> None:
    for index, sector in enumerate(sectors):
        left = 14 + index * 57
        if sector is None:
            pen.box(left, 59, (54, 6), SLATE, 3)
        elif index not in fresh:
            height = RECORD_HEIGHTS[sector.best]
            pen.box(left, 62 - height / 2, (54, height), RECORD_COLOURS[sector.best], 3)
        else:
            pen.box(left, 52, (54, 20), RECORD_COLOURS[sector.best], 5)
            pen.text(f"{sector.seconds:.2f}", left + 27, 62, 14, NIGHT, "center", 50)
