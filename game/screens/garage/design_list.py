"""A list of things to work on: drafts, the player's own, and stock to start from."""

from abc import abstractmethod
from pathlib import Path
from typing import Generic, TypeVar

from game.input.actions import Action, Press
from game.screens.garage import panels
from game.screens.garage.filing import ask_to_delete
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.lists import HeadingRow, ListRow, ScrollingMenu
from game.ui.page import Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.widgets import Row
from store.errors import FileError

T = TypeVar("T")

DRAFT_HINT = "Work that was never saved. Open it to carry on."


class DesignRow(ListRow, Generic[T]):
    shown: T | FileError
    path: Path | None = None
    """Where it is, if it is the player's to delete."""


def unreadable(error: FileError) -> DesignRow[T]:
    path, hint = Path(error.path), "Mend this file in a text editor, or delete it."
    row = DesignRow[T](path.name, None, hint, note="Cannot be read", note_colour=panels.WARNING)
    row.shown, row.path = error, path
    return row


class DesignListScreen(MenuScreen, Generic[T]):
    has_world = True
    menu: ScrollingMenu

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = ScrollingMenu(self._rows(), shell.sound.menu, panels.LIST)

    @abstractmethod
    def groups(self) -> dict[str, list[DesignRow[T]]]:
        """By heading. An empty one is left out."""

    @property
    def exhibit(self) -> DesignRow[T]:
        assert isinstance(self.menu.row, DesignRow)
        return self.menu.row

    def restock(self, name: str | None = None) -> None:
        """The focus goes to the exhibit of that name, or stays with the one that had it."""
        rows = self._rows()
        labels = [row.label if isinstance(row, DesignRow) else None for row in rows]
        wanted = filter(None, (name, self.exhibit.label))
        found = (labels.index(label) for label in wanted if label in labels)
        self.menu.show(rows, next(found, self.menu.focus))

    def press(self, press: Press) -> None:
        if Action.RESTART in press:
            self._delete()
        else:
            super().press(press)

    def draw_world(self) -> None:
        panels.draw_floor(self.shell)

    def draw_footer(self, page: Page, *more: Prompt) -> None:
        panels.draw_help(page, self.exhibit.hint)
        *prompts, back = self.prompts()
        delete = [Prompt("Delete", (Action.RESTART,), self._delete)] if self.exhibit.path else []
        draw_prompts(page, [*prompts, *delete, *more, back])

    def _rows(self) -> list[Row]:
        groups = self.groups().items()
        return [row for title, rows in groups if rows for row in (HeadingRow(title), *rows)]

    def _delete(self) -> None:
        if path := self.exhibit.path:
            ask_to_delete(self.shell, path, self.exhibit.label, self.restock)
