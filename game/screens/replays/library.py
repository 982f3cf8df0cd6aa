"""The list of the player's replays. Only those in view are opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.export.folder import export_folder
from game.input.actions import Action, Press
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import ask_to_delete
from game.screens.dialogs.text_entry import TextDialog
from game.screens.file_list import LIST, PREVIEW, FileListScreen
from game.screens.replays.library_cards import ReplayRow, draw_card
from game.shell import Shell
from game.ui.lists import ScrollingMenu
from game.ui.page import Hotspot, Page
from game.ui.prompts import Prompt
from game.ui.widgets import Button
from race.replay.library import (
    LONGEST_NAME,
    RECENT_LIMIT_MB,
    Library,
    LibraryEntry,
    ReplaySummary,
    read_card,
)
from sprites.cache import Cache
from store.errors import FileError, read_or_error

BUTTONS = FRect(PREVIEW.x, PREVIEW.bottom + 8, PREVIEW.w, 180)
CARDS_KEPT = 64
PRUNING = f"Past {RECENT_LIMIT_MB} MB, the oldest of the rest are deleted."
EMPTY = (
    "Every race that you drive or watch is recorded here. Drop a replay on the window to play it."
)


class LibraryScreen(FileListScreen):
    heading, when_empty = "Replays", ("No replays yet", EMPTY)

    def __init__(self, shell: Shell) -> None:
        self._library, self.entries = Library(), list[LibraryEntry]()
        self._cards: Cache[LibraryEntry, ReplaySummary | FileError] = Cache(CARDS_KEPT)
        self.on_buttons = False
        """The buttons have the focus, not the list."""
        self._keep = Button("Keep", self._toggle_kept)
        rows = [
            Button("Play", self._play),
            self._keep,
            Button("Rename", self._ask_name),
            Button("Save a copy for a friend", partial(self._change, self._copy)),
            Button("Delete", self._ask_delete),
        ]
        self.menu = ScrollingMenu(rows, shell.sound.menu, BUTTONS)
        super().__init__(shell)

    @property
    def entry(self) -> LibraryEntry:
        return self.entries[self.files.focus]

    def uncovered(self) -> None:
        self._refresh(self.entry.path if self.entries else None)

    def press(self, press: Press) -> None:
        if not self.on_buttons:
            super().press(press)
        elif press & {Action.BACK, Action.LEFT}:
            self.on_buttons = False
        else:
            self.menu.press(press)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self.menu.update(dt_s)

    def file_prompts(self) -> list[Prompt]:
        if self.on_buttons:
            return [Prompt("Select", (Action.CONFIRM,)), Prompt("The list", (Action.LEFT,))]
        more = Prompt("Keep, rename, copy or delete", (Action.RIGHT,), self._go_to_buttons)
        return [Prompt("Play", (Action.CONFIRM,), self._play), more]

    def draw_preview(self, page: Page) -> None:
        draw_card(page, PREVIEW, self.entry, self._card(self.entry))
        self._keep.label = "Stop keeping" if self.entry.kept else "Keep"
        self.menu.draw_list(page, active=self.on_buttons, wake=self._go_to_buttons)
        page.spot(LIST, Hotspot(hover=partial(setattr, self, "on_buttons", False)))

    def _card(self, entry: LibraryEntry) -> ReplaySummary | FileError:
        return self._cards.get(entry, partial(read_or_error, read_card, entry.path))

    def _go_to_buttons(self) -> None:
        if not self.on_buttons:
            self.on_buttons, self.menu.focus = True, 1

    def _refresh(self, wanted: Path | None) -> None:
        self.entries = entries = self._library.entries()
        self.on_buttons &= bool(entries)
        rows = [ReplayRow(entry, self._card, self._play) for entry in entries]
        focus = next((n for n, each in enumerate(entries) if each.path == wanted), self.files.focus)
        kept = sum(entry.kept for entry in entries)
        self.show(rows, focus, f"{len(entries)} in all, {kept} kept. {PRUNING}")

    def _change(self, change: Callable[[LibraryEntry], LibraryEntry | None]) -> None:
        with showing_file_errors(self.shell):
            self._refresh((change(self.entry) or self.entry).path)

    def _play(self) -> None:
        self.shell.go.replay(self.entry.path)

    def _toggle_kept(self) -> None:
        self._change(partial(self._library.keep, kept=not self.entry.kept))

    def _ask_name(self) -> None:
        entry = self.entry
        dialog = TextDialog(
            self.shell,
            "Name the replay",
            entry.name,
            lambda name: self._change(lambda _: self._library.rename(entry, name)),
            longest=LONGEST_NAME,
            fault=lambda name: "" if name else "A replay needs a name.",
        )
        self.shell.open(dialog)

    def _copy(self, entry: LibraryEntry) -> None:
        self.shell.messages.add(f"The copy is at {self._library.save_copy(entry, export_folder())}")

    def _ask_delete(self) -> None:
        delete = partial(self._library.delete, self.entry)
        ask_to_delete(self.shell, "replay", self.entry.name, delete, self.uncovered)
