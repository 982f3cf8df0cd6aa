"""The garage's front door: drafts, the player's own cars and the stock cars to start from."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import FRect

from game.input.actions import Action, Press
from game.screens.cards import CARD
from game.screens.garage import panels, shelf
from game.screens.garage.filing import ask_to_delete
from game.screens.garage.rows import Entry, Heading, LongMenu
from game.screens.garage.shelf import Filed
from game.screens.garage.workbench import Workbench
from game.screens.garage.workshop import Workshop
from game.screens.kit.page import MARGIN, Page
from game.screens.kit.prompts import Prompt, draw_prompts
from game.screens.kit.widgets import Row
from game.screens.screen import MenuScreen, Scene
from game.shell import Shell
from rules.cars.car import Car, build
from rules.cars.catalogue import shipped_designs
from rules.cars.design import Design
from sprites.palette import MUTED, RED, WHITE, mix
from store.errors import FileError

LIST = FRect(MARGIN, panels.TOP, 640, 500)
KINDS = {"f1": "Stock F1 cars", "offroad": "Stock off-road cars", "road": "Stock road cars"}
WARNING = mix(RED, WHITE, 0.3)
DRAFT_HINT = "Work that was never saved. Open it to carry on."
OWN_HINT = "Open it to change it, copy it, try it or print its record sheet."
STOCK_HINT = "Build a car of your own, starting from this one. The stock car stays as it is."


class Exhibit(Entry):
    car: Car | FileError
    path: Path | None
    """Where it is, if it is the player's to delete."""


class Forecourt(MenuScreen, Scene):
    menu: LongMenu

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shell.tracks.refresh()
        self.menu = LongMenu(self._rows(), shell.sound.menu, LIST)

    @property
    def exhibit(self) -> Exhibit:
        assert isinstance(self.menu.row, Exhibit)
        return self.menu.row

    def press(self, press: Press) -> None:
        if Action.RESTART in press:
            self._delete()
        elif Action.NEXT_TARGET in press:
            self._open_depot()
        else:
            super().press(press)

    def draw_world(self) -> None:
        panels.draw_floor(self.shell)

    def draw(self, page: Page) -> None:
        page.heading("Garage", "Choose a car to work on", y=panels.HEADING_Y)
        self.menu.draw_list(page)
        car = self.exhibit.car
        if isinstance(car, FileError):
            _draw_fault(page, car)
        else:
            panels.draw_car(page, car, car, self.shell.settings.metric)
        panels.draw_help(page, self.exhibit.hint)
        *prompts, back = self.prompts()
        delete = [Prompt("Delete", (Action.RESTART,), self._delete)] if self.exhibit.path else []
        teams = Prompt("Death Race teams", (Action.NEXT_TARGET,), self._open_depot)
        draw_prompts(page, [*prompts, *delete, teams, back])

    def _open_depot(self) -> None:
        from game.screens.deathrace.builder.depot import Depot  # Here, for a quick start.

        self.shell.open(Depot(self.shell))

    def _rows(self) -> list[Row]:
        stock = [design for _, design in shipped_designs()]
        groups = {
            "Unsaved drafts": [self._own(found, draft=True) for found in shelf.drafts()],
            "Your cars": [self._own(found, draft=False) for found in shelf.own_cars()],
            **{
                title: [self._stock(design) for design in stock if design.kind == kind]
                for kind, title in KINDS.items()
            },
        }
        return [row for title, rows in groups.items() if rows for row in (Heading(title), *rows)]

    def _own(self, found: Filed | FileError, *, draft: bool) -> Exhibit:
        if isinstance(found, FileError):
            path, hint = Path(found.path), "Mend this file in a text editor, or delete it."
            row = Exhibit(path.name, None, hint, note="Cannot be read", note_colour=WARNING)
            row.car, row.path = found, path
            return row
        design = found.design
        if draft:
            row = _exhibit(design, DRAFT_HINT)
            row.act = lambda: self._open(Workbench(design, draft=found.path))
        else:
            row = _exhibit(design, OWN_HINT)
            row.act = lambda: self._open(Workbench(design, filed=found))
        row.path = found.path
        return row

    def _stock(self, design: Design) -> Exhibit:
        row = _exhibit(design, STOCK_HINT)
        row.act = partial(self._copy, design)
        return row

    def _copy(self, design: Design) -> None:
        self._open(Workbench(replace(design, name=shelf.free_name(f"My {design.name}"))))

    def _open(self, bench: Workbench) -> None:
        self.shell.open(Workshop(self.shell, bench, partial(self._restock, bench)))

    def _restock(self, bench: Workbench | None = None) -> None:
        """The focus goes to the car just worked on, or stays with the one that had it."""
        rows = self._rows()
        labels = [row.label if isinstance(row, Exhibit) else None for row in rows]
        wanted = [*([bench.design.name] if bench else []), self.exhibit.label]
        found = (labels.index(label) for label in wanted if label in labels)
        self.menu.show(rows, next(found, self.menu.focus))

    def _delete(self) -> None:
        if path := self.exhibit.path:
            ask_to_delete(self.shell, path, self.exhibit.label, self._restock)


def _exhibit(design: Design, hint: str) -> Exhibit:
    car = build(design)
    livery = car.spec.look.livery
    row = Exhibit(design.name, None, hint, marks=[livery.body, livery.trim])
    row.note, row.note_colour = (
        ("Illegal", WARNING) if car.problems else (f"${car.sheet.cost:,}", MUTED)
    )
    row.car, row.path = car, None
    return row


def _draw_fault(page: Page, error: FileError) -> None:
    area = panels.STAGE.union(panels.VERDICT)
    page.panel(area, CARD)
    inside = area.inflate(-56, -56)
    page.text("This file cannot be read", (inside.x, inside.y + 14), 24, RED, bold=True)
    why = FileError(Path(error.path).name, error.cause, error.place)
    page.paragraph(str(why), (inside.x, inside.y + 48, inside.w, inside.h - 48), 17)
