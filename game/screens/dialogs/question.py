"""A question that must be answered before going on."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.screen import MenuScreen
from game.shell import Screen, Shell
from game.ui.menu import Menu
from game.ui.page import HEIGHT, LINE_SPACING, WIDTH, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button
from sprites.palette import ACCENT, NIGHT, SCRIM, SLATE, mix

BOX_WIDTH = 660
PADDING = 40
TEXT_SIZE = 18
TEXT_HEIGHT = 140
USUAL_LINES = 3
"""That height holds the title and so many lines. The box grows for more."""
ROW_HEIGHT = 44
ROW_PITCH = 52


class QuestionDialog(MenuScreen):
    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        answers: Mapping[str, Callable[[], object]],
        cancel: str = "Cancel",
        focus: int = 0,
    ) -> None:
        """`cancel` is the last answer, and does nothing. Give the focus to one that is safe."""
        super().__init__(shell)
        self.title, self._text = title, text
        rows = [
            Button(label, partial(self._answer, act)).known_as(f"answer_{number}")
            for number, (label, act) in enumerate(answers.items(), 1)
        ]
        rows.append(Button(cancel, self.back).known_as("cancel"))
        self.menu = Menu(rows, shell.sound.menu, focus)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, SCRIM)
        rows_height = ROW_PITCH * len(self.menu.rows) - (ROW_PITCH - ROW_HEIGHT)
        lines = len(page.wrap(self._text, TEXT_SIZE, BOX_WIDTH - 2 * PADDING))
        text_height = TEXT_HEIGHT + max(lines - USUAL_LINES, 0) * TEXT_SIZE * LINE_SPACING
        box = FRect(0, 0, BOX_WIDTH, text_height + rows_height + 2 * PADDING)
        box.center = (WIDTH / 2, HEIGHT / 2 - 20)
        page.panel(box, mix(NIGHT, SLATE, 0.4), 14)
        inside = box.inflate(-2 * PADDING, -2 * PADDING)
        page.slab((inside.x, inside.y, 14, 28), ACCENT)
        page.text(self.title, (inside.x + 26, inside.y + 14), 30, bold=True, width=inside.w - 26)
        page.paragraph(self._text, (inside.x, inside.y + 46, inside.w, text_height - 56), TEXT_SIZE)
        first = (inside.x, inside.y + text_height, inside.w, ROW_HEIGHT)
        self.menu.draw(page, first, ROW_PITCH * 1j)
        draw_prompts(page, self.prompts())

    def _answer(self, act: Callable[[], object]) -> None:
        self.shell.close(self)
        act()


def ask_to_delete(
    shell: Shell, noun: str, name: str, delete: Callable[[], object], then: Callable[[], object]
) -> None:
    """`delete` may raise `FileError`, which the player is told. `then` follows if it does not."""

    def confirm() -> None:
        with showing_file_errors(shell):
            delete()
            then()

    title, text = f"Delete this {noun}?", f"“{name}” will be gone for good."
    shell.open(QuestionDialog(shell, title, text, {"Delete": confirm}, "Keep it", focus=-1))


def ask_to_leave_unsaved(screen: Screen, noun: str) -> None:
    """Ask what to do when a screen's `back` has just tried to save, and failed."""
    shell = screen.shell
    text = "If you leave now, all that you have done since its last save is lost."
    answers = {"Try again": screen.back, "Leave without saving": lambda: shell.close(screen)}
    shell.open(QuestionDialog(shell, f"The {noun} is not saved", text, answers, "Stay", focus=-1))


def ask_to_save_first(screen: Screen, noun: str, save: Callable[[], bool]) -> None:
    """The screen is closed without a save, or after one that has worked."""
    shell = screen.shell
    answers: dict[str, Callable[[], object]] = {
        "Save and leave": lambda: shell.close(screen) if save() else None,
        "Leave without saving": lambda: shell.close(screen),
    }
    text = f"A saved {noun} waits under Continue, on the title screen."
    shell.open(QuestionDialog(shell, f"Leave this {noun}?", text, answers, "Stay"))
