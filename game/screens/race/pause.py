"""The menu over a paused race."""

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from game.destinations import Place
from game.input.actions import Action, Press
from game.screens.screen import MenuScreen, Screen
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Row
from sprites.palette import AMBER, MUTED

FIRST_ROW = FRect(MARGIN, 192, 380, 44)
ROW_PITCH, ROW_GAP, ROWS_HEIGHT = 51, 7, 420
PAD_LOST = "Your pad was unplugged. Plug it in again, or use the keys."
PAD_BACK = "A pad is plugged in again."


class PauseScreen(MenuScreen):
    is_pause_menu = True

    def __init__(
        self,
        race: Screen,
        restart: Callable[[], None] | None,
        leave: Callable[[], None],
        reason: str,
        offers: Sequence[Row],
        legend: Callable[[Page], None],
    ) -> None:
        """`offers` are the rows that depend on the race."""
        shell = race.shell
        super().__init__(shell)
        self.reason = reason
        self.until_focused = False
        """The race goes on by itself when the player comes back from another window."""
        self._restart, self._legend = restart, legend
        rows = [
            Button("Resume", lambda: shell.close(self)),
            *([Button("Restart", restart)] if restart else []),
            *offers,
            Button("Settings", lambda: shell.go.to(Place.SETTINGS)),
            Button("Leave race", leave),
            Button("Quit game", shell.quit),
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
        else:
            super().press(press)

    def draw(self, page: Page) -> None:
        page.shade(FIRST_ROW.right - 40, 520, 0.9)
        page.heading("Paused", y=120)
        page.text(self.reason, (MARGIN, 166), 18, AMBER)
        pitch = min(ROW_PITCH, ROWS_HEIGHT / len(self.menu.rows))
        self.menu.draw(page, FRect(FIRST_ROW.topleft, (FIRST_ROW.w, pitch - ROW_GAP)), pitch * 1j)
        below = FIRST_ROW.top + pitch * len(self.menu.rows) + 16
        page.text(self.menu.row.hint, (MARGIN + 12, below), 17, MUTED, width=640)
        self._legend(page)
        draw_prompts(page, self.prompts(back="Resume"))
