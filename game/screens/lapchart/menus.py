"""The menu over the pit wall, and the list of a race's driven stretches."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.destinations import Place
from game.screens.dialogs.question import QuestionDialog
from game.screens.lapchart.sheet import export
from game.screens.lapchart.tips import LESSONS
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.lists import ListRow, ScrollingMenu
from game.ui.menu import Menu
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Choice, Row
from sprites.palette import CYAN, MUTED, NIGHT, TEXT

if TYPE_CHECKING:
    from game.screens.lapchart.pit_wall import PitWallScreen

FIRST_ROW = FRect(MARGIN, 128, 420, 38)
ROW_PITCH = 43
RULES = FRect(540, 128, WIDTH - MARGIN - 540, 468)
LIST = FRect(MARGIN, 140, 560, 480)


class PitWallMenu(MenuScreen):
    is_pause_menu = True

    def __init__(self, wall: "PitWallScreen") -> None:
        super().__init__(wall.shell)
        self._wall = wall
        self.menu = Menu(self._rows(), self.shell.sound.menu)

    def draw(self, page: Page) -> None:
        page.heading("Paused")
        self.menu.draw(page, FIRST_ROW, ROW_PITCH * 1j)
        page.text(self.menu.row.hint, (MARGIN + 12, 630), 17, MUTED, width=WIDTH - 2 * MARGIN)
        page.panel(RULES, CARD)
        for row, lesson in enumerate(LESSONS):
            x, y = RULES.x + 28, RULES.y + 34 + row * 150
            page.text(lesson.title.upper(), (x, y), 18, CYAN, bold=True)
            page.paragraph(lesson.text, (x, y + 18, RULES.w - 56, 112), 17, TEXT)
        draw_prompts(page, self.prompts(back="Resume"))

    def _rows(self) -> list[Row]:
        shell, wall, chart = self.shell, self._wall, self._wall.chart
        kept = "" if wall.host.keeps else "An unfinished race is saved."
        driven = Button("What was driven", self._open_stretches, "Replays of laps and fights.")
        return [
            Button("Resume", lambda: shell.uncover(wall)),
            *[Button("Restart", wall.ask_to_restart)] * (not wall.host.strict),
            *[Button("Save race", wall.save, "Carry on another day.")] * (not chart.over),
            Button("Export the sheet", lambda: export(shell, chart), "As CSV, for a spreadsheet."),
            *[driven] * bool(wall.stretches),
            *self._driver_rows(),
            wall.habits.speed_row(),
            Button("Settings", lambda: shell.go.to(Place.SETTINGS)),
            Button("Leave race", self._ask_to_leave),
            Button("Quit game", shell.quit, kept),
        ]

    def _driver_rows(self) -> list[Row]:
        """For one person, between laps."""
        chart, own = self._wall.chart, self._wall.chart.setup.seats
        if len(own) != 1 or chart.over or chart.fight or chart.state.runners[own[0]].out:
            return []
        choices = chart.choices(own[0])

        def seat(by_ai: bool) -> None:
            choices.by_ai = by_ai
            self._wall.lay_desk()

        row = Choice(
            "Orders from",
            lambda: (False, True),
            lambda: choices.by_ai,
            seat,
            show=lambda by_ai: "The AI" if by_ai else "You",
            hint="Who chooses your pace, your stops and your fights.",
        )
        return [row]

    def _open_stretches(self) -> None:
        self.shell.open(StintReplaysScreen(self.shell, self._wall.stretches))

    def _ask_to_leave(self) -> None:
        wall = self._wall
        if wall.host.keeps or wall.chart.over or not wall.unsaved:
            self.shell.close(wall)
            return
        answers = {"Save and leave": self._save_and_leave, "Leave without saving": wall.let_go}
        text = "It has laps that are not saved. Its replay is kept either way."
        self.shell.open(QuestionDialog(self.shell, "Leave this race?", text, answers))

    def _save_and_leave(self) -> None:
        if self._wall.save():
            self._wall.let_go()


class StintReplaysScreen(MenuScreen):
    menu: ScrollingMenu

    def __init__(self, shell: Shell, replays: Mapping[Path, str]) -> None:
        super().__init__(shell)
        rows = [ListRow(name, partial(self._play, path), "") for path, name in replays.items()]
        self.menu = ScrollingMenu(rows, shell.sound.menu, LIST)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, NIGHT)
        page.heading("What was driven", "These replays are in the library too")
        self.menu.draw_list(page)
        draw_prompts(page, self.prompts())

    def _play(self, path: Path) -> None:
        self.shell.go.replay(path)
