"""The title screen's Tabletop entry: a choice of turn-based game."""

from functools import partial

from pygame import FRect

from game.screens.kit.menu import Menu
from game.screens.kit.page import MARGIN, Page
from game.screens.kit.prompts import draw_prompts
from game.screens.kit.widgets import Button
from game.screens.screen import MenuScreen
from game.screens.turns.games import GAMES, tabletop
from game.shell import Shell

FIRST_ROW = FRect(MARGIN, 232, 380, 52)
ROW_PITCH = 61j


class GameShelf(MenuScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        rows = [Button(g.title, partial(self._open, mode), g.about) for mode, g in GAMES.items()]
        self.menu = Menu(rows, shell.sound.menu)

    def draw(self, page: Page) -> None:
        page.shade(FIRST_ROW.right + 60, 520, 0.92)
        page.heading("Tabletop", "Turn by turn", y=150)
        self.menu.draw(page, FIRST_ROW, ROW_PITCH)
        below = FIRST_ROW.top + ROW_PITCH.imag * len(self.menu.rows) + 8
        page.paragraph(self.menu.row.hint, (MARGIN + 12, below, FIRST_ROW.w, 80), 18)
        draw_prompts(page, self.prompts())

    def _open(self, mode: str) -> None:
        self.shell.open(tabletop(mode).set_up(self.shell))
