"""The list of Death Race drafts, teams and vehicles, the player's own and the stock ones."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.input.actions import Action, Press
from game.screens.cards import CARD, fault_text
from game.screens.deathrace.builder import shelf
from game.screens.deathrace.builder.bays import Bay
from game.screens.deathrace.builder.bench import Bench
from game.screens.deathrace.builder.shelf import Build, Filed
from game.screens.deathrace.builder.showcase import WARNING, draw_build
from game.screens.garage import panels
from game.screens.garage.filing import ask_to_delete
from game.screens.garage.picker import LIST
from game.screens.garage.rows import Entry, Heading, LongMenu
from game.screens.kit.page import Page
from game.screens.kit.prompts import Prompt, draw_prompts
from game.screens.kit.widgets import Row
from game.screens.screen import MenuScreen, Scene
from game.shell import Shell
from rules.deathrace.catalogue import shipped_teams, shipped_vehicles
from rules.deathrace.construction import battle_value, team_value
from rules.deathrace.design import Team
from sprites.palette import MUTED
from store.errors import FileError

STOCK_HINT = "Start one of your own from this. Or drop a MegaMek .blk file on the window."


class Exhibit(Entry):
    build: Build | FileError
    path: Path | None = None
    """Where it is, if it is the player's to delete."""


class Depot(MenuScreen, Scene):
    menu: LongMenu

    def __init__(self, shell: Shell, closed: Callable[[], object] = lambda: None) -> None:
        super().__init__(shell)
        self._closed = closed
        self.menu = LongMenu(self._rows(), shell.sound.menu, LIST)

    @property
    def exhibit(self) -> Exhibit:
        assert isinstance(self.menu.row, Exhibit)
        return self.menu.row

    def restock(self, name: str | None = None) -> None:
        rows, wanted = self._rows(), name or self.exhibit.label
        found = (index for index, row in enumerate(rows) if row.label == wanted)
        self.menu.show(rows, next(found, self.menu.focus))

    def offer_design(self, name: str) -> None:
        self.restock(name)

    def press(self, press: Press) -> None:
        if Action.RESTART in press:
            self._delete()
        else:
            super().press(press)

    def leave(self) -> None:
        self._closed()

    def draw_world(self) -> None:
        panels.draw_floor(self.shell)

    def draw(self, page: Page) -> None:
        page.heading("Garage", "Death Race teams and vehicles", y=panels.HEADING_Y)
        self.menu.draw_list(page)
        build = self.exhibit.build
        if isinstance(build, FileError):
            page.panel(panels.STAGE, CARD)
            page.paragraph(fault_text(build), panels.STAGE.inflate(-48, -48), 17, WARNING)
        else:
            draw_build(page, build)
        panels.draw_help(page, self.exhibit.hint)
        *prompts, back = self.prompts()
        delete = [Prompt("Delete", (Action.RESTART,), self._delete)] if self.exhibit.path else []
        draw_prompts(page, [*prompts, *delete, back])

    def _rows(self) -> list[Row]:
        groups = {
            "Unsaved drafts": [self._own(found, draft=True) for found in shelf.drafts()],
            "Your own": [self._own(found, draft=False) for found in shelf.own()],
            "Stock teams": [self._stock(team) for team in shipped_teams()],
            "Stock vehicles": [self._stock(design) for design in shipped_vehicles()],
        }
        return [row for title, rows in groups.items() if rows for row in (Heading(title), *rows)]

    def _own(self, found: Filed | FileError, *, draft: bool) -> Exhibit:
        if isinstance(found, FileError):
            hint = "Mend this file in a text editor, or delete it."
            row = Exhibit(
                Path(found.path).name, None, hint, note="Cannot be read", note_colour=WARNING
            )
            row.build = found
        elif draft:
            row = _exhibit(found.build, "Work that was never saved. Open it to carry on.")
            row.act = lambda: self._open(Bench(self.shell, found.build, draft=found.path))
        else:
            row = _exhibit(found.build, "Open it to change it.")
            row.act = lambda: self._open(Bench(self.shell, found.build, filed=found))
        row.path = Path(found.path)
        return row

    def _stock(self, build: Build) -> Exhibit:
        row = _exhibit(build, STOCK_HINT)
        row.act = partial(self._copy, build)
        return row

    def _copy(self, build: Build) -> None:
        self._open(Bench(self.shell, replace(build, name=shelf.free_name(f"My {build.name}"))))

    def _open(self, bench: Bench) -> None:
        self.shell.open(Bay(bench, lambda: self.restock(bench.build.name)))

    def _delete(self) -> None:
        if path := self.exhibit.path:
            ask_to_delete(self.shell, path, self.exhibit.label, self.restock)


def _exhibit(build: Build, hint: str) -> Exhibit:
    if shelf.faults(build):
        note, colour = "Illegal", WARNING
    elif isinstance(build, Team):
        note, colour = f"Team of {len(build.vehicles)}, BV {team_value(build)}", MUTED
    else:
        note, colour = f"{build.tons} t {build.motive}, BV {battle_value(build)}", MUTED
    row = Exhibit(build.name, None, hint, note=note, note_colour=colour)
    row.build = build
    return row
