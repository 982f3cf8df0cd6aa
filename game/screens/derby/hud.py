"""The panels round the track: the order, whose turn it is, and the lap."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from pygame import FRect

from game.screens.derby.cards import draw_face, ink_on
from game.screens.derby.game import played_by
from game.screens.tabletop.layout import above_commands, draw_card
from game.ui.page import WIDTH, Hotspot, Page
from maps.course import Course
from rules.derby.state import State
from sprites.cache import Cache
from sprites.palette import ACCENT, AMBER, CYAN, MUTED, SLATE, TEXT, WHITE
from sprites.track.outline import Outline, outline

if TYPE_CHECKING:
    from game.screens.derby.board import DerbyBoard

SIDE_WIDTH = 256
ROW_PITCH = 44
MINIMAP_HEIGHT = 140
BANNER = FRect(0, 0, 420, 40)
MOST_PIPS = 6


def lap_of(board: "DerbyBoard", car: int) -> int:
    laps_run = int(board.state.racers[car].spot.station_m // board.track.lap_m)
    return min(max(laps_run + 1, 1), board.race.setup.laps)


def trouble(state: State, car: int) -> str:
    racer = state.racers[car]
    troubles = {
        "Finished": racer.status == "finished",
        "Out": racer.status != "running",
        "Stunned": state.stunned(car),
        "Hurt": racer.damaged,
        "Gassed": racer.gassed,
        "Half speed": racer.halved_turns > 0,
        "Biting": racer.biting,
        "Off track": racer.spot.zone == "off",
        "In the pits": racer.spot.zone == "pit",
    }
    return next((word for word, applies in troubles.items() if applies), "")


def draw_points(page: Page, right: float, y: float, points: int, usual: int) -> None:
    if max(points, usual) > MOST_PIPS:
        page.text(f"{points} AP", (right, y), 12, CYAN, anchor="midright", bold=True)
        return
    for pip in range(max(points, usual)):
        page.panel((right - 8 - 10 * pip, y - 4, 8, 8), CYAN if pip < points else SLATE)


def draw_order(page: Page, board: "DerbyBoard") -> None:
    state, order = board.state, board.state.standings()
    box = FRect(above_commands(page).topleft, (SIDE_WIDTH, 38 + ROW_PITCH * len(order)))
    draw_card(page, box)
    lap = f"LAP {lap_of(board, order[0])} OF {board.race.setup.laps}"
    page.text(lap, (box.x + 12, box.y + 18), 16, ACCENT, bold=True, width=120)
    page.text("SPEED", (box.right - 12, box.y + 19), 11, MUTED, anchor="midright", bold=True)
    for place, car in enumerate(order):
        row = FRect(box.x + 5, box.y + 33 + place * ROW_PITCH, box.w - 10, ROW_PITCH - 2)
        if car in (board.focus, board.pointed):
            page.panel(row, (*board.runners[car].colour, 90), 8)
        page.spot(row, Hotspot(click=partial(board.camera.look_at, board.place(car))))
        page.text(str(place + 1), (row.x + 12, row.centery), 17, anchor="center", bold=True)
        _draw_racer(page, board, car, row, trouble(state, car))


def _draw_racer(page: Page, board: "DerbyBoard", car: int, row: FRect, woe: str) -> None:
    race, racer, animal = board.race, board.state.racers[car], board.race.play.animal(car)
    draw_face(page, race, car, FRect(row.x + 23, row.y + 1, 40, 40), 0.4 if woe == "Out" else 1)
    ink, left = TEXT if race.setup.seats[car].level else ACCENT, row.x + 68
    page.text(animal.name, (left, row.y + 13), 15, ink, bold=True, width=134)
    note = woe or played_by(race, car)
    page.text(note, (left, row.y + 30), 12, AMBER if woe else MUTED, bold=bool(woe), width=72)
    draw_points(page, row.right - 42, row.y + 31, racer.points, animal.action_points)
    at = (row.right - 7, row.centery)
    page.text(str(racer.speed), at, 22, anchor="midright", bold=True, width=32)


def draw_banner(page: Page, board: "DerbyBoard") -> None:
    box, car = BANNER.move_to(midtop=(WIDTH / 2, above_commands(page).top)), board.focus
    colour, race = board.runners[car].colour, board.race
    page.panel(box.inflate(4, 4), WHITE, 22)
    page.panel(box, colour, 20)
    ink, who = ink_on(colour), f"{played_by(race, car)}  ·  {race.play.animal(car).name}"
    draw_face(page, race, car, FRect(box.x - 8, box.y - 6, 52, 52))
    page.text(who, (box.x + 54, box.centery), 19, ink, bold=True, width=box.w - 160)
    turn = f"TURN {board.state.turn}"
    page.text(turn, (box.right - 18, box.centery), 16, ink, anchor="midright", bold=True, width=80)


class Minimap:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._laps: Cache[tuple[int, int], Outline] = Cache(2)

    def draw(self, page: Page, board: "DerbyBoard") -> None:
        box = FRect(0, 0, SIDE_WIDTH, MINIMAP_HEIGHT).move_to(
            topright=above_commands(page).topright
        )
        draw_card(page, box)
        inner = box.inflate(-20, -20)
        size = page.pixels(inner).size
        lap = self._laps.get(size, lambda: outline(self._course, size))
        page.picture(lap, lambda _: lap.surface, inner)
        for car in sorted(board.runners, key=lambda each: each == board.focus):
            runner = board.runners[car]
            at = complex(*inner.topleft) + lap.place(np.array([runner.at]))[0] / page.scale
            side = 14 if car == board.focus else 10
            dot = FRect(0, 0, side, side).move_to(center=(at.real, at.imag)).clamp(box)
            page.panel(dot, WHITE)
            page.panel(dot.inflate(-3, -3), SLATE if runner.out else runner.colour)
