"""The list of saved races and games. Only the one in focus is opened."""

import time
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.profile.saves import is_autosave, saves
from game.screens.dialogs.question import QuestionDialog
from game.screens.screen import Screen
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from race.replay.format import Head
from race.saves.files import head_of
from sprites import vector
from sprites.cache import Cache
from sprites.palette import ACCENT, MUTED, NIGHT, RED, SLATE, TEXT
from store.errors import FileError

FIRST_ROW = FRect(MARGIN, 128, 700, 50)
ROW_PITCH = 57
ROWS = 9
PREVIEW = FRect(WIDTH - MARGIN - 412, FIRST_ROW.y, 412, ROWS * ROW_PITCH - 7)
HEADS_KEPT = 32
AUTOSAVE_STAYS = "It stays until you finish or save again."
EMPTY = "Save from the pause menu at any moment, or drop a saved race on the window."


class SavesScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.index = self._top = 0
        self._refresh()

    def press(self, press: Press) -> None:
        if Action.BACK in press:
            self.back()
        elif not self.paths:
            return
        elif press & {Action.UP, Action.DOWN}:
            self._move(-1 if Action.UP in press else 1)
        elif Action.CONFIRM in press:
            self._resume()
        elif Action.AIM in press:
            self._ask_delete()

    def update(self, dt_s: float) -> None:
        if self._stale:
            self._refresh()

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 232))
        back = Prompt("Back", (Action.BACK,), self.back)
        page.heading("Saved races", f"{len(self.paths)} in all" if self.paths else "")
        if not self.paths:
            page.text("Nothing is saved yet", (WIDTH / 2, 320), 30, anchor="center", bold=True)
            page.text(EMPTY, (WIDTH / 2, 364), 19, MUTED, anchor="center")
            draw_prompts(page, [back])
            return
        self._draw_list(page)
        self._draw_preview(page, self.paths[self.index])
        asks = [
            Prompt("Move", (Action.UP, Action.DOWN)),
            Prompt("Continue", (Action.CONFIRM,), self._resume),
            Prompt("Delete", (Action.AIM,), self._ask_delete),
        ]
        draw_prompts(page, [*asks, back])

    def _draw_list(self, page: Page) -> None:
        page.spot(page.window, Hotspot(wheel=lambda notch: self._move(-notch)))
        for row, path in enumerate(self.paths[self._top :][:ROWS]):
            area, index = FIRST_ROW.move(0, row * ROW_PITCH), self._top + row
            lit, y = index == self.index, area.centery
            page.slab(area, ACCENT if lit else SLATE, 1.0 if lit else 0.62)
            page.text(path.stem, (area.x + 24, y), 20, NIGHT if lit else TEXT, bold=True, width=490)
            when = time.strftime("%d %b %Y, %H:%M", time.localtime(self._written_s[path]))
            page.text(when, (area.right - 24, y), 15, NIGHT if lit else MUTED, anchor="midright")
            page.spot(area, Hotspot(click=partial(self._click, index)))
        if len(self.paths) > ROWS:
            step = PREVIEW.h / len(self.paths)
            thumb = (FIRST_ROW.right + 10, PREVIEW.y + self._top * step, 5, max(ROWS * step, 6))
            page.panel(thumb, MUTED)

    def _draw_preview(self, page: Page, path: Path) -> None:
        page.panel(PREVIEW, CARD)
        inside, head = PREVIEW.inflate(-44, -44), self._heads.get(path, partial(_head, path))
        if isinstance(head, FileError):
            page.text("This cannot be resumed", (inside.x, inside.y + 12), 24, RED, bold=True)
            page.paragraph(head.brief, inside.move(0, 40).move_to(height=300), 16)
            return
        if len(head.outline) > 2:
            plan = inside.move_to(height=inside.h - 76)
            page.picture(head.outline, partial(_plan, head), plan)
        page.text(head.title, (inside.x, inside.bottom - 42), 26, bold=True, width=inside.w)
        stays = AUTOSAVE_STAYS if is_autosave(path) else "The save stays until you delete it."
        page.text(stays, (inside.x, inside.bottom - 10), 16, MUTED, width=inside.w)

    def _refresh(self) -> None:
        self._written_s, self._stale = saves(), False
        self._heads: Cache[Path, Head | FileError] = Cache(HEADS_KEPT)
        self.paths = list(self._written_s)
        self._select(self.index)

    def _move(self, step: int) -> None:
        self.shell.sound.menu("move")
        self._select((self.index + step) % len(self.paths))

    def _select(self, index: int) -> None:
        self.index = max(min(index, len(self.paths) - 1), 0)
        top = min(max(self._top, self.index - ROWS + 1), self.index)
        self._top = max(min(top, len(self.paths) - ROWS), 0)

    def _click(self, index: int) -> None:
        """A second click resumes it."""
        if index == self.index:
            self._resume()
        else:
            self._select(index)

    def _resume(self) -> None:
        self.shell.sound.menu("confirm")
        self.shell.go.saved_game(self.paths[self.index])
        if self.shell.stack[-1] is not self:
            self.index, self._stale = 0, True

    def _ask_delete(self) -> None:
        path = self.paths[self.index]
        text, answers = (
            f"{path.stem} will be gone for good.",
            {"Delete": lambda: self._delete(path)},
        )
        self.shell.open(QuestionDialog(self.shell, "Delete this save?", text, answers, focus=1))

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.shell.tell(FileError(path, f"cannot delete: {error.strerror}").brief)
        self._refresh()


def _head(path: Path) -> Head | FileError:
    try:
        return head_of(path)
    except FileError as error:
        return error


def _plan(head: Head, size: tuple[int, int]) -> pygame.Surface:
    lap = vector.centred(head.points, (0.9 * size[0], 0.9 * size[1]))
    path, width = vector.through(lap) + "Z", size[1] / 60
    start = vector.disc(lap[0].real, lap[0].imag, width * 1.3, ACCENT)
    return vector.render(vector.line(path, TEXT, width) + start, size, 1)
