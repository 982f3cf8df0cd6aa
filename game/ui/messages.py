"""Things that the player must be told, one at a time, over whatever screen is up."""

from collections import deque

from pygame import FRect

from game.ui.page import WIDTH, Page
from sprites.palette import AMBER, NIGHT

SHOWN_S = 2.5
READING_S_PER_LETTER = 0.05
TEXT_SIZE = 16
LINE_HEIGHT = 21
WIDEST = 600
MOST_LINES = 3


class Messages:
    def __init__(self) -> None:
        self.waiting: deque[str] = deque()
        self.standing = ""
        """This message shows whenever no other is waiting, until it is taken back."""
        self._shown_s = 0.0
        self._low = ""

    def add(self, text: str, *, low: bool = False) -> None:
        """A `low` one is shown at the foot of the window, clear of the start lights."""
        if low:
            self._low = text
        if text not in self.waiting:
            self.waiting.append(text)

    def update(self, dt_s: float) -> None:
        if self.waiting:
            self._shown_s += dt_s
            if self._shown_s > SHOWN_S + READING_S_PER_LETTER * len(self.waiting[0]):
                self.waiting.popleft()
                self._shown_s = 0.0

    def draw(self, page: Page) -> None:
        text = self.waiting[0] if self.waiting else self.standing
        if not text:
            return
        size, pitch, most = (
            n * page.canvas.text_size for n in (TEXT_SIZE, LINE_HEIGHT, MOST_LINES)
        )
        lines = page.wrap(text, size, WIDEST)[: round(most)]
        width = min(max(page.measure(line, size) for line in lines) + 2, WIDEST)
        box = FRect(0, 0, width + 32, pitch * len(lines) + 10)
        box.midtop = (WIDTH / 2, page.window.top + 4)
        if text == self._low:
            box.bottom = page.window.bottom - 16
        page.panel(box, AMBER, 8)
        for row, line in enumerate(lines):
            at = (box.centerx, box.y + 5 + (row + 0.5) * pitch)
            page.text(line, at, size, NIGHT, anchor="center", width=width)
