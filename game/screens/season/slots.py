"""The list of careers: go on with one, start another, or delete one."""

from functools import partial

from pygame import FRect

from game.screens.kit.lists import Heading
from game.screens.kit.page import Page
from game.screens.kit.question import Question
from game.screens.kit.telling import telling
from game.screens.kit.widgets import Row
from game.screens.season.board import WARNING, Board
from game.screens.season.books import draw_team
from game.screens.season.founding import Founding
from game.screens.season.hub import Hub
from game.screens.season.office import own_team
from game.screens.season.rows import Cell, Line
from game.shell import Shell
from race.season import files
from sprites.wording import sentence


def open_careers(shell: Shell) -> None:
    """A newcomer goes straight to the founding of a team."""
    shell.open(Slots(shell) if files.listing() else Founding(shell))


def open_career(shell: Shell, slot: files.Slot) -> None:
    with telling(shell):
        opened = files.load(slot)
        if opened.message:
            shell.tell(opened.message)
        shell.open(Hub(shell, opened.slot, opened.career))


class Slots(Board):
    title = "Careers"
    note = "Each is saved after every step."

    def rows(self) -> list[Row]:
        listed = files.listing()
        new = Line("A new career", lambda: self.shell.open(Founding(self.shell)), "Found a team.")
        rows: list[Row] = [*map(self._row, listed), new, *[Heading("Delete")] * bool(listed)]
        for each in listed:
            ask, pane = partial(self._ask_to_delete, each.slot), partial(_draw, each)
            rows.append(Line(f"Delete {each.slot.name}", ask, "You are asked first.", pane=pane))
        return rows

    def draw_pane(self, page: Page, area: FRect) -> None:
        text = "Found a team, build cars and hire drivers. Race or simulate each round, "
        page.paragraph(f"{text}and live with what the crashes cost.", area.inflate(-64, -64), 24)

    def _row(self, listed: files.Listed) -> Line:
        slot, career, trouble, _ = listed
        act, pane = partial(open_career, self.shell, slot), partial(_draw, listed)
        if career is None:
            reason = f"It cannot be opened: {trouble}"
            return Line(slot.name, act, cells=[Cell("Unreadable", 90)], refusal=reason, pane=pane)
        hint = (
            "Its latest save is damaged. It opens a step earlier." if trouble else "Go on with it."
        )
        stage = "over" if career.phase == "review" else f"round {career.round + 1}"
        cells = [Cell(f"{career.year}, {stage}", 110)]
        return Line(slot.name, act, hint, cells, own_team(career).livery, pane=pane)

    def _ask_to_delete(self, slot: files.Slot) -> None:
        def delete() -> None:
            with telling(self.shell):
                files.delete(slot)
            self.start_at_the_top()

        title, text = "Delete this career?", f"“{slot.name}” will be gone for good."
        self.shell.open(Question(self.shell, title, text, {"Delete": delete}, "Keep it", focus=-1))


def _draw(listed: files.Listed, page: Page, area: FRect) -> None:
    if listed.career:
        draw_team(own_team(listed.career), page, area)
    else:
        page.paragraph(sentence(listed.trouble or ""), area.inflate(-64, -64), 20, WARNING)
