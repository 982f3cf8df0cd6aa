"""The menu over the pit wall, and the list of a race's driven stretches."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from game.screens.cards import CARD
from game.screens.garage.rows import Entry, LongMenu
from game.screens.kit.menu import Menu
from game.screens.kit.page import MARGIN, WIDTH, Page
from game.screens.kit.prompts import draw_prompts
from game.screens.kit.widgets import Row
from game.screens.screen import MenuScreen, PauseMenu
from game.screens.turns.parts import Lesson
from game.shell import Shell
from rules.lapchart.fights import FIGHTS
from sprites.palette import CYAN, MUTED, NIGHT, TEXT

FIRST_ROW = FRect(MARGIN, 128, 420, 38)
ROW_PITCH = 43
RULES = FRect(540, 128, WIDTH - MARGIN - 540, 468)
LIST = FRect(MARGIN, 140, 560, 480)
THE_CHART = Lesson(
    "chart",
    "The race on paper",
    "Each lap, every car adds its rating to its distance, and the furthest leads. Push to add "
    "more, at the risk of a mishap. Your crew calls your stops. Play on runs until something "
    "happens, and you can take the wheel at any lap.",
)
A_FIGHT = Lesson(
    "chart fight",
    "Close enough to fight",
    f"Two cars within {FIGHTS.within} inches, or passing, may fight for one sector. Whoever ends "
    "it ahead wins the place. You can drive the fight yourself, or leave it to the dice. To stop "
    "being asked, set a standing answer under Fights.",
)
A_STOP = Lesson(
    "chart stop",
    "Time to stop",
    "Fuel, tyres and brakes run down every lap, and a stop costs inches. Your crew knows when to "
    "call you in and what to fit. To do it your own way, change Pit stop or choose the service.",
)


class WallMenu(PauseMenu):
    def __init__(self, shell: Shell, rows: Sequence[Row]) -> None:
        super().__init__(shell)
        self.menu = Menu(rows, shell.sound.menu)

    def draw(self, page: Page) -> None:
        page.heading("Paused")
        self.menu.draw(page, FIRST_ROW, ROW_PITCH * 1j)
        page.text(self.menu.row.hint, (MARGIN + 12, 630), 17, MUTED, width=WIDTH - 2 * MARGIN)
        page.panel(RULES, CARD)
        for row, lesson in enumerate((THE_CHART, A_FIGHT, A_STOP)):
            x, y = RULES.x + 28, RULES.y + 34 + row * 150
            page.text(lesson.title.upper(), (x, y), 18, CYAN, bold=True)
            page.paragraph(lesson.text, (x, y + 18, RULES.w - 56, 112), 17, TEXT)
        draw_prompts(page, self.prompts(back="Resume"))


class Stretches(MenuScreen):
    menu: LongMenu

    def __init__(self, shell: Shell, replays: Mapping[Path, str]) -> None:
        super().__init__(shell)
        rows = [Entry(name, partial(self._play, path), "") for path, name in replays.items()]
        self.menu = LongMenu(rows, shell.sound.menu, LIST)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, NIGHT)
        page.heading("What was driven", "These replays are in the library too")
        self.menu.draw_list(page)
        draw_prompts(page, self.prompts())

    def _play(self, path: Path) -> None:
        from game.screens.replays.opening import play

        play(self.shell, path)
