"""What a broadcast puts in its tower: the lap, the order, and each car's gap to the one ahead."""

import numpy as np
import pygame

from maps.course import MAX_LAPS, Course
from race.frames.frame import Flag, Frame
from race.setup import Setup
from sprites import wording
from sprites.hud.pen import Pen
from sprites.hud.standings import car_row, status
from sprites.hud.tower import STRATEGY_WIDTH, Tower, shown_places
from sprites.palette import ACCENT, AMBER, MUTED, NIGHT, SLATE, TEXT, mix
from sprites.tyres import compound_of, has_strategy

TOWER = Tower(212, top=58, pitch=24)
ROWS, LEADERS = 20, 10
RIVAL = mix(SLATE, ACCENT, 0.18)
ROUNDING_M = 1.0
"""Cars that finish a lap apart may be stored as a little less than that."""


def tower_size(setup: Setup) -> tuple[int, int]:
    height = TOWER.top + min(len(setup.entrants), ROWS) * TOWER.pitch + 6
    return round(TOWER.width + STRATEGY_WIDTH * has_strategy(setup)), round(height)


def draw_tower(
    pen: Pen, frame: Frame, setup: Setup, course: Course, car: int, rival: int | None
) -> dict[int, pygame.Rect]:
    """Gives each car's row, in pixels."""
    pen.backing()
    _draw_head(pen, frame, setup, course.title)
    tower, strategy = TOWER._replace(width=tower_size(setup)[0]), has_strategy(setup)
    order, rows, areas = np.argsort(frame.place).tolist(), [], {}
    timed = np.nan_to_num(frame.best_lap_s, nan=np.inf)
    fastest = int(timed.argmin()) if np.isfinite(timed).any() else None
    for line, place in enumerate(shown_places(len(order), order.index(car) + 1, ROWS, LEADERS)):
        each, backing = order[place - 1], {rival: RIVAL, car: ACCENT}.get(order[place - 1])
        gap = status(frame, each) or (gap_words(frame, course, each, order[place - 2]), TEXT)
        row = car_row(frame, setup, each, *gap, backing)._replace(
            gained=0 if frame.out[each] else each + 1 - place,
            tyres=compound_of(frame, each) if strategy else None,
            stops=str(frame.pit_stops[each] or ""),
            fastest=each == fastest,
        )
        rows.append(row)
        y = pen.area.top + tower.area(line)[1] * pen.scale
        areas[each] = pygame.Rect(pen.area.left, y, pen.area.width, tower.pitch * pen.scale)
    tower.draw(pen, rows)
    return areas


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
    pen.box(10, TOWER.top - 5, (width - 20, 1), SLATE, 0)


def gap_words(frame: Frame, course: Course, car: int, ahead: int) -> str:
    """A car's gap to the one that is a place ahead."""
    behind_m = frame.distance_m[ahead] - frame.distance_m[car]
    laps = max(int((behind_m + ROUNDING_M) / course.road.length_m), 0)
    return wording.gap(max(frame.gap_s[car] - frame.gap_s[ahead], 0.01), laps)
