"""What the lists of saves and of replays share. Only the files in view are opened."""

from abc import abstractmethod
from collections.abc import Sequence

from pygame import FRect

from game.input.actions import Action, Press
from game.shell import Screen, Shell
from game.ui.lists import FileList
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import Prompt, draw_prompts, for_press
from game.ui.widgets import Row
from sprites.palette import MUTED, NIGHT

LIST = FRect(MARGIN, 124, 650, 524)
PREVIEW = FRect(WIDTH - MARGIN - 468, LIST.y, 468, 338)


class FileListScreen(Screen):
    heading: str
    when_empty: tuple[str, str]
    """What is said in place of an empty list, and the advice under that."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.files = FileList([Row("")], shell.sound.menu, LIST)
        self.uncovered()

    @abstractmethod
    def draw_preview(self, page: Page) -> None: ...

    @abstractmethod
    def file_prompts(self) -> list[Prompt]:
        """What can be done with the file in focus."""

    def show(self, rows: Sequence[Row], focus: int, note: str) -> None:
        self._empty, self._note = not rows, note if rows else ""
        self.files.show(rows or [Row("")], focus)

    def press(self, press: Press) -> None:
        if prompt := for_press(self._prompts(), press):
            prompt.run()
        if press & {Action.UP, Action.DOWN}:
            self.files.press(press)

    def update(self, dt_s: float) -> None:
        self.files.update(dt_s)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 232))
        page.heading(self.heading, self._note)
        if self._empty:
            page.text(self.when_empty[0], (WIDTH / 2, 320), 30, anchor="center", bold=True)
            page.text(self.when_empty[1], (WIDTH / 2, 364), 19, MUTED, anchor="center")
        else:
            self.draw_preview(page)
            self.files.draw_list(page)
        draw_prompts(page, self._prompts())

    def _prompts(self) -> list[Prompt]:
        back = Prompt("Back", (Action.BACK,), self.back)
        if self._empty:
            return [back]
        return [Prompt("Move", (Action.UP, Action.DOWN)), *self.file_prompts(), back]
