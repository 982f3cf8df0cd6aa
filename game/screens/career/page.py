"""A screen of an open career, and the rows that make its moves."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from game.screens.career.layout import HEADING_Y, WARNING, CareerLayout
from game.screens.career.rows import Figure, FigureRow, Pane
from game.screens.career.session import CareerSession
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.text_entry import TextDialog
from game.ui.lists import Stepper
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import FOOTER_Y
from rules.season import play
from rules.season.figures import LIMITS, MONEY, dollars
from rules.season.moves import Rename, TeamMove
from rules.season.state import Career, Team
from sprites.palette import ACCENT, CYAN, GREEN, MUTED
from sprites.wording import counted, sentence

NOTICE_WIDTH = 540
NOTICE_SHOWN_S = 9.0
LONGEST_SUM = 11


class CareerPage(CareerLayout):
    def __init__(self, session: CareerSession) -> None:
        super().__init__(session.shell)
        self.session = session

    @property
    def career(self) -> Career:
        return self.session.career

    @property
    def team(self) -> Team:
        return self.session.team

    def draw(self, page: Page) -> None:
        super().draw(page)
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
        self._draw_notice(page)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self.session.notice_s += dt_s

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


def price(cost: int) -> list[Figure]:
    shown = Figure(dollars(cost), 92) if cost > 0 else Figure(f"+{dollars(-cost)}", 92, GREEN)
    return [shown] if cost else []


def move_row(
    session: CareerSession,
    label: str,
    move: TeamMove,
    hint: str = "",
    *,
    then: Callable[[], object] | None = None,
    ask: bool = False,
    pane: Pane | None = None,
) -> FigureRow:
    """`ask` is for what cannot be undone. `then` follows the move."""
    shell, quote = session.shell, play.quote(session.career, move)

    def make() -> None:
        if session.make(move) and then:
            then()

    def question() -> None:
        text = sentence(quote.buys) + f" That brings {dollars(-quote.cost)}." * (quote.cost < 0)
        shell.open(QuestionDialog(shell, f"{label}?", text, {label: make}, focus=-1))

    act, cells = question if ask else make, price(quote.cost)
    bill = quote if quote.cost else None
    return FigureRow(label, act, hint, cells, refusal=quote.refusal, pane=pane, quote=bill)


def rename_row(
    session: CareerSession,
    what: Literal["team", "person", "car"],
    name: str,
    item: int | None = None,
) -> FigureRow:
    shell, move = session.shell, partial(Rename, session.seat, what, item=item)

    def fault(typed: str) -> str:
        return sentence(play.refusal(session.career, move(typed)) or "")

    def done(typed: str) -> None:
        session.make(move(typed))

    def ask() -> None:
        shell.open(TextDialog(shell, "A new name", name, done, longest=LIMITS.name, fault=fault))

    return FigureRow("Rename", ask, "Type another name. It is free.", refusal=fault(name) or None)


def sum_row(
    session: CareerSession, label: str, amount: int, put: Callable[[int], object]
) -> Stepper:
    """Dollars, stepped or typed."""

    def digits(typed: str) -> str:
        return typed.strip().removeprefix("$").replace(",", "").replace(" ", "")

    def fault(typed: str) -> str:
        return "" if digits(typed).isdecimal() else "Give whole dollars, such as 45,000."

    def done(typed: str) -> None:
        put(int(digits(typed)))

    def ask() -> None:
        shell = session.shell
        shell.open(TextDialog(shell, label, str(amount), done, longest=LONGEST_SUM, fault=fault))

    def step(by: int) -> None:
        put(max(amount + by * MONEY.bid_step, 0))

    return Stepper(
        label, dollars(amount), "Step it up or down, or select it to type it.", step, ask
    )
