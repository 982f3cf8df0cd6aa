"""The one screen of results and standings: a podium or a picture, beside a table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.screens.results.podium import Podium
from game.screens.results.table import TABLE, ResultsTable
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.sound.pieces import TITLE, Music
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import Prompt, draw_prompts, for_press, prompts_width
from game.ui.widgets import Row
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, SLATE, Colour, mix

BUTTONS = FRect(TABLE.x, 594, TABLE.w, 44)
BUTTON_GAP = 12
SUMMARY = FRect(MARGIN, 530, 440, 108)
PICTURE = FRect(MARGIN, TABLE.top - 24, 456, BUTTONS.bottom - TABLE.top + 24)
OFFER = FRect(TABLE.x, 54, TABLE.w, 48)


class Summary(NamedTuple):
    """What stands under the podium."""

    headline: str
    detail: str = ""
    colour: Colour = MUTED
    people: Sequence[tuple[str, str]] = ()
    """In place of the detail: each person's name, and where they came."""


class Report(NamedTuple):
    heading: str
    subheading: str
    table: ResultsTable
    picture: Podium | Callable[[Page, FRect], None]
    summary: Summary | None = None
    back_label: str = "Continue"


class ResultsScreen(MenuScreen):
    report: Report
    id = ""
    """What the results are of, where other code needs to know."""

    def __init__(
        self,
        shell: Shell,
        report: Report,
        buttons: Sequence[Row],
        go_back: Callable[[], object] | None = None,
        shortcuts: Sequence[Prompt] = (),
    ) -> None:
        """`go_back` is what Back does, if not to close this screen alone."""
        super().__init__(shell)
        self._go_back, self._shortcuts = go_back, list(shortcuts)
        self._offer: tuple[str, Prompt] | None = None
        self.touched = False
        """A key or a button has been pressed here."""
        self.deaf_for_s = 0.0
        """Presses are ignored this long, so that one meant for the last screen chooses nothing."""
        self.show(report, buttons)

    def show(self, report: Report, buttons: Sequence[Row]) -> None:
        self.report, self.menu = report, Menu.across(buttons, self.shell.sound.menu)
        self._heralded = False

    def make_offer(self, why: str, accept: Prompt) -> None:
        """An offer has a control of its own, so that nobody takes it by habit."""
        self._offer = why, accept

    def back(self) -> None:
        (self._go_back or super().back)()

    def handle(self, event: pygame.Event) -> None:
        self.touched |= event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)

    def press(self, press: Press) -> None:
        self.touched = True
        if self.deaf_for_s > 0 or self.report.table.press(press):
            return
        offered = [*self._shortcuts, *(self._offer[1:] if self._offer else ())]
        asked = for_press(offered, press)
        if asked and not press & {Action.CONFIRM, Action.LEFT, Action.RIGHT}:
            asked.run()
        else:
            super().press(press)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self.deaf_for_s -= dt_s
        if isinstance(podium := self.report.picture, Podium):
            podium.update(dt_s)
            if not self._heralded:
                self._heralded = True
                self.shell.sound.sting(podium.sting([row.own for row in self.report.table.rows]))

    def music(self) -> Music:
        return TITLE

    def draw(self, page: Page) -> None:
        heading, subheading, table, picture, summary, back = self.report
        page.canvas.fill(page.canvas.rect, (*NIGHT, 236))
        page.heading(heading, subheading, right=OFFER.left - 8 if self._offer else TABLE.right)
        if isinstance(picture, Podium):
            picture.draw(page, SUMMARY.centerx, SUMMARY.top - 12)
        else:
            picture(page, PICTURE)
        if summary:
            _draw_summary(page, summary)
        pitch = (BUTTONS.w + BUTTON_GAP) / max(len(self.menu.rows), 2)
        self.menu.draw(page, BUTTONS.move_to(width=pitch - BUTTON_GAP), pitch)
        table.draw(page)
        if self._offer:
            _draw_offer(page, *self._offer)
        shown = [each for each in self._shortcuts if each.label]
        draw_prompts(page, [*self.prompts(back=back), *table.prompts(), *shown])


def _draw_offer(page: Page, why: str, prompt: Prompt) -> None:
    page.slab(OFFER, mix(NIGHT, GREEN, 0.22))
    page.text(why, (OFFER.x + 28, OFFER.centery), 21, GREEN, bold=True, width=OFFER.w / 2 - 40)
    draw_prompts(page, [prompt], OFFER.right - 40 - prompts_width(page, [prompt]), OFFER.centery)


def _draw_summary(page: Page, summary: Summary) -> None:
    page.panel(SUMMARY, (*SLATE, 158))
    x, room, top = SUMMARY.centerx, SUMMARY.w - 32, SUMMARY.y + (28 if summary.people else 36)
    page.text(summary.headline, (x, top), 29, anchor="center", bold=True, width=room)
    page.text(summary.detail, (x, SUMMARY.y + 76), 19, summary.colour, anchor="center", width=room)
    for column, (name, came) in enumerate(summary.people):
        pitch = room / len(summary.people)
        x = SUMMARY.x + 16 + (column + 0.5) * pitch
        page.text(name, (x, SUMMARY.y + 62), 16, MUTED, anchor="center", width=pitch - 6)
        page.text(came, (x, SUMMARY.y + 86), 22, ACCENT, anchor="center", bold=True)
