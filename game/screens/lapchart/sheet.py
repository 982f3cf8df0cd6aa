"""One car's sheet: its last few laps on the wall, and all of it on a page."""

from collections.abc import Sequence
from typing import Protocol

from msgspec.structs import replace
from pygame import FRect

from game.input.actions import Action
from game.profile.saves import plain_name
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.tabletop.text_page import TextPageScreen
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from race.lapchart.chart import Chart
from race.lapchart.sheet import OF_THE_LAP, fuel_per_lap_gal, lap_cells, write_sheet
from race.lapchart.state import SheetLine
from rules.pits import load_of
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT
from sprites.wording import capitalised, fuel_name
from store.folders import user_folder
from store.growing import unused

BRIEF = ("Lap", "Distance", "Pos", "Tyres", "Brakes", "Fuel", "Notes")
BRIEF_ENDS, WHOLE_ENDS = (36, 104, 142, 192, 248, 294), (50, 144, 232, 334, 444, 544)
"""Where each column of figures ends. The notes follow."""
BRIEF_PITCH, WHOLE_PITCH = 21, 27
HEAD = FRect(MARGIN, 112, WIDTH - 2 * MARGIN, 62)
BODY = FRect(MARGIN, 182, HEAD.w, 468)
PAGE_ROWS = 16


def draw_last_laps(
    page: Page, area: FRect, chart: Chart, car: int, rows: Sequence[SheetLine]
) -> None:
    whose = f"SHEET: {chart.setup.entrants[car].driver.upper()}"
    page.text(whose, (area.x + 14, area.y + 16), 12, MUTED, bold=True, width=area.w - 28)
    table = FRect(area.x, area.y + 26, area.w, area.h - 26)
    room = int(table.h / BRIEF_PITCH) - 1
    brief = [replace(row, notes=tuple(each.brief for each in row.notes)) for row in rows[-room:]]
    _draw_table(page, table, BRIEF, BRIEF_ENDS, brief, BRIEF_PITCH)


def export(shell: Shell, chart: Chart) -> None:
    """Each export is a new file."""
    title = plain_name(chart.course.title) or "Race"
    with showing_file_errors(shell):
        path = unused(user_folder() / "sheets" / f"{title}, lap {chart.state.lap}.csv")
        write_sheet(chart, path)
        shell.messages.add(f"Every car's sheet is in {path}")


class SelectedCar(Protocol):
    """A chart with one car picked out, and the rows of that car's sheet."""

    chart: Chart
    selected: int
    rows: list[SheetLine]

    def select_next(self, step: int = 1) -> None: ...


class CarSheetScreen(TextPageScreen):
    closed_by = frozenset({Action.AIM})

    def __init__(self, shell: Shell, view: SelectedCar) -> None:
        super().__init__(shell)
        self._view, self._top = view, len(view.rows)
        self._scroll(0)

    def prompts(self) -> list[Prompt]:
        return [
            Prompt("Scroll", (Action.UP, Action.DOWN), step=self._scroll),
            Prompt("Another car", (Action.LEFT, Action.RIGHT), step=self._turn),
            Prompt("", (Action.NEXT_TARGET,), lambda: self._turn(1)),
            Prompt("Export as CSV", (Action.CONFIRM,), self._export),
            *super().prompts(),
        ]

    def draw(self, page: Page) -> None:
        chart, car, rows = self._view.chart, self._view.selected, self._view.rows
        entrant, rating = chart.setup.entrants[car], chart.cars.rating(car)
        page.canvas.fill(page.canvas.rect, NIGHT)
        page.heading("Sheet", f"{entrant.driver}, number {entrant.number}", y=68)
        page.spot(page.window, Hotspot(wheel=lambda notch: self._scroll(-3 * notch)))
        page.panel(HEAD, CARD)
        design = chart.cars.designs[car]
        for x, room, label, figure in (
            (20, 420, "Car", entrant.car.name),
            (470, 160, "Base rating", str(rating.base)),
            (640, 160, "Final rating", str(rating.final)),
            (
                810,
                160,
                f"{fuel_name(design)} per lap",
                str(load_of(fuel_per_lap_gal(chart, car), design)),
            ),
            (980, 160, "Lap", f"{chart.clock.lap_inches} inches"),
        ):
            page.text(label.upper(), (HEAD.x + x, HEAD.y + 17), 13, MUTED, bold=True)
            page.text(figure, (HEAD.x + x, HEAD.y + 42), 20, bold=True, width=room)
        page.panel(BODY, CARD)
        shown = rows[self._top :][:PAGE_ROWS]
        _draw_table(page, BODY.move(0, 4), OF_THE_LAP, WHOLE_ENDS, shown, WHOLE_PITCH)
        if len(rows) > PAGE_ROWS:
            step = BODY.h / len(rows)
            page.panel((BODY.right + 8, BODY.y + self._top * step, 5, PAGE_ROWS * step), MUTED)
        draw_prompts(page, self.prompts())

    def _scroll(self, rows: int) -> None:
        self._top = max(min(self._top + rows, len(self._view.rows) - PAGE_ROWS), 0)

    def _turn(self, step: int) -> None:
        self._view.select_next(step)
        self._scroll(0)

    def _export(self) -> None:
        export(self.shell, self._view.chart)


def _draw_table(
    page: Page,
    area: FRect,
    titles: Sequence[str],
    ends: Sequence[int],
    rows: Sequence[SheetLine],
    pitch: float,
) -> None:
    size, notes_x = round(pitch * 0.6), area.x + ends[-1] + pitch * 0.7
    for line, cells in enumerate([titles, *map(_cells, rows)]):
        y, ink = area.y + (line + 0.5) * pitch, TEXT if line else ACCENT
        if line % 2:
            page.fill((area.x + 6, y - pitch / 2, area.w - 12, pitch), (*SLATE, 150))
        for cell, x in zip(cells, ends, strict=False):
            page.text(cell, (area.x + x, y), size, ink, anchor="midright", bold=not line)
        page.text(
            cells[-1], (notes_x, y), size, ink, bold=not line, width=area.right - notes_x - 12
        )
    if not rows:
        page.text("No lap has been completed yet.", area.center, size + 1, MUTED, anchor="center")


def _cells(row: SheetLine) -> Sequence[str]:
    lap, inches, position, tyres, brakes, fuel_gal = lap_cells(row)
    figures = f"{lap:02}", f"{inches:,}", str(position), f"{tyres}%", f"{brakes}%"
    return *figures, f"{fuel_gal:.1f}", capitalised(row.worded_notes)
