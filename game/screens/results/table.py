"""A table of drivers or teams with a few columns of figures: results, standings or lap times."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.input.actions import Action, Press
from game.ui.cards import draw_tyre_badge
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt
from race.setup import Entrant
from rules.cars.spec import Livery
from rules.terrain import Tyres
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, Colour
from sprites.wording import short_name

TABLE = FRect(548, 150, WIDTH - MARGIN - 548, 436)
WIDEST_PITCH = 49
PAGE_ROWS = 20
BADGE = 22
PLACE_X, NAME_X, DETAIL_X = 38, 66, 214
"""From the table's left: where the place ends, and where the two columns of text start."""


class Cell(NamedTuple):
    text: str
    strong: bool = False
    colour: Colour | None = None
    """A player's own row ignores it."""


class TableRow(NamedTuple):
    place: str
    name: str
    detail: str
    livery: Livery
    own: bool
    cells: Sequence[Cell | Tyres]


def driver_row(place: object, entrant: Entrant, *cells: Cell | Tyres) -> TableRow:
    detail, own = entrant.team or entrant.car.name, entrant.level is None
    return TableRow(str(place), entrant.driver, detail, entrant.livery, own, cells)


def driver_titles(entrants: Sequence[Entrant]) -> tuple[str, str]:
    return "DRIVER", "TEAM" if all(entrant.team for entrant in entrants) else "CAR"


class ResultsTable:
    def __init__(
        self,
        titles: tuple[str, str],
        columns: dict[str, int],
        rows: Sequence[TableRow],
        *,
        area: FRect = TABLE,
        turn: tuple[Action, ...] = (Action.UP, Action.DOWN),
        note: str = "",
        selectable: bool = False,
    ) -> None:
        """`columns` says where each heading and its figures end. A long table has pages to `turn`.

        It opens at a player's page. In a `selectable` one, up and down move `selected` instead.
        """
        self.rows, self._titles, self._columns = rows, titles, columns
        self._area, self._turn, self._note = area, turn, note
        self._pages = (len(rows) - 1) // PAGE_ROWS + 1
        self._own = next((at for at, row in enumerate(rows) if row.own), 0)
        self._page, self._selectable = self._own // PAGE_ROWS, selectable and bool(rows)
        self.selected: int | None = None

    def press(self, press: Press) -> bool:
        if self._selectable and press & {Action.UP, Action.DOWN}:
            self._step(-1 if Action.UP in press else 1)
            return True
        if turns := self._pages > 1 and not press.isdisjoint(self._turn):
            self._turn_page()
        return turns

    def prompts(self) -> list[Prompt]:
        if self._selectable:
            return [Prompt("Look at a row", (Action.UP, Action.DOWN), partial(self._step, 1))]
        return [Prompt("Other cars", self._turn, self._turn_page)] if self._pages > 1 else []

    def draw(self, page: Page) -> None:
        area, y = self._area, self._area.top - 14
        for title, x in zip(self._titles, (NAME_X, DETAIL_X), strict=True):
            page.text(title, (area.x + x, y), 13, MUTED, bold=True)
        for title, x in self._columns.items():
            page.text(title, (area.x + x, y), 13, MUTED, anchor="midright", bold=True)
        height = area.h - 30 * bool(self._note)
        pitch = min(height / min(len(self.rows) or 1, PAGE_ROWS), WIDEST_PITCH)
        for at, row in enumerate(self.rows[self._page * PAGE_ROWS :][:PAGE_ROWS]):
            place = FRect(area.x, area.y + at * pitch, area.w, pitch * 0.91)
            index = self._page * PAGE_ROWS + at
            if index == self.selected:
                page.slab(place.inflate(6, 4), TEXT)
                page.slab(place, NIGHT)
            self._draw_row(page, place, row)
            if self._selectable:
                page.spot(place, Hotspot(hover=partial(setattr, self, "selected", index)))
        page.text(self._note, (area.x + 10, area.bottom - 16), 15, MUTED, width=area.w - 10)
        if self._pages > 1:
            page.spot(area, Hotspot(wheel=lambda _: self._turn_page()))

    def _step(self, step: int) -> None:
        index = self._own if self.selected is None else self.selected + step
        self.selected = index % len(self.rows)
        self._page = self.selected // PAGE_ROWS

    def _turn_page(self) -> None:
        self._page = (self._page + 1) % self._pages

    def _draw_row(self, page: Page, area: FRect, row: TableRow) -> None:
        ink, faint = (NIGHT, NIGHT) if row.own else (TEXT, MUTED)
        y, size = area.centery, 17 if area.h > 24 else 16
        page.slab(area, ACCENT if row.own else SLATE, 1.0 if row.own else 0.62)
        stripe = FRect(area.x + PLACE_X + 8, y - 9, 9, 18)
        page.slab(stripe, row.livery.body)
        page.slab(stripe.move(5, 0).move_to(width=7), row.livery.trim)
        name, room = (short_name(row.name, 17), 140) if self._titles[1] else (row.name, 270)
        page.text(name, (area.x + NAME_X, y), size, ink, bold=True, width=room)
        page.text(row.detail, (area.x + DETAIL_X, y), 16, faint, width=152)
        cells = Cell(row.place, strong=True), *row.cells
        for cell, x in zip(cells, (PLACE_X, *self._columns.values()), strict=True):
            at = (area.x + x, y)
            if isinstance(cell, Tyres):
                badge = FRect(0, 0, BADGE, BADGE).move_to(midright=at)
                draw_tyre_badge(page, badge.move(-8, 0), cell)
                continue
            colour = (not row.own and cell.colour) or (ink if cell.strong else faint)
            page.text(cell.text, at, size, colour, anchor="midright", bold=cell.strong, width=108)
