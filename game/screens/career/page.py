"""The base of every career screen: a list, a pane beside it, and a line of help."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.career.bill import draw_bill
from game.screens.career.rows import FigureRow, Pane
from game.screens.career.session import CareerSession
from game.screens.garage import panels
from game.screens.garage.panels import HEADING_Y, WARNING
from game.shell import Screen, Shell
from game.ui.cards import CARD
from game.ui.lists import ScrollingMenu
from game.ui.menu import Cue
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import FOOTER_Y, Prompt, draw_prompts
from game.ui.widgets import Row
from rules.season.figures import dollars
from rules.season.play import Quote
from rules.season.state import Career, Team
from sprites.palette import ACCENT, CYAN, MUTED, RED
from sprites.wording import counted, sentence

STRIP = FRect(MARGIN, 107, WIDTH - 2 * MARGIN, 31)
LIST = FRect(MARGIN, 148, 520, 468)
PANE = FRect(LIST.right + 20, LIST.y, WIDTH - MARGIN - LIST.right - 20, 464)
BILL = PANE.move_to(height=156, bottom=PANE.bottom)
OVER_BILL = PANE.move_to(height=PANE.h - BILL.h - 8)
TITLE_WIDTH = 640
NOTICE_WIDTH = 540
NOTICE_SHOWN_S = 9.0


class CareerPage(Screen):
    """Its rows are made afresh after anything that may have changed them."""

    has_world = True
    title = ""
    note = ""
    """The line under the title."""
    back_label = "Back"
    pane: Pane | None = None

    def __init__(self, owner: CareerSession | Shell) -> None:
        """A screen that comes before any career is open is given the shell alone."""
        super().__init__(owner.shell if isinstance(owner, CareerSession) else owner)
        self._session = owner if isinstance(owner, CareerSession) else None
        self.stale = False

    @property
    def session(self) -> CareerSession:
        assert self._session
        return self._session

    @property
    def career(self) -> Career:
        return self.session.career

    @property
    def team(self) -> Team:
        return self.session.team

    @abstractmethod
    def rows(self) -> Sequence[Row]: ...

    def draw_pane(self, page: Page, area: FRect) -> None:
        """Draw beside the list, unless the row in focus has a pane of its own."""
        if self.pane:
            self.pane(page, area)

    def quote(self) -> Quote | None:
        """The bill to show, unless the row in focus has one of its own."""
        return None

    @property
    def menu(self) -> ScrollingMenu:
        if self.stale:
            self.stale = False
            self._menu.show(self.rows(), self._menu.focus)
        return self._menu

    @property
    def focused(self) -> FigureRow:
        """The row in focus. Any other kind of row counts as one with only a label and a hint."""
        row = self.menu.row
        return row if isinstance(row, FigureRow) else FigureRow(row.label, hint=row.hint)

    def start_at_the_top(self) -> None:
        self.stale = False
        self._menu.show(self.rows(), 0)

    def close(self) -> None:
        self.shell.close(self)

    def press(self, press: Press) -> None:
        if Action.BACK in press:
            self.back()
        elif table := self.focused.table:
            table.press(press)
        else:
            self.menu.press(press)

    def update(self, dt_s: float) -> None:
        self.menu.update(dt_s)
        if self._session:
            self._session.notice_s += dt_s

    def draw_world(self) -> None:
        panels.draw_floor(self.shell)

    def draw(self, page: Page) -> None:
        row = self.focused
        self.draw_heading(page)
        (row.table.draw if row.table else self.menu.draw_list)(page)
        quote = row.quote or self.quote()
        area = OVER_BILL if quote else PANE
        page.panel(area, CARD)
        (row.pane or self.draw_pane)(page, area)
        if quote:
            draw_bill(page, BILL, quote)
        bill_says_why = quote and not quote.buys and quote.refusal == row.refusal
        self.draw_help(page, FigureRow(row.label) if bill_says_why else row)
        draw_prompts(page, self.prompts())
        if self._session:
            self._draw_status(page)
            self._draw_notice(page)

    def draw_heading(self, page: Page) -> None:
        page.slab((MARGIN, HEADING_Y - 17, 18, 34), ACCENT)
        page.text(self.title.upper(), (MARGIN + 30, HEADING_Y), 36, bold=True, width=TITLE_WIDTH)
        page.text(self.note, STRIP.midleft, 18, MUTED, width=STRIP.w)

    def draw_help(self, page: Page, row: FigureRow) -> None:
        if row.refusal:
            panels.draw_help(page, sentence(row.refusal), RED, WARNING)
        elif row.hint:
            panels.draw_help(page, row.hint)

    def prompts(self) -> list[Prompt]:
        row, prompts = self.menu.row, [Prompt("Move", (Action.UP, Action.DOWN))]
        if row.adjustable:
            prompts.append(Prompt("Change", (Action.LEFT, Action.RIGHT)))
            if row.confirm_label:
                prompts.append(Prompt(row.confirm_label, (Action.CONFIRM,), self._select))
        elif self.focused.act and not self.focused.refusal:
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

    def _draw_status(self, page: Page) -> None:
        team, career, right = self.team, self.career, WIDTH - MARGIN
        money = f"Owes {dollars(team.owed)}" if team.owed else dollars(team.money)
        colour = WARNING if team.owed else ACCENT
        if team.fate:
            money, colour = team.fate.capitalize(), MUTED
        page.text(money, (right, HEADING_Y - 8), 30, colour, anchor="midright", bold=True)
        when = week_name(career.week)
        raced = f"{career.round} of {counted(len(career.calendar), 'round')} raced"
        at = (right, HEADING_Y + 22)
        page.text(f"{career.year}  ·  {when}  ·  {raced}", at, 15, MUTED, anchor="midright")

    def _draw_notice(self, page: Page) -> None:
        session = self.session
        text, colour = session.notice * (session.notice_s < NOTICE_SHOWN_S), CYAN
        if not session.saved:
            text, colour = "Not saved. The next step tries again.", WARNING
        first, *rest = page.wrap(text, 16, NOTICE_WIDTH) or [""]
        for line, down in ((first, -10 * bool(rest)), (" ".join(rest), 10)):
            at = (WIDTH - MARGIN, FOOTER_Y + down)
            page.text(line, at, 16, colour, anchor="midright", width=NOTICE_WIDTH)


def week_name(week: int) -> str:
    return f"Week {week}" if week else "Winter"
