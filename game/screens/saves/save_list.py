"""The list of saved races and games. Only the one in focus is opened."""

from functools import partial
from pathlib import Path

from game.input.actions import Action
from game.profile.saves import is_autosave, saves
from game.screens.dialogs.question import ask_to_delete
from game.screens.file_list import LIST, PREVIEW, FileListScreen
from game.screens.replays.library_cards import date_and_time, track_plan
from game.ui.cards import CARD, draw_fault
from game.ui.lists import ListRow
from game.ui.page import Page
from game.ui.prompts import Prompt
from race.replay.format import Head
from race.saves.files import head_of
from sprites.cache import Cache
from sprites.palette import MUTED
from store.errors import FileError, read_or_error
from store.files import delete_file

CARD_AREA = PREVIEW.move_to(height=LIST.h)
HEADS_KEPT = 32
AUTOSAVE_STAYS = "It stays until you finish or save again."
EMPTY = "Save from the pause menu at any moment, or drop a saved race on the window."


class SavesScreen(FileListScreen):
    heading, when_empty = "Saved races", ("Nothing is saved yet", EMPTY)

    def uncovered(self) -> None:
        self._heads: Cache[Path, Head | FileError] = Cache(HEADS_KEPT)
        self.paths = list(found := saves())
        rows = [ListRow(path.stem, self._resume, note=date_and_time(found[path])) for path in found]
        self.show(rows, self.files.focus, f"{len(rows)} in all")

    def file_prompts(self) -> list[Prompt]:
        path = self.paths[self.files.focus]
        delete = partial(delete_file, path)
        ask = partial(ask_to_delete, self.shell, "save", path.stem, delete, self.uncovered)
        resume = Prompt("Continue", (Action.CONFIRM,), self._resume)
        return [resume, Prompt("Delete", (Action.AIM,), ask)]

    def draw_preview(self, page: Page) -> None:
        page.panel(CARD_AREA, CARD)
        path, inside = self.paths[self.files.focus], CARD_AREA.inflate(-44, -44)
        head = self._heads.get(path, partial(read_or_error, head_of, path))
        if isinstance(head, FileError):
            draw_fault(page, inside, "This cannot be resumed", head)
            return
        page.picture(head.outline, partial(track_plan, head), inside.move_to(height=inside.h - 76))
        page.text(head.title, (inside.x, inside.bottom - 42), 26, bold=True, width=inside.w)
        stays = AUTOSAVE_STAYS if is_autosave(path) else "The save stays until you delete it."
        page.text(stays, (inside.x, inside.bottom - 10), 16, MUTED, width=inside.w)

    def _resume(self) -> None:
        """Whatever that race goes on to save will head the list."""
        self.shell.go.saved_game(self.paths[self.files.focus])
        if self.shell.stack[-1] is not self:
            self.files.focus = 0
