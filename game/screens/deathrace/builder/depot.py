"""The list of Death Race drafts, teams and vehicles, the player's own and the stock ones."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.screens.deathrace.builder import design_files
from game.screens.deathrace.builder.bays import Bay
from game.screens.deathrace.builder.bench import Bench
from game.screens.deathrace.builder.design_files import Build, Filed
from game.screens.deathrace.builder.showcase import draw_build
from game.screens.garage import panels
from game.screens.garage.design_list import DRAFT_HINT, DesignListScreen, DesignRow, unreadable
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.page import Page
from rules.deathrace.catalogue import shipped_teams, shipped_vehicles
from rules.deathrace.construction import battle_value, team_value
from rules.deathrace.design import Team
from rules.deathrace.legality import entry_problems
from sprites.palette import MUTED
from store.errors import FileError

STOCK_HINT = "Start one of your own from this. Or drop a MegaMek .blk file on the window."


class Depot(DesignListScreen[Build]):
    def __init__(self, shell: Shell, closed: Callable[[], object] = lambda: None) -> None:
        super().__init__(shell)
        self._closed = closed

    def offer_design(self, name: str) -> None:
        self.restock(name)

    def leave(self) -> None:
        self._closed()

    def draw(self, page: Page) -> None:
        page.heading("Garage", "Death Race teams and vehicles", y=panels.HEADING_Y)
        self.menu.draw_list(page)
        build = self.exhibit.shown
        if isinstance(build, FileError):
            page.panel(panels.STAGE, CARD)
            page.paragraph(build.brief, panels.STAGE.inflate(-48, -48), 17, panels.WARNING)
        else:
            draw_build(page, build)
        self.draw_footer(page)

    def groups(self) -> dict[str, list[DesignRow[Build]]]:
        return {
            "Unsaved drafts": [self._own(found, draft=True) for found in design_files.drafts()],
            "Your own": [self._own(found, draft=False) for found in design_files.own()],
            "Stock teams": [self._stock(team) for team in shipped_teams()],
            "Stock vehicles": [self._stock(design) for design in shipped_vehicles()],
        }

    def _own(self, found: Filed | FileError, *, draft: bool) -> DesignRow[Build]:
        if isinstance(found, FileError):
            return unreadable(found)
        if draft:
            row = _exhibit(found.build, DRAFT_HINT)
            row.act = lambda: self._open(Bench(self.shell, found.build, draft=found.path))
        else:
            row = _exhibit(found.build, "Open it to change it.")
            row.act = lambda: self._open(Bench(self.shell, found.build, filed=found))
        row.path = found.path
        return row

    def _stock(self, build: Build) -> DesignRow[Build]:
        row = _exhibit(build, STOCK_HINT)
        row.act = partial(self._copy, build)
        return row

    def _copy(self, build: Build) -> None:
        self._open(
            Bench(self.shell, replace(build, name=design_files.free_name(f"My {build.name}")))
        )

    def _open(self, bench: Bench) -> None:
        self.shell.open(Bay(bench, lambda: self.restock(bench.build.name)))


def _exhibit(build: Build, hint: str) -> DesignRow[Build]:
    if entry_problems(build):
        note, colour = "Illegal", panels.WARNING
    elif isinstance(build, Team):
        note, colour = f"Team of {len(build.vehicles)}, BV {team_value(build)}", MUTED
    else:
        note, colour = f"{build.tons} t {build.motive}, BV {battle_value(build)}", MUTED
    row = DesignRow[Build](build.name, None, hint, note=note, note_colour=colour)
    row.shown = build
    return row
