"""The end of the school: what was learnt, and the way to a first race."""

from collections.abc import Sequence

from pygame import FRect

from game.destinations import Place
from game.input.actions import Action
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.menu import Menu
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import caps_width, draw_caps, draw_prompts
from game.ui.widgets import Button
from race.school.lessons import LESSONS
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, SLATE

FIRST_ROW, ROW_PITCH = FRect(MARGIN, 300, 380, 50), 57
CARD = FRect(0, 110, 620, 520).move_to(right=WIDTH - MARGIN)
LINES_TOP, PADDING = 100, 28
LINE_PITCH = (CARD.h - LINES_TOP - 40) / (len(LESSONS) - 1)
TICK = (0.04 + 0.55j, 0.2 + 0.39j, 0.39 + 0.58j, 0.8 + 0.13j, 0.97 + 0.29j, 0.39 + 0.9j)


class GraduationScreen(MenuScreen):
    def __init__(self, shell: Shell, passed: Sequence[bool]) -> None:
        super().__init__(shell)
        self.passed = passed
        shell.change(schooled=True)
        rows = [
            Button("Race", self._race, "Put it all together against the AI.").known_as("race"),
            Button("Main menu", self.back, "The school is there whenever you want it.").known_as(
                "main_menu"
            ),
        ]
        self.menu = Menu(rows, shell.sound.menu)

    def draw(self, page: Page) -> None:
        page.shade(FIRST_ROW.right, 700, 0.92)
        page.heading("Ready to race" if all(self.passed) else "School's out", y=176)
        tally = f"You passed {sum(self.passed)} of the {len(LESSONS)} lessons."
        page.text(tally, (MARGIN + 12, 236), 22)
        self.menu.draw(page, FIRST_ROW, ROW_PITCH * 1j)
        below = FIRST_ROW.top + ROW_PITCH * len(self.menu.rows) + 14
        page.text(self.menu.row.hint, (MARGIN + 12, below), 18, MUTED, width=460)
        self._draw_licence(page)
        draw_prompts(page, self.prompts())

    def _draw_licence(self, page: Page) -> None:
        page.panel(CARD, (*NIGHT, 240))
        band = FRect(CARD.x + PADDING, CARD.y + 22, 270, 40)
        page.slab(band, ACCENT)
        page.text("RACING LICENCE", band.center, 24, NIGHT, anchor="center", bold=True)
        for row, (lesson, passed) in enumerate(zip(LESSONS, self.passed, strict=True)):
            y, left = CARD.y + LINES_TOP + row * LINE_PITCH, CARD.x + PADDING
            if row:
                page.fill((left, y - LINE_PITCH / 2, CARD.w - 2 * PADDING, 1), SLATE)
            if passed:
                page.polygon(TICK, FRect(left, y - 14, 28, 28), GREEN)
            title = lesson.title if passed else f"{lesson.title} (skipped)"
            page.text(title, (left + 46, y - 12), 22, bold=True)
            page.text(lesson.moral, (left + 46, y + 15), 16, MUTED, width=380)
            keys = [page.bindings.controls(Action(a), page.device)[0] for a in lesson.controls]
            draw_caps(page, keys, CARD.right - PADDING - caps_width(page, keys), y)

    def _race(self) -> None:
        self.shell.close(self)
        self.shell.go.to(Place.QUICK_RACE)
