"""The title screen's Tabletop entry: a choice of turn-based game."""

from functools import partial

from pygame import FRect

from game.destinations import TABLETOP_GAMES, Place
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.lists import ListRow, ScrollingMenu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts

LIST = FRect(MARGIN, 200, 460, 160)
SAVES_HINT = "Your saved races and games."


class GameListScreen(MenuScreen):
    menu: ScrollingMenu

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        games = [*TABLETOP_GAMES.values(), (Place.SAVES, "Saved races", SAVES_HINT)]
        rows = [
            ListRow(title, partial(shell.go.to, place), about).known_as(place.name.lower())
            for place, title, about in games
        ]
        self.menu = ScrollingMenu(rows, shell.sound.menu, LIST)

    def draw(self, page: Page) -> None:
        page.shade(LIST.right + 20, 520, 0.92)
        page.heading("Tabletop", "Turn by turn", y=150)
        self.menu.draw_list(page)
        page.paragraph(self.menu.row.hint, (MARGIN + 12, LIST.bottom + 12, LIST.w, 76), 18)
        draw_prompts(page, self.prompts())
