"""The timing tower: the order, and each car's gap to the one ahead."""

import numpy as np
import pygame

from maps.course import MAX_LAPS, Course
from race.frames.frame import Flag, Frame, PitPhase
from race.setup import Setup
from sprites import vector, wording
from sprites.hud.compound import draw_compound
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, AMBER, CYAN, GREEN, MUTED, NIGHT, PURPLE, RED, SLATE, TEXT, mix
from sprites.tyres import compound_of, has_strategy
from sprites.wording import short_name

WIDTH = 212
STRATEGY_WIDTH = 36
"""More, for each car's tyres and stops."""
HEAD = 58
ROW_HEIGHT = 24
ROWS = 20
LEADERS = 10
PADDING = 6
ROUNDING_M = 1.0
"""Cars that finish a lap apart may be stored as a little less than that."""


def tower_size(setup: Setup) -> tuple[int, int]:
    return WIDTH + STRATEGY_WIDTH * has_strategy(setup), HEAD + min(
        len(setup.entrants), ROWS
    ) * ROW_HEIGHT + PADDING


def draw_tower(
    pen: Pen, frame: Frame, setup: Setup, course: Course, car: int, rival: int | None
) -> dict[int, pygame.Rect]:
    """Gives each car's row, in pixels."""
    pen.backing()
    _draw_head(pen, frame, setup, course.title)
    width = tower_size(setup)[0]
    order, rows = np.argsort(frame.place).tolist(), {}
    timed = np.nan_to_num(frame.best_lap_s, nan=np.inf)
    fastest = int(timed.argmin()) if np.isfinite(timed).any() else None
    for row, index in enumerate(_listed(len(order), order.index(car))):
        each, top = order[index], HEAD + row * ROW_HEIGHT
        if each in (car, rival):
            lit = ACCENT if each == car else mix(SLATE, ACCENT, 0.18)
            pen.box(5, top, (width - 10, ROW_HEIGHT - 1), lit, 5)
        _draw_row(pen, top, frame, setup, each, lit=each == car)
        gap = gap_words(frame, course, each, order[index - 1] if index else None)
        ink = NIGHT if each == car else {"OUT": RED, "PIT": CYAN}.get(gap, TEXT)
        pen.text(gap, WIDTH - 12, top + ROW_HEIGHT / 2, 13, ink, "midright", 50)
        if width > WIDTH:
            _draw_strategy(pen, top, frame, each, lit=each == car)
        if each == fastest:
            pen.box(width - 3, top + 3, (3, ROW_HEIGHT - 7), PURPLE, 1)
        y, height = pen.area.top + top * pen.scale, ROW_HEIGHT * pen.scale
        rows[each] = pygame.Rect(pen.area.left, y, pen.area.width, height)
    return rows


def _listed(count: int, own: int) -> list[int]:
    """The leaders, and those round the followed car."""
    near = ROWS - LEADERS
    first = min(max(own - near // 2, LEADERS), count - near)
    return list(range(count)) if count <= ROWS else [*range(LEADERS), *range(first, first + near)]


def _draw_head(pen: Pen, frame: Frame, setup: Setup, title: str) -> None:
    leader, width = frame.place.argmin(), tower_size(setup)[0]
    if (frame.flag == Flag.SAFETY_CAR).any():
        pen.box(6, 6, (width - 12, 18), AMBER, 5)
        pen.text("SAFETY CAR", width / 2, 15, 13, NIGHT, "center")
    else:
        pen.text(title.upper(), 12, 16, 12, MUTED, width=width - 24)
    of_laps = f"/{setup.laps}" * (setup.laps < MAX_LAPS)
    lap = "FINISH" if frame.finished[leader] else f"LAP {frame.lap[leader]}{of_laps}"
    pen.text(lap, 12, 37, 22, width=128)
    pen.text(wording.lap_time(frame.time_s)[:-4], width - 12, 39, 15, MUTED, "midright", 56)
    pen.box(10, HEAD - 5, (width - 20, 1), SLATE, 0)


def _draw_row(pen: Pen, top: float, frame: Frame, setup: Setup, car: int, *, lit: bool) -> None:
    entrant, middle, place = setup.entrants[car], top + ROW_HEIGHT / 2, int(frame.place[car])
    pen.text(str(place), 28, middle, 14, NIGHT if lit else MUTED, "midright")
    pen.box(34, top + 5, (6, 14), entrant.livery.body, 1)
    pen.box(40, top + 5, (3, 14), entrant.livery.trim, 0)
    ink = NIGHT if lit else MUTED if frame.out[car] else TEXT
    pen.text(short_name(entrant.driver, 11), 50, middle, 14, ink, width=76)
    if (gained := car + 1 - place) and not frame.out[car]:
        colour = NIGHT if lit else GREEN if gained > 0 else RED
        way = "-3.5 2.5L0 -3L3.5 2.5" if gained > 0 else "-3.5 -2.5L0 3L3.5 -2.5"
        pen.art((way, colour), lambda: vector.path(f"M{way}Z", colour), 133, middle, (8, 8))
        pen.text(str(abs(gained)), 138, middle, 10, colour)


def _draw_strategy(pen: Pen, top: float, frame: Frame, car: int, *, lit: bool) -> None:
    middle = top + ROW_HEIGHT / 2 - 0.5
    draw_compound(pen, compound_of(frame, car), WIDTH + 3, middle, 9.5)
    if stops := int(frame.pit_stops[car]):
        pen.text(str(stops), WIDTH + 22, middle, 12, NIGHT if lit else MUTED, "center", 16)


def gap_words(frame: Frame, course: Course, car: int, ahead: int | None) -> str:
    """What the tower shows beside a car, given the one that is a place ahead."""
    if frame.out[car]:
        return "OUT"
    if frame.time_s <= 0:
        return ""
    if frame.pit[car] > PitPhase.CALLED:
        return "PIT"
    if ahead is None:
        return "Winner" if frame.finished[car] else "Leader"
    behind_m = frame.distance_m[ahead] - frame.distance_m[car]
    laps = max(int((behind_m + ROUNDING_M) / course.road.length_m), 0)
    return wording.gap(max(frame.gap_s[car] - frame.gap_s[ahead], 0.01), laps)
