"""The row that chooses between Standard and As printed, and the page of their differences."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace
from pygame import FRect

from game.input.actions import Action, Press
from game.shell import Screen, Shell
from game.ui.cards import CARD
from game.ui.lists import Stepper
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.widgets import Choice, draw_tabs
from rules.house import RuleSet
from rules.tables import load_table
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, mix

Subject = Literal["driving", "cars", "lapchart", "career", "derby", "deathrace"]
LABEL, SHOW_THEM = "Rules", "What differs"
CELL_TEXT, LEADING = 16, 3
TABLE = FRect(MARGIN, 116, WIDTH - 2 * MARGIN, 500)
HEAD_HEIGHT, TALLEST_ROW = 44, 66
TITLE_WIDTH, PADDING = 232, 18
BOTH_SETS = "All else is the same in both. Where the tabletop is silent, both have our rulings."


class TwoWays(Struct, frozen=True, kw_only=True):
    title: str
    standard: str
    printed: str

    def under(self, chosen: RuleSet) -> str:
        return self.standard if chosen is RuleSet.STANDARD else self.printed


class Difference(TwoWays, frozen=True, kw_only=True):
    subjects: tuple[Subject, ...] = field(name="in")


class _Words(Struct):
    subjects: dict[Subject, TwoWays]
    difference: tuple[Difference, ...]


WORDS = load_table(__file__, "differences.toml", _Words)


def chosen_set(shell: Shell) -> RuleSet:
    return shell.settings.choices.rules


class RulesChoice(Choice[RuleSet]):
    """The choice is one for the whole game, and is remembered as soon as it is made."""

    def __init__(self, shell: Shell, subject: Subject, changed: Callable[[], object]) -> None:
        def put(chosen: RuleSet) -> None:
            shell.change(choices=replace(shell.settings.choices, rules=chosen))
            self.hint = WORDS.subjects[subject].under(chosen)
            changed()

        get, hint = partial(chosen_set, shell), WORDS.subjects[subject].under(chosen_set(shell))
        super().__init__(LABEL, lambda: [*RuleSet], get, put, show=lambda s: s.label, hint=hint)
        self.id, self._shell, self._subject = "rules", shell, subject

    @property
    def confirm_label(self) -> str:
        return SHOW_THEM

    def confirm(self) -> None:
        self._shell.open(DifferencesScreen(self._shell, self._subject))


class RulesStepper(Stepper):
    """The same row for a list that is made afresh at each change."""

    def __init__(
        self, shell: Shell, subject: Subject, changed: Callable[[], object] = lambda: None
    ) -> None:
        row = RulesChoice(shell, subject, changed)
        super().__init__(LABEL, chosen_set(shell).label, row.hint, row.adjust, row.confirm)
        self.id = row.id

    @property
    def confirm_label(self) -> str:
        return SHOW_THEM


class DifferencesScreen(Screen):
    def __init__(self, shell: Shell, subject: Subject) -> None:
        super().__init__(shell)
        self._subjects = [each for each in WORDS.subjects if _differences(each) or each == subject]
        self._shown = self._subjects.index(subject)

    def press(self, press: Press) -> None:
        if press & {Action.BACK, Action.CONFIRM}:
            self.back()
        elif press & {Action.LEFT, Action.RIGHT, Action.NEXT_TARGET}:
            self._show(self._shown + (-1 if Action.LEFT in press else 1))

    def update(self, dt_s: float) -> None:
        """Nothing on it moves."""

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 240))
        page.heading(LABEL)
        titles = [WORDS.subjects[each].title for each in self._subjects]
        draw_tabs(page, titles, self._shown, self._show)
        self._draw_table(page, _differences(self._subjects[self._shown]))
        page.text(BOTH_SETS, (MARGIN + PADDING, TABLE.bottom + 24), 16, MUTED, width=TABLE.w)
        turn = Prompt("Page", (Action.LEFT, Action.RIGHT), lambda: self._show(self._shown + 1))
        draw_prompts(page, [turn, Prompt("Back", (Action.BACK,), self.back)])

    def _show(self, index: int) -> None:
        self._shown = index % len(self._subjects)
        self.shell.sound.menu("move")

    def _draw_table(self, page: Page, rows: list[Difference]) -> None:
        pitch = min((TABLE.h - HEAD_HEIGHT) / max(len(rows), 1), TALLEST_ROW)
        table = TABLE.move_to(height=HEAD_HEIGHT + pitch * len(rows))
        width, tops = (table.w - TITLE_WIDTH) / 2, table.y + HEAD_HEIGHT
        room = width - 2 * PADDING
        size = _cell_text_size(page, rows, room, pitch)
        page.panel(table, CARD)
        for place, each in enumerate(RuleSet):
            column = FRect(table.x + TITLE_WIDTH + place * width, table.y, width, table.h)
            chosen, left = each is chosen_set(self.shell), column.x + PADDING
            if chosen:
                page.panel(column, mix(CARD, SLATE, 0.75))
            head, ink = each.label.upper() + "  ·  CHOSEN" * chosen, ACCENT if chosen else MUTED
            page.text(head, (left, table.y + HEAD_HEIGHT / 2), 17, ink, bold=True)
            for line, row in enumerate(rows):
                middle = tops + pitch * (line + 0.5)
                _draw_cell(page, row.under(each), (left, middle), room, size, chosen=chosen)
        for line, row in enumerate(rows):
            page.fill((table.x, tops + pitch * line, table.w, 1), mix(SLATE, MUTED, 0.15))
            at = (table.x + PADDING, tops + pitch * (line + 0.5))
            page.text(row.title, at, 17, bold=True, width=TITLE_WIDTH - 2 * PADDING)


def _differences(subject: Subject) -> list[Difference]:
    return [each for each in WORDS.difference if subject in each.subjects]


def _cell_text_size(page: Page, rows: list[Difference], width: float, height: float) -> int:
    """As near to the player's text size as every cell has room for."""
    cells = [row.under(each) for row in rows for each in RuleSet]
    for size in range(int(CELL_TEXT * page.canvas.text_size), CELL_TEXT, -1):
        lines = max((len(page.wrap(words, size, width)) for words in cells), default=0)
        if (lines + 0.5) * (size + LEADING) <= height:
            return size
    return CELL_TEXT


def _draw_cell(
    page: Page, words: str, at: tuple[float, float], width: float, size: int, *, chosen: bool
) -> None:
    lines, ink = page.wrap(words, size, width), TEXT if chosen else mix(MUTED, TEXT, 0.4)
    for number, line in enumerate(lines):
        down = (size + LEADING) * (number - (len(lines) - 1) / 2)
        page.text(line, (at[0], at[1] + down), size, ink, width=width, grows=False)
