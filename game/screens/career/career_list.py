"""The list of careers: go on with one, start another, or delete one."""

from functools import partial

from pygame import FRect

from game.screens.career.accounts import draw_team
from game.screens.career.hub import CareerScreen
from game.screens.career.new_career import NewCareerScreen
from game.screens.career.page import CareerPage
from game.screens.career.rows import Figure, FigureRow
from game.screens.career.session import own_team
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import ask_to_delete
from game.screens.garage.panels import WARNING
from game.shell import Shell
from game.ui.lists import section
from game.ui.page import Page
from game.ui.widgets import Row
from race.season import files
from sprites.wording import sentence


def first_screen(shell: Shell) -> CareerPage:
    """A newcomer goes straight to the founding of a team."""
    return CareerListScreen(shell) if files.listing() else NewCareerScreen(shell)


def open_career(shell: Shell, slot: files.CareerSlot) -> None:
    with showing_file_errors(shell):
        opened = files.load(slot)
        if opened.message:
            shell.tell(opened.message)
        shell.open(CareerScreen(shell, opened.slot, opened.career))


class CareerListScreen(CareerPage):
    title = "Careers"
    note = "Each is saved after every step."

    def rows(self) -> list[Row]:
        listed, found = files.listing(), lambda: self.shell.open(NewCareerScreen(self.shell))
        new = FigureRow("A new career", found, "Found a team.", id="new")
        return [*map(self._row, listed), new, *section("Delete", map(self._delete_row, listed))]

    def draw_pane(self, page: Page, area: FRect) -> None:
        text = "Found a team, build cars and hire drivers. Race or simulate each round, "
        page.paragraph(f"{text}and live with what the crashes cost.", area.inflate(-64, -64), 24)

    def _row(self, listed: files.ListedCareer) -> FigureRow:
        slot, career, trouble, _ = listed
        act, pane = partial(open_career, self.shell, slot), partial(_draw, listed)
        if career is None:
            cells, reason = [Figure("Unreadable", 90)], f"It cannot be opened: {trouble}"
            return FigureRow(slot.name, act, cells=cells, refusal=reason, pane=pane)
        damaged = "Its latest save is damaged. It opens a step earlier."
        hint = damaged if trouble else "Go on with it."
        stage = "over" if career.phase == "review" else f"round {career.round + 1}"
        cells = [Figure(f"{career.year}, {stage}", 110)]
        return FigureRow(
            slot.name, act, hint, cells, own_team(career).livery, pane=pane, id=slot.name
        )

    def _delete_row(self, listed: files.ListedCareer) -> FigureRow:
        name, delete = listed.slot.name, partial(files.delete, listed.slot)
        ask = partial(ask_to_delete, self.shell, "career", name, delete, self.start_at_the_top)
        row = FigureRow(f"Delete {name}", ask, "You are asked first.", pane=partial(_draw, listed))
        return row.known_as(f"delete_{name}")


def _draw(listed: files.ListedCareer, page: Page, area: FRect) -> None:
    if listed.career:
        draw_team(own_team(listed.career), page, area)
    else:
        page.paragraph(sentence(listed.trouble or ""), area.inflate(-64, -64), 20, WARNING)
