"""The title screen's Tabletop entry: a choice of turn-based game, or of a saved match."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.garage.filing import telling
from game.screens.garage.rows import Entry, Heading, LongMenu
from game.screens.garage.shelf import remove
from game.screens.kit.page import MARGIN, Page
from game.screens.kit.prompts import Prompt, draw_prompts
from game.screens.kit.question import Question
from game.screens.kit.widgets import Row
from game.screens.screen import MenuScreen
from game.screens.turns.games import GAMES, resume, tabletop
from game.shell import Shell
from race.saves.files import ENDING, head_of, saves_folder
from store.errors import FileError

LIST = FRect(MARGIN, 200, 460, 360)


class GameShelf(MenuScreen):
    menu: LongMenu

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._stale = False
        self.menu = LongMenu(self._rows(), shell.sound.menu, LIST)

    def press(self, press: Press) -> None:
        if Action.RESTART in press:
            self._ask_to_delete()
        else:
            super().press(press)

    def update(self, dt_s: float) -> None:
        if self._stale:
            self._stale = False
            self.menu.show(self._rows(), self.menu.focus)
        super().update(dt_s)

    def draw(self, page: Page) -> None:
        page.shade(LIST.right + 20, 520, 0.92)
        page.heading("Tabletop", "Turn by turn", y=150)
        self.menu.draw_list(page)
        page.paragraph(self.menu.row.hint, (MARGIN + 12, LIST.bottom + 12, LIST.w, 76), 18)
        delete = Prompt("Delete", (Action.RESTART,), self._ask_to_delete)
        draw_prompts(page, [*self.prompts(), *[delete] * (self.menu.row in self._saves)])

    def _rows(self) -> list[Row]:
        games = [Entry(g.title, partial(self._open, mode), g.about) for mode, g in GAMES.items()]
        self._saves: dict[Row, Path] = {
            Entry(path.stem, partial(self._resume, path), "Carry on from where it was saved."): path
            for path in _saved_matches()
        }
        saved = [Heading("Saved matches"), *self._saves] if self._saves else []
        return [Heading("New match"), *games, *saved]

    def _open(self, mode: str) -> None:
        self._stale = True
        self.shell.open(tabletop(mode).set_up(self.shell))

    def _resume(self, path: Path) -> None:
        self._stale = True
        with telling(self.shell):
            resume(self.shell, path)

    def _ask_to_delete(self) -> None:
        def delete(path: Path) -> None:
            self._stale = True
            with telling(self.shell):
                remove(path)

        if path := self._saves.get(self.menu.row):
            text, answers = (
                f"“{path.stem}” will be gone for good.",
                {"Delete": partial(delete, path)},
            )
            self.shell.open(Question(self.shell, "Delete this save?", text, answers, focus=-1))


def _saved_matches() -> list[Path]:
    """Newest first."""
    found = []
    for path in saves_folder().glob(f"*{ENDING}"):
        with suppress(FileError, OSError):
            found += [(path.stat().st_mtime, path)] * (head_of(path).mode in GAMES)
    return [path for _, path in sorted(found, reverse=True)]
