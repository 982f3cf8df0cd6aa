"""The plan of every career screen: a list, a pane beside it, and a line of help."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.career.bill import draw_bill
from game.screens.career.rows import FigureRow
from game.screens.garage import panels
from game.screens.screen import Screen
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.lists import ScrollingMenu
from game.ui.menu import Cue
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.widgets import Row
from rules.season.play import Quote
from sprites.palette import ACCENT, MUTED, RED, WHITE, mix
from sprites.wording import sentence

HEADING_Y = 64
STRIP = FRect(MARGIN, 107, WIDTH - 2 * MARGIN, 31)
LIST = FRect(MARGIN, 148, 520, 468)
PANE = FRect(LIST.right + 20, LIST.y, WIDTH - MARGIN - LIST.right - 20, 464)
BILL = PANE.move_to(height=156, bottom=PANE.bottom)
OVER_BILL = PANE.move_to(height=PANE.h - BILL.h - 8)
TITLE_WIDTH = 640
WARNING = mix(RED, WHITE, 0.35)


class CareerLayout(Screen):
    """Its rows are made afresh after anything that may have changed them."""

    has_world = True
    title = ""
    note = ""
    """Under the title."""
    back_label = "Back"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.stale = False

    @abstractmethod
    def rows(self) -> Sequence[Row]: ...

    def draw_pane(self, page: Page, area: FRect) -> None:
        """For a row that has no pane of its own."""

    def quote(self) -> Quote | None:
        """For a row that has no quote of its own."""
        return None

    @property
    def menu(self) -> ScrollingMenu:
        if self.stale:
            self.stale = False
            self._menu.show(self.rows(), self._menu.focus)
        return self._menu

    def start_at_the_top(self) -> None:
        self.stale = False
        self._menu.show(self.rows(), 0)

    def close(self) -> None:
        self.shell.close(self)

    def press(self, press: Press) -> None:
        if Action.BACK in press:
            self.back()
        else:
            self.menu.press(press)

    def update(self, dt_s: float) -> None:
        self.menu.update(dt_s)

    def draw_world(self) -> None:
        panels.draw_floor(self.shell)

    def draw(self, page: Page) -> None:
        row = self.menu.row
        line = row if isinstance(row, FigureRow) else FigureRow(row.label, hint=row.hint)
        self.draw_heading(page)
        self.menu.draw_list(page)
        quote = line.quote or self.quote()
        area = OVER_BILL if quote else PANE
        page.panel(area, CARD)
        (line.pane or self.draw_pane)(page, area)
        if quote:
            draw_bill(page, BILL, quote)
        told = quote and not quote.buys and quote.refusal == line.refusal
        self.draw_help(page, FigureRow(line.label) if told else line)
        draw_prompts(page, self.prompts())

    def draw_heading(self, page: Page) -> None:
        page.slab((MARGIN, HEADING_Y - 17, 18, 34), ACCENT)
        page.text(self.title.upper(), (MARGIN + 30, HEADING_Y), 36, bold=True, width=TITLE_WIDTH)
        page.text(self.note, STRIP.midleft, 18, MUTED, width=STRIP.w)

    def draw_help(self, page: Page, line: FigureRow) -> None:
        if line.refusal:
            area = panels.HELP_LINE
            page.slab((area.x, area.centery - 8, 8, 16), RED)
            at = (area.x + 18, area.centery)
            page.text(sentence(line.refusal), at, 17, WARNING, width=area.w - 18)
        elif line.hint:
            panels.draw_help(page, line.hint)

    def prompts(self) -> list[Prompt]:
        row, prompts = self.menu.row, [Prompt("Move", (Action.UP, Action.DOWN))]
        if row.adjustable:
            prompts.append(Prompt("Change", (Action.LEFT, Action.RIGHT)))
            if row.confirm_label:
                prompts.append(Prompt(row.confirm_label, (Action.CONFIRM,), self._select))
        elif isinstance(row, FigureRow) and row.act and not row.refusal:
            prompts.append(Prompt("Select", (Action.CONFIRM,), self._select))
        return [*prompts, Prompt(self.back_label, (Action.BACK,), self.back)]

    @cached_property
    def _menu(self) -> ScrollingMenu:
        return ScrollingMenu(self.rows(), self._play_cue, LIST)

    def _select(self) -> None:
        self.menu.press(frozenset({Action.CONFIRM}))

    def _play_cue(self, cue: Cue) -> None:
        row = self._menu.row
        refused = cue == "confirm" and isinstance(row, FigureRow) and row.refusal
        self.shell.sound.menu("back" if refused else cue)
        self.stale |= cue == "confirm" or row.adjustable
