"""The menus over a table: the pause, and the result."""

from collections.abc import Sequence

from pygame import FRect

from game.screens.screen import MenuScreen
from game.screens.tabletop.interfaces import GameOutcome
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.menu import Menu
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Row
from sprites.palette import ACCENT, MUTED, NIGHT, TEXT

FIRST_ROW = FRect(MARGIN, 170, 420, 46)
ROW_PITCH = 54
ROWS_HEIGHT = 400
CAMERA_HELP = (
    ("Pan", "Drag, the right stick, or Home, End, Delete and Page Down"),
    ("Zoom", "The wheel, the triggers, or + and -"),
)
TABLE = FRect(MARGIN, 170, WIDTH - 2 * MARGIN, 400)
TALLEST_RESULT = 84
COLUMN_WIDTH = 140
FIRST_BUTTON = FRect(MARGIN, 590, 276, 48)


class TabletopPauseMenu(MenuScreen):
    is_pause_menu = True

    def __init__(self, shell: Shell, rows: Sequence[Row]) -> None:
        super().__init__(shell)
        self.menu = Menu(rows, shell.sound.menu)

    def draw(self, page: Page) -> None:
        page.shade(FIRST_ROW.right + 60, 520, 0.92)
        page.heading("Paused", y=110)
        pitch = min(ROW_PITCH, ROWS_HEIGHT / len(self.menu.rows))
        self.menu.draw(page, FIRST_ROW, pitch * 1j)
        below = FIRST_ROW.top + pitch * len(self.menu.rows) + 12
        page.text(self.menu.row.hint, (MARGIN + 12, below), 17, MUTED)
        for row, (label, text) in enumerate(CAMERA_HELP):
            page.text(label, (MARGIN + 12, 606 + 24 * row), 15, ACCENT, bold=True)
            page.text(text, (MARGIN + 66, 606 + 24 * row), 15, MUTED)
        draw_prompts(page, self.prompts(back="Resume"))


class TableResults(MenuScreen):
    def __init__(self, shell: Shell, outcome: GameOutcome, buttons: Sequence[Row]) -> None:
        super().__init__(shell)
        self.outcome = outcome
        self.menu = Menu.across(buttons, shell.sound.menu)

    def draw(self, page: Page) -> None:
        outcome = self.outcome
        page.canvas.fill(page.canvas.rect, (*NIGHT, 205))
        page.slab((MARGIN, 59, 18, 34), ACCENT)
        page.text(outcome.headline.upper(), (MARGIN + 30, 76), 40, bold=True, width=TABLE.w - 30)
        page.text(outcome.note, (MARGIN + 30, 118), 19, MUTED, width=TABLE.w - 30)
        first_x = TABLE.right - COLUMN_WIDTH * (len(outcome.columns) - 0.4)
        for column, title in enumerate(outcome.columns):
            at = (first_x + column * COLUMN_WIDTH, TABLE.y - 14)
            page.text(title.upper(), at, 13, MUTED, anchor="center", bold=True)
        pitch = min(TABLE.h / len(outcome.rows), TALLEST_RESULT)
        for place, (colour, name, figures) in enumerate(outcome.rows):
            box = TABLE.move_to(y=TABLE.y + place * pitch, height=pitch - 6)
            ink, size, y = TEXT if place else ACCENT, min(box.h * 0.5, 28), box.centery
            page.slab(box, CARD)
            page.slab((box.x + 70, box.y, 14 + box.h * 0.21, box.h), colour)
            page.text(str(place + 1), (box.x + 42, y), size, ink, anchor="center", bold=True)
            page.text(name, (box.x + 118, y), size, ink, bold=True, width=first_x - box.x - 190)
            for column, figure in enumerate(figures):
                at, last = (first_x + column * COLUMN_WIDTH, y), column == len(figures) - 1
                shown, room = size if last else size * 0.75, COLUMN_WIDTH - 8
                page.text(str(figure), at, shown, ink, anchor="center", bold=last, width=room)
        self.menu.draw(page, FIRST_BUTTON, FIRST_BUTTON.w + 16)
        draw_prompts(page, self.prompts(back="See the table"))
