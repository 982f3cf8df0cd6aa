"""The car's place and lap, and the running order."""

from typing import NamedTuple

import numpy as np

from race.frames.frame import Frame, PitPhase
from race.setup import Setup
from rules.arrays import Ints
from rules.cars.spec import Livery
from sprites import wording
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, MUTED, NIGHT, RED, SLATE, TEXT
from sprites.wording import short_name

WIDTH = 196
PLACE_SIZE = (WIDTH, 72)
FEWEST_ROWS, ROWS, MOST_ROWS = 3, 8, 12
LEADERS = 3
ROW_HEIGHT = 22
PADDING = 6


class _Row(NamedTuple):
    place: int
    driver: str
    livery: Livery
    own: bool
    out: bool
    gap: str


def draw_place(pen: Pen, frame: Frame, setup: Setup, car: int) -> None:
    laps = f"{frame.lap[car]}/{setup.laps}"
    pen.steady(_draw_place, int(frame.place[car]), len(setup.entrants), laps)


def _draw_place(pen: Pen, place: int, count: int, laps: str) -> None:
    pen.backing()
    end = pen.text(str(place), 13, 36, 50, ACCENT)
    pen.text(f"/{count}", end + 2, 47, 18, MUTED)
    pen.box(112, 14, (1, 44), SLATE, 0)
    pen.text("LAP", 154, 21, 12, MUTED, "center")
    pen.text(laps, 154, 46, 26, TEXT, "center", width=72)


def shown_places(count: int, own: int, rows: int = ROWS) -> list[int]:
    """All of them if they fit; otherwise the places around `own` and, with room, the leaders."""
    if count <= rows:
        return list(range(1, count + 1))
    leaders = LEADERS if rows >= ROWS else 0
    near = rows - leaders
    first = min(max(own - near // 2, leaders + 1), count - near + 1)
    return [*range(1, leaders + 1), *range(first, first + near)]


def order_size(setup: Setup, rows: int = ROWS) -> tuple[int, int]:
    return WIDTH, min(len(setup.entrants), rows) * ROW_HEIGHT + 2 * PADDING


def draw_order(pen: Pen, frame: Frame, setup: Setup, own: list[int], rows: int = ROWS) -> None:
    """The `own` cars are lit, and the best placed of them is always listed."""
    pen.backing()
    by_place = np.argsort(frame.place)
    order, gaps_s = by_place.tolist(), _ordered_gaps_s(frame, by_place)
    for line, place in enumerate(shown_places(len(order), min(frame.place[own].tolist()), rows)):
        car = order[place - 1]
        entrant, gap = setup.entrants[car], _gap(frame, car, gaps_s[place - 1])
        row = _Row(place, entrant.driver, entrant.livery, car in own, bool(frame.out[car]), gap)
        pen.steady(_draw_row, line, row)


def _draw_row(pen: Pen, line: int, row: _Row) -> None:
    top = PADDING + line * ROW_HEIGHT
    middle = top + ROW_HEIGHT / 2
    if line == LEADERS and row.place > LEADERS + 1:
        pen.box(10, top - 1, (WIDTH - 20, 1), (*MUTED, 110), 0)
    if row.own:
        pen.box(5, top, (WIDTH - 10, ROW_HEIGHT), ACCENT, 5)
    ink, faint = (NIGHT, NIGHT) if row.own else (MUTED, RED) if row.out else (TEXT, MUTED)
    pen.text(str(row.place), 29, middle, 14, faint, "midright")
    pen.box(36, top + 4, (6, 14), row.livery.body, 1)
    pen.box(42, top + 4, (3, 14), row.livery.trim, 0)
    pen.text(short_name(row.driver, 11), 52, middle, 14, ink, width=76)
    pen.text(row.gap, WIDTH - 12, middle, 13, faint, "midright", width=52)


def _ordered_gaps_s(frame: Frame, by_place: Ints) -> list[float]:
    """Gaps are timed at gates. A car passed since its last is no nearer than the one ahead."""
    gaps_s = frame.gap_s[by_place]
    gaps_s[0] = 0
    ordered: list[float] = (np.maximum.accumulate(gaps_s) * (gaps_s > 0)).tolist()
    return ordered


def _gap(frame: Frame, car: int, gap_s: float) -> str:
    if frame.time_s <= 0:
        return ""
    if frame.out[car]:
        return "OUT"
    if frame.pit.item(car) > PitPhase.CALLED:
        return "PIT"
    if frame.place[car] == 1:
        return "Winner" if frame.finished[car] else "Leader"
    return wording.gap(gap_s, int(frame.laps_down[car]))
