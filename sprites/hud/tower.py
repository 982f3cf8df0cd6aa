"""The running order as a tower of plain rows, for a race, a broadcast, a lap chart or a derby."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rules.cars.spec import Livery
from rules.terrain import Tyres
from sprites import vector
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, PURPLE, RED, TEXT, Colour, Paint
from sprites.tyres import draw_compound

PADDING = 5
"""The space to the left and right of a row."""
STRATEGY_WIDTH = 36
"""What tyres and stops take from the right of a row."""


class TowerRow(NamedTuple):
    place: int
    name: str
    gap: str
    livery: Livery | None = None
    backing: Paint | None = None
    """On `ACCENT`, which marks the player, all the row's words are dark."""
    ink: Colour = TEXT
    gap_ink: Colour = TEXT
    gained: int = 0
    """Places won, or lost if it is negative."""
    tyres: Tyres | None = None
    stops: str = ""
    fastest: bool = False
    note: str = ""
    """A second line, under the name."""
    note_ink: Colour = MUTED


class Tower(NamedTuple):
    """The measures of a tower, in its pen's units."""

    width: float
    top: float
    pitch: float
    spacing: float = 1
    """The part of the pitch that is left clear between rows."""
    name_x: float = 50
    name_width: float = 76
    name_size: float = 14
    gap_size: float = 13
    gap_width: float = 50

    def draw(self, pen: Pen, rows: Sequence[TowerRow]) -> None:
        """A rule shows where places are left out."""
        for line, row in enumerate(rows):
            pen.steady(_draw_row, self, line, row)
            if line and row.place > rows[line - 1].place + 1:
                pen.box(10, self.area(line)[1] - 1, (self.width - 20, 1), (*MUTED, 110), 0)

    def area(self, line: int) -> tuple[float, float, float, float]:
        """The left, top, width and height of a row."""
        top = self.top + line * self.pitch
        return PADDING, top, self.width - 2 * PADDING, self.pitch - self.spacing


def shown_places(count: int, own: int, rows: int, leaders: int = 0) -> list[int]:
    """All the places if they fit; otherwise so many leaders, and the places around `own`."""
    if count <= rows:
        return list(range(1, count + 1))
    near = rows - leaders
    first = min(max(own - near // 2, leaders + 1), count - near + 1)
    return [*range(1, leaders + 1), *range(first, first + near)]


def _draw_row(pen: Pen, tower: Tower, line: int, row: TowerRow) -> None:
    def ink(colour: Colour) -> Colour:
        return NIGHT if row.backing == ACCENT else colour

    left, top, width, height = tower.area(line)
    x, y, right = tower.name_x, top + height / 2, tower.width - 12
    if row.backing:
        pen.box(left, top, (width, height), row.backing, 5)
    pen.text(str(row.place), 28, y, tower.name_size, ink(MUTED), "midright", 22)
    if row.livery:
        pen.box(x - 16, y - 7, (6, 14), row.livery.body, 1)
        pen.box(x - 10, y - 7, (3, 14), row.livery.trim, 0)
    name_y = y - 8 * bool(row.note)
    pen.text(row.name, x, name_y, tower.name_size, ink(row.ink), width=tower.name_width)
    if row.note:
        pen.text(row.note, x, y + 9, 12, ink(row.note_ink), width=0.55 * tower.name_width)
    if row.gained:
        colour, x = ink(GREEN if row.gained > 0 else RED), x + tower.name_width + 7
        way = "M-3.5 2.5L0 -3L3.5 2.5Z" if row.gained > 0 else "M-3.5 -2.5L0 3L3.5 -2.5Z"
        pen.art((way, colour), partial(vector.path, way, colour), x, y, (8, 8))
        pen.text(str(abs(row.gained)), x + 5, y, 10, colour)
    if row.tyres:
        right -= STRATEGY_WIDTH
        draw_compound(pen, row.tyres, right + 15, y, 9.5)
        if row.stops:
            pen.text(row.stops, right + 34, y, 12, ink(MUTED), "center", 16)
    pen.text(row.gap, right, y, tower.gap_size, ink(row.gap_ink), "midright", tower.gap_width)
    if row.fastest:
        pen.box(tower.width - 3, top + 3, (3, height - 6), PURPLE, 1)
