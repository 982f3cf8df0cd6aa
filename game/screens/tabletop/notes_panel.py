"""The card at the right of the table that spells out a choice and its odds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from game.screens.tabletop.layout import draw_card
from game.ui.page import Hotspot, Page
from sprites.palette import MUTED, SLATE, TEXT, Colour

HEADING, PITCH, FOOT = 38, 19, 8


class PanelRow(NamedTuple):
    """A row with no figure may take several lines."""

    text: str
    figure: str = ""
    colour: Colour = MUTED
    lit: bool = False
    click: Callable[[], object] | None = None


def draw_notes(
    page: Page, room: FRect, title: PanelRow, notes: Sequence[PanelRow], *, at_foot: bool = False
) -> None:
    """The card is as tall as its notes, and those that `room` cannot hold are left out."""
    lines = [
        (line, note)
        for note in notes
        for line in ([note.text] if note.figure else page.wrap(note.text, _size(note), room.w - 26))
    ][: max(int((room.h - HEADING - FOOT) // PITCH), 0)]
    box = room.move_to(height=HEADING + PITCH * len(lines) + FOOT)
    if at_foot:
        box.bottom = room.bottom
    draw_card(page, box)
    _draw_line(page, box.move_to(height=40), title.text, title, 17, bold=True)
    for row, (line, note) in enumerate(lines):
        strip = FRect(box.x, box.y + HEADING + row * PITCH, box.w, PITCH)
        if note.lit:
            page.panel(strip.inflate(-12, 0), SLATE, 4)
        page.spot(strip, Hotspot(click=note.click))
        _draw_line(page, strip, line, note, _size(note))


def _size(note: PanelRow) -> int:
    return 13 if note.figure or note.colour == MUTED else 14


def _draw_line(
    page: Page, strip: FRect, text: str, note: PanelRow, size: int, *, bold: bool = False
) -> None:
    left, right, y = strip.x + 13, strip.right - 13, strip.centery
    figure = page.text(note.figure, (right, y), size, note.colour, anchor="midright", bold=True)
    ink, room = TEXT if note.figure or bold else note.colour, figure.left - left
    page.text(text, (left, y), size, ink, bold=bold, width=room + (-6 if note.figure else 6))
