"""The rows that make a career's moves, each with its price and any reason against it."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from game.screens.career.rows import Figure, FigureRow, Pane, money_figure
from game.screens.career.session import CareerSession
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.text_entry import TextDialog
from game.ui.lists import Stepper
from rules.season import play
from rules.season.figures import LIMITS, MONEY, dollars
from rules.season.moves import Rename, TeamMove
from sprites.palette import GREEN
from sprites.wording import sentence

LONGEST_SUM = 11


def price(cost: int) -> list[Figure]:
    shown = money_figure(cost) if cost > 0 else Figure(f"+{dollars(-cost)}", 92, GREEN)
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
    """Its id is the move's class name. With `ask` the player must confirm, and `then` follows."""
    shell, quote = session.shell, play.quote(session.career, move)

    def make() -> None:
        if session.make(move) and then:
            then()

    def question() -> None:
        text = sentence(quote.buys) + f" That brings {dollars(-quote.cost)}." * (quote.cost < 0)
        shell.open(QuestionDialog(shell, f"{label}?", text, {label: make}, focus=-1))

    act, cells = question if ask else make, price(quote.cost)
    bill = quote if quote.cost else None
    row = FigureRow(label, act, hint, cells, refusal=quote.refusal, pane=pane, quote=bill)
    return row.known_as(type(move).__name__)


def rename_row(
    session: CareerSession,
    what: Literal["team", "person", "car"],
    name: str,
    item: int | None = None,
) -> FigureRow:
    shell, move = session.shell, partial(Rename, session.team_id, what, item=item)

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
    """A row for a sum of dollars, which can be stepped or typed."""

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

    hint = "Step it up or down, or select it to type it."
    return Stepper(label, dollars(amount), hint, step, ask).known_as("sum")
