"""The screens on which a vehicle or a team is changed."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.input.actions import Action, Press
from game.screens.deathrace.builder import design_files
from game.screens.deathrace.builder.bench import Bench
from game.screens.deathrace.builder.design_files import Build
from game.screens.deathrace.builder.fittings import skills_row, vehicle_rows
from game.screens.deathrace.builder.showcase import draw_build
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.text_entry import TextDialog
from game.screens.garage import panels
from game.screens.garage.design_files import LONGEST_NAME
from game.screens.screen import MenuScreen
from game.ui.lists import HeadingRow, ListRow, ScrollingMenu, choice_row
from game.ui.page import Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.widgets import Row
from rules.deathrace.design import Design, Team
from rules.deathrace.legality import LIMITS


class Bay(MenuScreen):
    """It shows what is on the bench or, with `member`, one vehicle of the team that is."""

    menu: ScrollingMenu

    def __init__(
        self, bench: Bench, closed: Callable[[], object], member: int | None = None
    ) -> None:
        super().__init__(bench.shell)
        self.bench, self._closed, self._member = bench, closed, member
        self._stock = design_files.vehicles()
        self._listed, self._undo_floor = bench.build, 0 if member is None else len(bench.history)
        self.menu = ScrollingMenu(self._rows(), self.shell.sound.menu, panels.LIST)

    @property
    def build(self) -> Build:
        whole = self.bench.build
        if isinstance(whole, Team) and self._member is not None:
            return whole.vehicles[self._member]
        return whole

    def press(self, press: Press) -> None:
        self._refresh()
        if Action.RESTART in press:
            self._undo()
        elif Action.AIM in press:
            self.bench.save()
        else:
            super().press(press)

    def back(self) -> None:
        if self._member is not None or not self.bench.unsaved:
            super().back()
            return
        close = partial(self.shell.close, self)

        def discard() -> None:
            self.bench.discard()
            close()

        answers: dict[str, Callable[[], object]] = {
            "Save": partial(self.bench.save, close),
            "Keep as a draft": close,
            "Discard the changes": discard,
        }
        text = f"“{self.build.name}” has changes that are not saved."
        self.shell.open(QuestionDialog(self.shell, "Save your work?", text, answers))

    def leave(self) -> None:
        self._closed()

    def draw(self, page: Page) -> None:
        self._refresh()
        build, whole = self.build, self.bench.build
        note = build.name + ("  (not saved)" if self.bench.unsaved else "")
        page.heading("Team" if isinstance(build, Team) else "Vehicle", note, y=panels.HEADING_Y)
        self.menu.draw_list(page)
        draw_build(page, build, whole if isinstance(whole, Team) else None)
        panels.draw_help(page, self.menu.row.hint)
        *prompts, back = self.prompts()
        save = Prompt("Save", (Action.AIM,), self.bench.save)
        draw_prompts(page, [*prompts, Prompt("Undo", (Action.RESTART,), self._undo), save, back])

    def _undo(self) -> None:
        if len(self.bench.history) > self._undo_floor:
            self.bench.undo()

    def _refresh(self) -> None:
        if self._listed is not self.bench.build:
            self._listed, focused = self.bench.build, self.menu.row.label
            rows = self._rows()
            same = [index for index, row in enumerate(rows) if row.label == focused]
            near = min(
                same, key=lambda index: abs(index - self.menu.focus), default=self.menu.focus
            )
            self.menu.show(rows, near if abs(near - self.menu.focus) <= 1 else self.menu.focus)

    def _put(self, build: Build) -> None:
        if isinstance(build, Design) and self._member is not None:
            self._swap(self._member, build)
        else:
            self.bench.change(build)

    def _swap(self, index: int, *designs: Design) -> None:
        team = self.bench.build
        assert isinstance(team, Team)
        vehicles = (*team.vehicles[:index], *designs, *team.vehicles[index + 1 :])
        self.bench.change(replace(team, vehicles=vehicles))

    def _rename(self) -> None:
        def done(name: str) -> None:
            self._put(replace(self.build, name=name))

        if self._member is None:
            self.bench.ask_name(self.build.name, done)
        else:
            self.shell.open(
                TextDialog(
                    self.shell,
                    "Name",
                    self.build.name,
                    done,
                    longest=LONGEST_NAME,
                    fault=lambda name: "" if name else "It needs a name.",
                )
            )

    def _rows(self) -> list[Row]:
        build = self.build
        name = ListRow("Name", self._rename, "What it is called at the table.", note=build.name)
        if isinstance(build, Design):
            return [name, *vehicle_rows(build, self._put)]
        rows: list[Row] = [name]
        for index, design in enumerate(build.vehicles):
            rows += self._member_rows(index, design)
        if len(build.vehicles) < LIMITS.team_size:
            add = partial(self._swap, len(build.vehicles), self._stock[0])
            hint = f"Up to {LIMITS.team_size}, worth {LIMITS.team_bv} together."
            rows += [HeadingRow("Reserves"), ListRow("Add a vehicle", add, hint)]
        return rows

    def _member_rows(self, index: int, design: Design) -> list[Row]:
        put = partial(self._swap, index)
        hint = "Any of the stock vehicles, or of your own. The team keeps its own copy."
        return [
            HeadingRow(f"Vehicle {index + 1}"),
            choice_row("Design", self._stock, design, put, lambda each: each.name, hint),
            skills_row(design, put),
            ListRow(
                "Change its parts",
                partial(self._open_member, index),
                "Only this team's copy changes.",
            ),
            ListRow("Remove it", put, "Undo brings it back."),
        ]

    def _open_member(self, index: int) -> None:
        self.shell.open(Bay(self.bench, self._refresh, index))
