"""The car's place and lap, and the running order."""

import numpy as np

from race.frame import Frame
from race.setup import Setup
from sprites import wording
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, MUTED, NIGHT, RED, SLATE, TEXT

WIDTH = 196
PLACE_SIZE = (WIDTH, 72)
ROWS = 8
LEADERS = 3
ROW_HEIGHT = 22
PADDING = 6


def draw_place(pen: Pen, frame: Frame, setup: Setup, car: int) -> None:
    pen.backing()
    end = pen.text(str(frame.place[car]), 13, 36, 50, ACCENT)
    pen.text(f"/{len(setup.entrants)}", end + 2, 47, 18, MUTED)
    pen.box(112, 14, (1, 44), SLATE, 0)
    pen.text("LAP", 154, 21, 12, MUTED, "center")
    pen.text(f"{frame.lap[car]}/{setup.laps}", 154, 46, 26, TEXT, "center", width=72)


def shown_places(count: int, own: int) -> list[int]:
    """All of them if they fit; otherwise the leaders, and the places around `own`."""
    if count <= ROWS:
        return list(range(1, count + 1))
    near = ROWS - LEADERS
    first = min(max(own - near // 2, LEADERS + 1), count - near + 1)
    return [*range(1, LEADERS + 1), *range(first, first + near)]


def order_size(setup: Setup) -> tuple[int, int]:
    return WIDTH, min(len(setup.entrants), ROWS) * ROW_HEIGHT + 2 * PADDING


def draw_order(pen: Pen, frame: Frame, setup: Setup, own: int) -> None:
    pen.backing()
    order = np.argsort(frame.place).tolist()
    for row, place in enumerate(shown_places(len(order), int(frame.place[own]))):
        car, top = order[place - 1], PADDING + row * ROW_HEIGHT
        entrant, middle = setup.entrants[car], top + ROW_HEIGHT / 2
        if row == LEADERS and place > LEADERS + 1:
            pen.box(10, top - 1, (WIDTH - 20, 1), (*MUTED, 110), 0)
        if car == own:
            pen.box(5, top, (WIDTH - 10, ROW_HEIGHT), ACCENT, 5)
        ink, faint = (NIGHT, NIGHT) if car == own else (TEXT, MUTED)
        if frame.out[car] and car != own:
            ink, faint = MUTED, RED
        pen.text(str(place), 29, middle, 14, faint, "midright")
        pen.box(36, top + 4, (6, 14), entrant.livery.body, 1)
        pen.box(42, top + 4, (3, 14), entrant.livery.trim, 0)
        pen.text(entrant.driver, 52, middle, 14, ink, width=76)
        pen.text(_gap(frame, car), WIDTH - 12, middle, 13, faint, "midright", width=52)


def _gap(frame: Frame, car: int) -> str:
    if frame.time_s <= 0:
        return ""
    if frame.out[car]:
        return "OUT"
    if frame.place[car] == 1:
        return "Winner" if frame.finished[car] else "Leader"
    return wording.gap(frame.gap_s[car], int(frame.laps_down[car]))
