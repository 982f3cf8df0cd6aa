"""The garage's front door: drafts, the player's own cars and the stock cars to start from."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.input.actions import Action, Press
from game.screens.garage import design_files, panels
from game.screens.garage.design_files import Filed
from game.screens.garage.design_list import DRAFT_HINT, DesignListScreen, DesignRow, unreadable
from game.screens.garage.workbench import Workbench
from game.screens.garage.workshop import WorkshopScreen
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.page import Page
from game.ui.prompts import Prompt
from rules.cars.car import Car, build
from rules.cars.catalogue import shipped_designs
from rules.cars.design import Design
from sprites.palette import MUTED, RED
from store.errors import FileError

KINDS = {"f1": "Stock F1 cars", "offroad": "Stock off-road cars", "road": "Stock road cars"}
OWN_HINT = "Open it to change it, copy it, try it or print its record sheet."
STOCK_HINT = "Build a car of your own, starting from this one. The stock car stays as it is."


class GarageScreen(DesignListScreen[Car]):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shell.tracks.refresh()

    def press(self, press: Press) -> None:
        if Action.NEXT_TARGET in press and Action.RESTART not in press:
            self._open_depot()
        else:
            super().press(press)

    def draw(self, page: Page) -> None:
        page.heading("Garage", "Choose a car to work on", y=panels.HEADING_Y)
        self.menu.draw_list(page)
        car = self.exhibit.shown
        if isinstance(car, FileError):
            _draw_fault(page, car)
        else:
            panels.draw_car(page, car, car, self.shell.settings.metric)
        self.draw_footer(page, Prompt("Death Race teams", (Action.NEXT_TARGET,), self._open_depot))

    def _open_depot(self) -> None:
        from game.screens.deathrace.builder.depot import Depot  # Here, for a quick start.

        self.shell.open(Depot(self.shell))

    def groups(self) -> dict[str, list[DesignRow[Car]]]:
        stock = [design for _, design in shipped_designs()]
        return {
            "Unsaved drafts": [self._own(found, draft=True) for found in design_files.drafts()],
            "Your cars": [self._own(found, draft=False) for found in design_files.own_cars()],
            **{
                title: [self._stock(design) for design in stock if design.kind == kind]
                for kind, title in KINDS.items()
            },
        }

    def _own(self, found: Filed | FileError, *, draft: bool) -> DesignRow[Car]:
        if isinstance(found, FileError):
            return unreadable(found)
        design = found.design
        if draft:
            row = _exhibit(design, DRAFT_HINT)
            row.act = lambda: self._open(Workbench(design, draft=found.path))
        else:
            row = _exhibit(design, OWN_HINT)
            row.act = lambda: self._open(Workbench(design, filed=found))
        row.path = found.path
        return row

    def _stock(self, design: Design) -> DesignRow[Car]:
        row = _exhibit(design, STOCK_HINT)
        row.act = partial(self._copy, design)
        return row

    def _copy(self, design: Design) -> None:
        self._open(Workbench(replace(design, name=design_files.free_name(f"My {design.name}"))))

    def _open(self, bench: Workbench) -> None:
        self.shell.open(WorkshopScreen(self.shell, bench, lambda: self.restock(bench.design.name)))


def _exhibit(design: Design, hint: str) -> DesignRow[Car]:
    car = build(design)
    livery = car.spec.look.livery
    row = DesignRow[Car](design.name, None, hint, marks=[livery.body, livery.trim])
    row.note, row.note_colour = (
        ("Illegal", panels.WARNING) if car.problems else (f"${car.sheet.cost:,}", MUTED)
    )
    row.shown = car
    return row


def _draw_fault(page: Page, error: FileError) -> None:
    area = panels.STAGE.union(panels.VERDICT)
    page.panel(area, CARD)
    inside = area.inflate(-56, -56)
    page.text("This file cannot be read", (inside.x, inside.y + 14), 24, RED, bold=True)
    why = FileError(Path(error.path).name, error.cause, error.place)
    page.paragraph(str(why), (inside.x, inside.y + 48, inside.w, inside.h - 48), 17)
