"""The menu over anything that is paused: a race, a match or a replay."""

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from game.destinations import Place
from game.input.actions import DIRECTIONS, Action, Press
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Row
from sprites.palette import AMBER, MUTED

FIRST_ROW = FRect(MARGIN, 192, 420, 44)
ROW_PITCH, ROW_GAP, ROWS_HEIGHT = 51, 7, 420
PAD_LOST = "Your pad was unplugged. Plug it in again, or use the keys."
PAD_BACK = "A pad is plugged in again."


class PauseMenu(MenuScreen):
    def __init__(
        self,
        shell: Shell,
        rows: Sequence[Row],
        leave: Row,
        *,
        restart: Callable[[], object] | None = None,
        legend: Callable[[Page], object] | None = None,
        title: tuple[str, str] = ("Paused", ""),
        reason: str = "",
        quit_hint: str = "",
    ) -> None:
        """It adds the rows that every pause has to `rows` and `leave`. `legend` draws beside it."""
        super().__init__(shell)
        self.reason = reason
        """Why the game paused by itself, if it did."""
        self.until_focused = False
        """The game goes on by itself when the player comes back from another window."""
        self._restart, self._legend, self._title = restart, legend, title
        rows = [
            Button("Resume", lambda: shell.close(self)).known_as("resume"),
            *([Button("Restart", restart).known_as("restart")] if restart else []),
            *rows,
            Button("Settings", lambda: shell.go.to(Place.SETTINGS)).known_as("settings"),
            leave.known_as("leave"),
            Button("Quit game", shell.quit, quit_hint).known_as("quit"),
        ]
        self.menu = Menu(rows, shell.sound.menu)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.CONTROLLERDEVICEADDED and self.reason == PAD_LOST:
            self.reason = PAD_BACK
        elif event.type == pygame.WINDOWFOCUSGAINED and self.until_focused:
            self.shell.close(self)

    def press(self, press: Press) -> None:
        if Action.RESTART in press and self._restart:
            self._restart()
        elif Action.PAUSE in press and not press & {Action.CONFIRM, *DIRECTIONS}:
            self.back()
        else:
            super().press(press)

    def draw(self, page: Page) -> None:
        page.shade(FIRST_ROW.right - 40, 520, 0.9)
        page.heading(*self._title, y=120)
        page.text(self.reason, (MARGIN, 166), 18, AMBER)
        pitch = min(ROW_PITCH, ROWS_HEIGHT / len(self.menu.rows))
        self.menu.draw(page, FIRST_ROW.move_to(height=pitch - ROW_GAP), pitch * 1j)
        below = FIRST_ROW.top + pitch * len(self.menu.rows) + 16
        page.text(self.menu.row.hint, (MARGIN + 12, below), 17, MUTED, width=640)
        if self._legend:
            self._legend(page)
        draw_prompts(page, self.prompts(back="Resume"))
