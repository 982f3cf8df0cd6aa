"""The weekend's own screen: what can be done next, the forecast and the timing sheet."""

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.dialogs.question import ask_to_leave_unsaved, ask_to_save_first
from game.screens.results.race_results import race_title
from game.screens.screen import MenuScreen
from game.screens.weekend import panels
from game.screens.weekend.hosts import go_out, show_podium
from game.screens.weekend.menu import PaddockMenu
from game.screens.weekend.open_weekend import OpenWeekend
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from sprites.palette import MUTED, NIGHT

FIRST_ROW = FRect(MARGIN, 150, 456, 36)
ROW_PITCH = 40
HINT_HEIGHT = 48


def open_paddock(open_weekend: OpenWeekend) -> "PaddockScreen":
    """Whatever was under way is opened over it."""
    open_weekend.shell.open(paddock := PaddockScreen(open_weekend))
    if open_weekend.weekend.outcome:
        show_podium(open_weekend, open_weekend.weekend.outcome)
    elif open_weekend.under_way:
        go_out(open_weekend, open_weekend.under_way)
    return paddock


class PaddockScreen(MenuScreen):
    def __init__(self, open_weekend: OpenWeekend) -> None:
        super().__init__(open_weekend.shell)
        self.open_weekend, self.weekend, self.rows = (
            open_weekend,
            open_weekend.weekend,
            PaddockMenu(open_weekend),
        )
        open_weekend.paddock, open_weekend.changed = self, self._refresh
        self._refresh()

    def back(self) -> None:
        if not self.open_weekend.keeper:
            ask_to_save_first(self, "weekend", self.open_weekend.save)
        elif self.open_weekend.save(auto=True):
            super().back()
        else:
            ask_to_leave_unsaved(self, "weekend")

    def leave(self) -> None:
        """Closing the window loses nothing."""
        if self.shell.quitting and (self.open_weekend.keeper or not self.weekend.outcome):
            self.open_weekend.save(auto=True)
        elif self.shell.quitting:
            self.shell.saver.drop_autosave(self.weekend.setup.seed)

    def press(self, press: Press) -> None:
        if Action.SAVE in press:
            self.open_weekend.save()
        elif not self._sheet.press(press):
            super().press(press)

    def draw(self, page: Page) -> None:
        course, weekend = self.open_weekend.course, self.weekend
        page.canvas.fill(page.canvas.rect, (*NIGHT, 236))
        page.heading(weekend.title, race_title(course, weekend.setup))
        panels.draw_stages(page, weekend.stage)
        self.menu.draw(page, FIRST_ROW, ROW_PITCH * 1j)
        below = FIRST_ROW.top + ROW_PITCH * len(self.menu.rows) + 4
        area = (MARGIN + 12, below, FIRST_ROW.w - 12, HINT_HEIGHT)
        page.paragraph(self.rows.hint(self.menu.row), area, 16, MUTED)
        panels.draw_forecast(page, course, weekend.setup)
        if self._sheet_of is not weekend.setup:
            self._lay_sheet()
        self._sheet.draw(page)
        draw_prompts(page, [*self.prompts(back="Leave"), *self._sheet.prompts()])

    def _refresh(self) -> None:
        rows, focus = self.rows.now()
        self.menu = Menu(rows, self.shell.sound.menu, focus)
        self._lay_sheet()

    def _lay_sheet(self) -> None:
        self._sheet, self._sheet_of = panels.timing_sheet(self.weekend), self.weekend.setup
