"""A sheet of drivers with a few columns of figures: a session's times, or the classification."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.results.old import CAR_X, DRIVER_X, PLACE_X, TABLE, draw_driver
from game.ui.cards import draw_tyre_badge
from game.ui.page import Page
from game.ui.prompts import Prompt
from race.setup import Entrant
from race.weekend.qualifying import ranking
from race.weekend.weekend import Stage, Weekend
from rules.terrain import Tyres
from sprites.palette import MUTED, Colour
from sprites.wording import lap_time

SHEET_HEIGHT = 490
WIDEST_PITCH = 40
PAGE_ROWS = 20
BADGE = 22
TYRES_X, TIME_X, GAP_X = 424, 544, 640


class SheetCell(NamedTuple):
    text: str
    strong: bool = False
    colour: Colour | None = None
    """On a rival's row."""


class SheetRow(NamedTuple):
    place: str
    entrant: Entrant
    cells: Sequence[SheetCell | Tyres]


class TimingSheet:
    def __init__(
        self, columns: dict[str, int], lines: Sequence[SheetRow], height: float = SHEET_HEIGHT
    ) -> None:
        """`columns` gives where each heading and its figures end. It opens at a person's page."""
        self._columns, self._lines, self._height = columns, lines, height
        self._pages = (len(lines) - 1) // PAGE_ROWS + 1
        own = (row for row, line in enumerate(lines) if line.entrant.level is None)
        self._page = next(own, 0) // PAGE_ROWS

    def press(self, press: Press) -> bool:
        if Action.AIM in press:
            self._turn()
        return Action.AIM in press

    def prompts(self) -> list[Prompt]:
        return [Prompt("Other cars", (Action.AIM,), self._turn)] if self._pages > 1 else []

    def draw(self, page: Page) -> None:
        y = TABLE.top - 14
        teams = all(line.entrant.team for line in self._lines)
        for title, x in (("DRIVER", DRIVER_X), ("TEAM" if teams else "CAR", CAR_X)):
            page.text(title, (TABLE.x + x, y), 13, MUTED, bold=True)
        for title, x in self._columns.items():
            page.text(title, (TABLE.x + x, y), 13, MUTED, anchor="midright", bold=True)
        pitch = min(self._height / min(len(self._lines), PAGE_ROWS), WIDEST_PITCH)
        for row, line in enumerate(self._lines[self._page * PAGE_ROWS :][:PAGE_ROWS]):
            area = FRect(TABLE.x, TABLE.y + row * pitch, TABLE.w, pitch * 0.91)
            self._draw_line(page, area, line, line.entrant.team if teams else None)

    def _turn(self) -> None:
        self._page = (self._page + 1) % self._pages

    def _draw_line(self, page: Page, area: FRect, line: SheetRow, team: str | None) -> None:
        ink, faint = draw_driver(page, area, line.entrant, team)
        cells = SheetCell(line.place, strong=True), *line.cells
        for cell, x in zip(cells, (PLACE_X, *self._columns.values()), strict=True):
            at = (area.x + x, area.centery)
            if isinstance(cell, Tyres):
                draw_tyre_badge(
                    page, FRect(0, 0, BADGE, BADGE).move_to(midright=at).move(-8, 0), cell
                )
                continue
            colour = (line.entrant.level and cell.colour) or (ink if cell.strong else faint)
            page.text(cell.text, at, 16, colour, anchor="midright", bold=cell.strong, width=108)


def timing_sheet(weekend: Weekend) -> TimingSheet:
    """Of the session in hand. Before the race it is the grid, with everyone's tyres."""
    times = weekend.times
    grid, best_s = weekend.stage >= Stage.RACE, min(filter(None, times), default=0.0)
    order = [*weekend.starters, *weekend.absent] if grid else ranking(times)
    lines = []
    for place, car in enumerate(order, 1):
        entrant, lap_s, absent = weekend.setup.entrants[car], times[car], car in weekend.absent
        behind = f"+{lap_s - best_s:.3f}" if lap_s and lap_s > best_s else ""
        note = "Cannot start" if absent else "Spare car" if car in weekend.in_spare else behind
        cells = (
            SheetCell(lap_time(lap_s) if lap_s else "No time", strong=bool(lap_s)),
            SheetCell(note),
        )
        placed = str(place) if (lap_s or grid) and not absent else ""
        lines.append(SheetRow(placed, entrant, (*[entrant.car.tyres] * grid, *cells)))
    return TimingSheet(
        ({"TYRES": TYRES_X} if grid else {}) | {"BEST LAP": TIME_X, "GAP": GAP_X}, lines
    )
