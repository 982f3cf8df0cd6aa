"""The end of a Grand Prix: the podium, and the classification with its points."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.input.actions import Action, Press
from game.screens.results.old import (
    BUTTON_GAP,
    FIRST_BUTTON,
    SUMMARY,
    TABLE,
    draw_summary,
    fastest_lap,
    gap,
    verdict,
    who_won,
)
from game.screens.results.podium import Podium
from game.screens.screen import MenuScreen
from game.screens.weekend.panels import draw_heading
from game.screens.weekend.timing_sheet import SheetCell, SheetRow, TimingSheet
from game.ui.menu import Menu
from game.ui.page import Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button
from race.timing.outcome import Outcome
from race.timing.results import Result
from rules.points import points_for
from sprites.palette import ACCENT, NIGHT, RED
from sprites.wording import counted

if TYPE_CHECKING:
    from game.screens.weekend.paddock import PaddockScreen

COLUMNS = {"GRID": 388, "STOPS": 442, "TIME": 548, "PEN": 598, "PTS": 646}
BUTTONS = FIRST_BUTTON.move_to(top=602, height=38)


class Ceremony(MenuScreen):
    def __init__(
        self, paddock: "PaddockScreen", outcome: Outcome, replay: Path | None = None
    ) -> None:
        super().__init__(paddock.shell)
        self._paddock, self._replay, self._results = paddock, replay, outcome.results
        self._grid = grid = paddock.weekend.grid
        finishers = [grid.entrants[each.index] for each in self._results if each.time is not None]
        self._podium = Podium.of_drivers(finishers, grid.seed)
        lines = [self._line(result) for result in self._results]
        self._sheet = TimingSheet(COLUMNS, lines, BUTTONS.top - TABLE.top - 8)
        rows = [Button("Continue", self.back), *[Button("Replay", self._play)] * bool(replay)]
        self.menu = Menu.across(rows, self.shell.sound.menu)

    def back(self) -> None:
        self._paddock.go_home()

    def press(self, press: Press) -> None:
        if Action.SAVE in press:
            self._paddock.save()
        elif not self._sheet.press(press):
            super().press(press)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._podium.update(dt_s)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, NIGHT)
        draw_heading(page, self._paddock.course, self._paddock.weekend)
        self._podium.draw(page, SUMMARY.centerx, SUMMARY.top - 12)
        draw_summary(page, *self._summary())
        self.menu.draw(page, BUTTONS, BUTTONS.w + BUTTON_GAP)
        self._sheet.draw(page)
        draw_prompts(page, [*self.prompts(back="Continue"), *self._sheet.prompts()])

    def _line(self, result: Result) -> SheetRow:
        points = _points(result)
        cells = (
            SheetCell(str(result.grid)),
            SheetCell(str(result.pit_stops)),
            SheetCell(gap(result, self._results[0]), True, RED if result.time is None else None),
            SheetCell(f"{result.penalty:g} s" if result.penalty else "", colour=RED),
            SheetCell(str(points or ""), True, ACCENT),
        )
        return SheetRow(str(result.position), self._grid.entrants[result.index], cells)

    def _summary(self) -> tuple[str, str]:
        fastest = fastest_lap(self._results)
        people = [result for result in self._results if result.index in self._grid.seats]
        if len(people) != 1:
            return who_won(self._results), fastest
        own = people[0]
        scored = f"{counted(_points(own), 'point')}. " if _points(own) else ""
        return verdict(own), own.reason.capitalised if own.reason else scored + fastest

    def _play(self) -> None:
        assert self._replay
        self.shell.go.replay(self._replay)


def _points(result: Result) -> int:
    return points_for(result.position if result.status == "finished" else None)
