"""The garage's first screen: drafts, the player's own designs, and stock ones to start from."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.input.actions import Action, Press
from game.profile.designs import DesignFile
from game.screens.dialogs.question import ask_to_delete
from game.screens.garage import panels
from game.screens.garage.editor import DesignKind
from game.screens.garage.workbench import Workbench
from game.screens.garage.workshop import WorkshopScreen
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.cards import CARD, draw_fault
from game.ui.lists import ListRow, ScrollingMenu, section
from game.ui.page import Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.widgets import Row
from sprites.palette import MUTED
from store.errors import FileError
from store.files import delete_file


class DesignRow(ListRow):
    """A row whose id is its design's name."""

    design: Any
    """The design, or the `FileError` of a file that cannot be read."""
    path: Path | None = None
    """The design's file, if it is the player's to delete."""


class GarageScreen(MenuScreen):
    has_world = True
    menu: ScrollingMenu

    def __init__(
        self, shell: Shell, kind: DesignKind[Any], on_close: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(shell)
        self._kind, self._on_close = kind, on_close
        self.menu = ScrollingMenu(self._rows(), shell.sound.menu, panels.LIST)

    @property
    def selected(self) -> DesignRow:
        assert isinstance(self.menu.row, DesignRow)
        return self.menu.row

    def refresh(self, name: str | None = None) -> None:
        """The focus goes to the design of that name, or stays with the one that had it."""
        rows = self._rows()
        ids = [row.id for row in rows]
        found = (ids.index(each) for each in (name, self.selected.id) if each and each in ids)
        self.menu.show(rows, next(found, self.menu.focus))

    def offer_design(self, name: str) -> None:
        self.refresh(name)

    def press(self, press: Press) -> None:
        if Action.RESTART in press:
            self._delete()
        elif Action.NEXT_TARGET in press and self._kind.link:
            self.shell.go.to(self._kind.link[1])
        else:
            super().press(press)

    def leave(self) -> None:
        self._on_close()

    def draw_world(self) -> None:
        panels.draw_floor(self.shell)

    def draw(self, page: Page) -> None:
        kind, row = self._kind, self.selected
        page.heading("Garage", kind.subtitle, y=panels.HEADING_Y)
        self.menu.draw_list(page)
        if isinstance(row.design, FileError):
            page.panel(area := panels.STAGE.union(panels.VERDICT), CARD)
            draw_fault(page, area.inflate(-56, -56), "This file cannot be read", row.design)
        else:
            kind.draw(page, row.design, self.shell.settings.metric)
        panels.draw_help(page, row.hint)
        *prompts, back = self.prompts()
        if row.path:
            prompts.append(Prompt("Delete", (Action.RESTART,), self._delete))
        if kind.link:
            label, place = kind.link
            prompts.append(Prompt(label, (Action.NEXT_TARGET,), partial(self.shell.go.to, place)))
        draw_prompts(page, [*prompts, back])

    def _rows(self) -> list[Row]:
        kind = self._kind
        drafts = (self._own_row(file, draft=True) for file in kind.store.drafts())
        saved = (self._own_row(file, draft=False) for file in kind.store.files())
        rows = [*section("Unsaved drafts", drafts), *section("Your own", saved)]
        starters = kind.starters()
        for title, stock in kind.stock().items():
            copies = (self._row(each, partial(self._copy, each), kind.stock_hint) for each in stock)
            new = [self._new_row(*starters[title])] if title in starters else []
            rows += section(title, [*new, *copies])
        return rows

    def _new_row(self, label: str, design: Any) -> DesignRow:
        hint = "Start from a sound, plain design, with room and money to spare."
        row = DesignRow(label, partial(self._copy, design), hint, note="+")
        row.design = design
        return row.known_as(design.name)

    def _own_row(self, file: DesignFile[Any] | FileError, *, draft: bool) -> DesignRow:
        if isinstance(file, FileError):
            name, hint = Path(file.path).name, "Mend this file in a text editor, or delete it."
            row = DesignRow(name, None, hint, note="Cannot be read", note_colour=panels.WARNING)
            row.design, row.id = file, name
        elif draft:
            hint = "Work that was never saved. Open it to carry on."
            row = self._row(file.design, partial(self._open, file.design, draft=file.path), hint)
        else:
            hint = "Open it to change it or to copy it."
            row = self._row(file.design, partial(self._open, file.design, file), hint)
        row.path = Path(file.path)
        return row

    def _row(self, design: Any, act: Callable[[], object], hint: str) -> DesignRow:
        summary, marks = self._kind.summary(design), self._kind.colours(design)
        note, colour = (summary, MUTED) if summary else ("Illegal", panels.WARNING)
        row = DesignRow(design.name, act, hint, note=note, note_colour=colour, marks=marks)
        row.design = design
        return row.known_as(design.name)

    def _copy(self, design: Any) -> None:
        self._open(replace(design, name=self._kind.store.free_name(f"My {design.name}")))

    def _open(
        self, design: Any, file: DesignFile[Any] | None = None, draft: Path | None = None
    ) -> None:
        bench = Workbench(self._kind.store, design, file, draft)
        editor = self._kind.editor(self.shell, bench)
        self.shell.open(WorkshopScreen(editor, lambda: self.refresh(bench.design.name)))

    def _delete(self) -> None:
        if path := self.selected.path:
            delete = partial(delete_file, path)
            ask_to_delete(self.shell, "design", self.selected.label, delete, self.refresh)
