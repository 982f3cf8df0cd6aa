"""The layout round a table: a bar of buttons at its foot, and cards that lie over it."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, buttons_width, draw_buttons
from sprites.palette import NIGHT

CARD = (*NIGHT, 243)
HEIGHT = 38
TEXT_SIZE = 15
EDGE = 12
"""The gap between a panel and the edge of the window."""


def draw_commands(page: Page, commands: Sequence[Prompt], pointer_px: complex) -> None:
    bar = FRect(0, 0, min(buttons_width(page, commands, TEXT_SIZE), WIDTH - 2 * EDGE), HEIGHT)
    bar.midbottom = (WIDTH / 2, page.window.bottom - EDGE)
    draw_buttons(page, commands, bar, TEXT_SIZE, CARD, pointer_px)


def draw_card(page: Page, area: FRect) -> None:
    """A panel that keeps the mouse from the table under it."""
    page.panel(area, CARD)
    page.spot(area, Hotspot())


def above_commands(page: Page) -> FRect:
    """The part of the window that panels may use."""
    free = page.window.inflate(-2 * EDGE, -2 * EDGE)
    return free.move_to(height=free.h - HEIGHT - 8)
