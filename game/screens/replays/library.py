"""The list of the player's replays. Only those in view are opened."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.export.folder import export_folder
from game.input.actions import Action, Press
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.text_entry import TextDialog
from game.screens.replays.library_cards import draw_card, draw_row
from game.screens.screen import Screen
from game.shell import Shell
from game.ui.menu import Menu
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.widgets import Button, Row
from race.replay.library import (
    LONGEST_NAME,
    RECENT_LIMIT_MB,
    LibraryEntry,
    ReplayLibrary,
    ReplaySummary,
    read_card,
)
from sprites.cache import Cache
from sprites.palette import MUTED, NIGHT, SLATE
from store.errors import FileError

FIRST_ROW = FRect(MARGIN, 124, 650, 64)
ROW_PITCH = 66
ROWS = 8
PREVIEW = FRect(WIDTH - MARGIN - 468, FIRST_ROW.y, 468, 338)
FIRST_BUTTON = FRect(PREVIEW.x, PREVIEW.bottom + 8, PREVIEW.w, 33)
BUTTON_PITCH = 37j
CARDS_KEPT = 64
PRUNING = f"Past {RECENT_LIMIT_MB} MB, the oldest of the rest are deleted."
EMPTY = (
    "Every race that you drive or watch is recorded here. Drop a replay on the window to play it."
)


class LibraryScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._library = ReplayLibrary()
        self._cards: Cache[LibraryEntry, ReplaySummary | FileError] = Cache(CARDS_KEPT)
        self.entries = self._library.entries()
        self.index = self._top = 0
        self.on_buttons = False
        """The buttons have the focus, not the list."""
        self._stale = False
        self._keep = Button("Keep", self._toggle_kept)
        rows: list[Row] = [
            Button("Play", self._play),
            self._keep,
            Button("Rename", self._ask_name),
            Button("Save a copy for a friend", self._copy),
            Button("Delete", self._ask_delete),
        ]
        self.menu = Menu(rows, shell.sound.menu)

    @property
    def entry(self) -> LibraryEntry:
        return self.entries[self.index]

    def press(self, press: Press) -> None:
        if self.on_buttons and press & {Action.BACK, Action.LEFT}:
            self.on_buttons, self.menu.focus = False, 0
        elif Action.BACK in press:
            self.back()
        elif not self.entries:
            return
        elif self.on_buttons:
            self.menu.press(press)
        elif press & {Action.UP, Action.DOWN}:
            self.shell.sound.menu("move")
            self._select((self.index + (-1 if Action.UP in press else 1)) % len(self.entries))
        elif Action.RIGHT in press:
            self.on_buttons, self.menu.focus = True, 1
        elif Action.CONFIRM in press:
            self._play()

    def update(self, dt_s: float) -> None:
        if self._stale:
            self._refresh(self.entry)
        self.menu.update(dt_s)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 232))
        kept = sum(entry.kept for entry in self.entries)
        back = Prompt("Back", (Action.BACK,), self.back)
        if not self.entries:
            page.heading("Replays")
            page.text("No replays yet", (WIDTH / 2, 320), 30, anchor="center", bold=True)
            page.text(EMPTY, (WIDTH / 2, 364), 19, MUTED, anchor="center")
            draw_prompts(page, [back])
            return
        page.heading("Replays", f"{len(self.entries)} in all, {kept} kept. {PRUNING}")
        draw_card(page, PREVIEW, self.entry, self._card(self.entry))
        self._draw_buttons(page)
        self._draw_list(page)
        if self.on_buttons:
            asks = [Prompt("Select", (Action.CONFIRM,)), Prompt("The list", (Action.LEFT,))]
        else:
            more = Prompt("Keep, rename, copy or delete", (Action.RIGHT,))
            asks = [Prompt("Play", (Action.CONFIRM,), self._play), more]
        draw_prompts(page, [Prompt("Move", (Action.UP, Action.DOWN)), *asks, back])

    def _draw_buttons(self, page: Page) -> None:
        self._keep.label = "Stop keeping" if self.entry.kept else "Keep"
        if self.on_buttons:
            self.menu.draw(page, FIRST_BUTTON, BUTTON_PITCH)
            return
        for index, row in enumerate(self.menu.rows):
            area = FIRST_BUTTON.move(0, index * BUTTON_PITCH.imag)
            page.slab(area, SLATE, 0.62)
            row.draw(page, area, False, row.adjust)
            page.spot(area, Hotspot(click=row.confirm, hover=partial(self._point_at, index)))

    def _draw_list(self, page: Page) -> None:
        whole = FIRST_ROW.move_to(height=ROWS * ROW_PITCH - 2)
        page.spot(page.window, Hotspot(wheel=lambda notch: self._scroll(self._top - notch)))
        for row, entry in enumerate(self.entries[self._top :][:ROWS]):
            area, index = FIRST_ROW.move(0, row * ROW_PITCH), self._top + row
            draw_row(page, area, entry, self._card(entry), index == self.index)
            page.spot(area, Hotspot(click=partial(self._click, index)))
        if (beyond := len(self.entries) - ROWS) > 0:
            height = max(whole.h * ROWS / len(self.entries), 24)
            top = whole.y + (whole.h - height) * self._top / beyond
            page.panel((whole.right + 8, top, 5, height), MUTED)

    def _card(self, entry: LibraryEntry) -> ReplaySummary | FileError:
        def read() -> ReplaySummary | FileError:
            try:
                return read_card(entry.path)
            except FileError as error:
                return error

        return self._cards.get(entry, read)

    def _point_at(self, button: int) -> None:
        self.on_buttons, self.menu.focus = True, button

    def _click(self, index: int) -> None:
        """A second click plays it."""
        if index == self.index and not self.on_buttons:
            self._play()
        self.on_buttons = False
        self._select(index)

    def _select(self, index: int) -> None:
        self.index = max(min(index, len(self.entries) - 1), 0)
        self._scroll(min(max(self._top, self.index - ROWS + 1), self.index))

    def _scroll(self, top: int) -> None:
        self._top = max(min(top, len(self.entries) - ROWS), 0)

    def _refresh(self, wanted: LibraryEntry) -> None:
        self.entries, self._stale = self._library.entries(), False
        paths = [entry.path for entry in self.entries]
        self._select(paths.index(wanted.path) if wanted.path in paths else self.index)

    def _change(self, change: Callable[[], LibraryEntry | None]) -> None:
        entry = self.entry
        try:
            entry = change() or entry
        except FileError as error:
            self.shell.tell(error.brief)
        self._refresh(entry)

    def _play(self) -> None:
        self._stale = True
        self.shell.go.replay(self.entry.path)

    def _toggle_kept(self) -> None:
        self._change(partial(self._library.keep, self.entry, kept=not self.entry.kept))

    def _ask_name(self) -> None:
        entry = self.entry
        self.shell.open(
            TextDialog(
                self.shell,
                "Name the replay",
                entry.name,
                lambda name: self._change(partial(self._library.rename, entry, name)),
                longest=LONGEST_NAME,
                fault=lambda name: "" if name.strip() else "A replay needs a name.",
            )
        )

    def _copy(self) -> None:
        def copy() -> None:
            path = self._library.save_copy(self.entry, export_folder())
            self.shell.messages.add(f"The copy is at {path}")

        self._change(copy)

    def _ask_delete(self) -> None:
        def delete() -> None:
            self._change(partial(self._library.delete, self.entry))
            self.on_buttons, self.menu.focus = False, 0

        text = f"{self.entry.name} will be gone for good."
        self.shell.open(
            QuestionDialog(self.shell, "Delete this replay?", text, {"Delete": delete}, focus=1)
        )
