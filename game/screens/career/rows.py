"""The rows of a career's lists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import FRect

from game.screens.results.table import ResultsTable
from game.ui.lists import PADDING, TEXT_SIZE
from game.ui.page import Page
from game.ui.widgets import Row
from rules.cars.design import Paint
from rules.cars.spec import colour_of
from rules.season.figures import dollars
from rules.season.play import Quote
from sprites.palette import MUTED, NIGHT, SLATE, TEXT, Colour, mix

GREYED = mix(SLATE, MUTED, 0.55)
CELL_GAP = 10
RANK_WIDTH = 30
NEWS_SIZE = 16

Pane = Callable[[Page, FRect], None]
"""A function that draws in the area beside the list."""


class Figure(NamedTuple):
    text: str
    width: float
    colour: Colour = MUTED


@dataclass(eq=False)
class FigureRow(Row):
    """A label and its figures. With a `refusal` it is greyed out, and does nothing."""

    label: str
    act: Callable[[], object] | None = None
    hint: str = ""
    cells: Sequence[Figure] = ()
    livery: Paint | None = None
    rank: str = ""
    colour: Colour = TEXT
    refusal: str | None = None
    pane: Pane | None = None
    """What is shown beside the list while it has the focus."""
    quote: Quote | None = None
    table: ResultsTable | None = None
    """It is shown in place of the list, of which this is then the only row."""

    id: str = ""
    adjustable = False

    def confirm(self) -> None:
        if self.act and not self.refusal:
            self.act()

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        def ink(colour: Colour) -> Colour:
            return NIGHT if lit else GREYED if self.refusal else colour

        if lit and self.refusal:
            page.slab(area, MUTED)
        left, right, y = area.x + PADDING, area.right - PADDING, area.centery
        if self.rank:
            page.text(self.rank, (left + 18, y), 16, ink(MUTED), anchor="midright", bold=True)
            left += RANK_WIDTH
        if self.livery:
            draw_colours(page, FRect(left, y - 10, 28, 20), self.livery)
            left += 38
        for text, width, colour in reversed(self.cells):
            page.text(text, (right, y), 15, ink(colour), anchor="midright", width=width)
            right -= width + CELL_GAP
        self.draw_label(page, area.move_to(x=left, width=right - left), ink(self.colour))

    def draw_label(self, page: Page, area: FRect, colour: Colour) -> None:
        bold = self.act is not None
        page.text(self.label, area.midleft, TEXT_SIZE, colour, bold=bold, width=area.w)


class NewsRow(FigureRow):
    """A sentence that is cut short, not shrunk, to fit: its hint has it whole."""

    def draw_label(self, page: Page, area: FRect, colour: Colour) -> None:
        size = NEWS_SIZE * page.canvas.text_size
        first, *rest = page.wrap(self.label, size, area.w - size)
        page.text(first + "…" * bool(rest), area.midleft, size, colour, width=area.w, grows=False)


def money_figure(amount: int) -> Figure:
    return Figure(dollars(amount), 92)


def draw_colours(page: Page, area: FRect, livery: Paint) -> None:
    page.slab(area.inflate(4, 3), NIGHT)
    page.slab(area, colour_of(livery.body))
    page.slab(area.move_to(x=area.x + area.w * 0.56, width=area.w * 0.44), colour_of(livery.trim))
