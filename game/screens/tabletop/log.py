"""What has happened, in sentences: the last few beside the table, and all on a page."""

from collections.abc import Sequence

from msgspec import Struct
from pygame import FRect

from game.input.actions import Action
from game.screens.tabletop.layout import above_commands, draw_card
from game.screens.tabletop.text_page import TextPageScreen
from game.shell import Shell
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from rules.cars.spec import Colour
from sprites.palette import ACCENT, MUTED, NIGHT, TEXT

TAIL_WIDTH = 300
TAIL_ROWS = 7
TAIL_TEXT = 13
TAIL_PITCH = 18
PAGE_ROWS = 20
PAGE_PITCH = 26


class LogLine(Struct, frozen=True):
    text: str
    colour: Colour | None = None
    """The colour of the side that the line is about. A line with none is a heading."""
    working: str = ""
    """The arithmetic of its roll."""


def draw_tail(page: Page, lines: Sequence[LogLine], most_rows: int) -> None:
    rows: list[tuple[LogLine, int, str]] = []
    for line in reversed(lines[-most_rows:]):
        wrapped = page.wrap(line.text, TAIL_TEXT, TAIL_WIDTH - 34)[:most_rows]
        if len(rows) + len(wrapped) > most_rows:
            break
        rows[:0] = [(line, part, text) for part, text in enumerate(wrapped)]
    if not rows:
        return
    box = FRect(0, 0, TAIL_WIDTH, len(rows) * TAIL_PITCH + 16)
    box.bottomleft = above_commands(page).bottomleft
    draw_card(page, box)
    for row, (line, part, text) in enumerate(rows):
        y = box.y + 8 + (row + 0.5) * TAIL_PITCH
        if line.colour and not part:
            page.slab((box.x + 10, y - 6, 8, 12), line.colour)
        ink = ACCENT if line.colour is None else TEXT if line is lines[-1] else MUTED
        page.text(text, (box.x + 24, y), TAIL_TEXT, ink, width=TAIL_WIDTH - 32)


class LogScreen(TextPageScreen):
    closed_by = frozenset({Action.CONFIRM, Action.WHY})

    def __init__(self, shell: Shell, lines: Sequence[LogLine]) -> None:
        super().__init__(shell)
        self._lines = lines
        self._top = self._last_top = max(len(lines) - PAGE_ROWS, 0)

    def prompts(self) -> list[Prompt]:
        return [
            Prompt("Scroll", (Action.UP, Action.DOWN), step=self._scroll),
            Prompt("Page", (Action.LEFT, Action.RIGHT), step=lambda n: self._scroll(n * PAGE_ROWS)),
            *super().prompts(),
        ]

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 236))
        shown = self._lines[self._top : self._top + PAGE_ROWS]
        page.heading("Log", f"{self._top + len(shown)} of {len(self._lines)} lines")
        page.spot(page.window, Hotspot(wheel=lambda notch: self._scroll(-3 * notch)))
        for row, line in enumerate(shown):
            y, room = 134 + row * PAGE_PITCH, 640 if line.working else WIDTH - 2 * MARGIN - 22
            if line.colour:
                page.slab((MARGIN, y - 8, 11, 16), line.colour)
            page.text(line.text, (MARGIN + 22, y), 16, TEXT if line.colour else ACCENT, width=room)
            page.text(line.working, (WIDTH - MARGIN, y), 14, MUTED, anchor="midright", width=480)
        draw_prompts(page, self.prompts())

    def _scroll(self, rows: int) -> None:
        self._top = min(max(self._top + rows, 0), self._last_top)
