"""The car's place and lap, and the running order."""

import numpy as np

from race.frames.frame import Frame, PitPhase
from race.setup import Setup
from rules.arrays import Ints
from sprites import wording
from sprites.hud.pen import Pen
from sprites.hud.tower import Tower, TowerRow, shown_places
from sprites.palette import ACCENT, AMBER, CYAN, MUTED, RED, SLATE, TEXT, Colour
from sprites.wording import short_name

WIDTH = 196
PLACE_SIZE = (WIDTH, 72)
FEWEST_ROWS, ROWS, MOST_ROWS = 3, 8, 12
LEADERS = 3
TOWER = Tower(WIDTH, top=6, pitch=22, spacing=0)


def draw_place(pen: Pen, place: int, count: int, laps: str) -> None:
    pen.backing()
    end = pen.text(str(place), 13, 36, 50, ACCENT)
    pen.text(f"/{count}", end + 2, 47, 18, MUTED)
    pen.box(112, 14, (1, 44), SLATE, 0)
    pen.text("LAP", 154, 21, 12, MUTED, "center")
    pen.text(laps, 154, 46, 26, TEXT, "center", width=72)


def order_size(setup: Setup, rows: int = ROWS) -> tuple[int, int]:
    return WIDTH, round(min(len(setup.entrants), rows) * TOWER.pitch + 2 * TOWER.top)


def draw_order(pen: Pen, frame: Frame, setup: Setup, own: list[int], rows: int = ROWS) -> None:
    """The `own` cars are lit, and the best placed of them is always listed."""
    pen.backing()
    by_place = frame.place.argsort()
    order, gaps_s = by_place.tolist(), _ordered_gaps_s(frame, by_place)
    listed, best = [], min(map(frame.place.item, own))
    for place in shown_places(len(order), best, rows, LEADERS if rows >= ROWS else 0):
        car = order[place - 1]
        behind = wording.gap(gaps_s[place - 1], frame.laps_down.item(car))
        gap = status(frame, car) or (behind, MUTED)
        listed.append(car_row(frame, setup, car, *gap, ACCENT if car in own else None))
    TOWER.draw(pen, listed)


def car_row(
    frame: Frame, setup: Setup, car: int, gap: str, gap_ink: Colour, backing: Colour | None
) -> TowerRow:
    entrant, ink = setup.entrants[car], MUTED if frame.out.item(car) else TEXT
    name = short_name(entrant.driver, 11)
    return TowerRow(frame.place.item(car), name, gap, entrant.livery, backing, ink, gap_ink)


def status(frame: Frame, car: int) -> tuple[str, Colour] | None:
    """The word that a tower shows in place of a car's gap, if any, and its colour."""
    if frame.out.item(car):
        return ("SPARE", AMBER) if frame.awaits_spare(car) else ("OUT", RED)
    if frame.time_s <= 0:
        return "", TEXT
    if frame.pit.item(car) > PitPhase.CALLED:
        return "PIT", CYAN
    if frame.place.item(car) == 1:
        return "Winner" if frame.finished[car] else "Leader", TEXT
    return None


def _ordered_gaps_s(frame: Frame, by_place: Ints) -> list[float]:
    """Gaps are timed at gates. A car passed since its last is no nearer than the one ahead."""
    gaps_s = frame.gap_s[by_place]
    gaps_s[0] = 0
    ordered: list[float] = (np.maximum.accumulate(gaps_s) * (gaps_s > 0)).tolist()
    return ordered
