"""The running order, with gaps, tyres and stops."""

from collections.abc import Callable, Collection
from functools import partial

from pygame import FRect

from game.ui.cards import draw_tyre_badge
from game.ui.page import Hotspot, Page
from race.lapchart.chart import Chart
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, WHITE
from sprites.wording import counted, short_name

ROWS = 20
HEAD = 26
WIDEST_PITCH = 40
PLACE_X, MOVED_X, STRIPE_X, DRIVER_X, GAP_X, TYRES_X, STOPS_X = 28, 38, 48, 64, 222, 246, 284


class Tower:
    def __init__(self, chart: Chart, was: list[int]) -> None:
        """`was` is the order before this lap."""
        self._chart, self._was = chart, was
        state = chart.state
        self.order = [each.index for each in state.verdict] if state.verdict else state.standings()

    def draw(
        self, page: Page, area: FRect, lit: int, own: Collection[int], pick: Callable[[int], None]
    ) -> None:
        """It scrolls to keep the `lit` car in view."""
        y, count = area.y + 10, len(self.order)
        page.text("ORDER", (area.x + 10, y), 12, MUTED, bold=True)
        page.text("GAP, INCHES", (area.x + GAP_X, y), 12, MUTED, anchor="midright", bold=True)
        page.text("STOPS", (area.right - 2, y), 12, MUTED, anchor="midright", bold=True)
        pitch = min((area.h - HEAD + 3) / min(count, ROWS), WIDEST_PITCH)
        top = max(min(self.order.index(lit) - ROWS // 2, count - ROWS), 0)
        for row, car in enumerate(self.order[top:][:ROWS]):
            line = FRect(area.x, area.y + HEAD + row * pitch, area.w, pitch - 3)
            if car == lit:
                page.panel(line.inflate(4, 4), WHITE, 7)
            self._draw_line(page, line, top + row, mine=car in own)
            page.spot(line, Hotspot(click=partial(pick, car)))
        if count > ROWS:
            step = (area.h - HEAD) / count
            page.panel((area.right + 6, area.y + HEAD + top * step, 4, ROWS * step), MUTED)

    def _draw_line(self, page: Page, line: FRect, place: int, *, mine: bool) -> None:
        car, x, y = self.order[place], line.x, line.centery
        entrant, runner = self._chart.setup.entrants[car], self._chart.state.runners[car]
        ink = NIGHT if mine else MUTED if runner.out else TEXT
        page.panel(line, ACCENT if mine else NIGHT if runner.out else SLATE, 5)
        page.text(str(place + 1), (x + PLACE_X, y), 15, ink, anchor="midright", bold=True)
        if (gained := self._was.index(car) - place) and not runner.out:
            colour = NIGHT if mine else GREEN if gained > 0 else RED
            page.arrow((x + MOVED_X, y), -1j if gained > 0 else 1j, 9, colour)
        page.slab((x + STRIPE_X, y - 8, 10, 16), entrant.livery.body)
        page.text(short_name(entrant.driver, 12), (x + DRIVER_X, y), 15, ink, bold=True, width=96)
        page.text(self._gap(place), (x + GAP_X, y), 14, ink, anchor="midright", width=58)
        badge = FRect(0, 0, 22, 22).move_to(center=(x + TYRES_X, y))
        draw_tyre_badge(page, badge, runner.condition.compound)
        page.text(str(runner.pit_stops), (x + STOPS_X, y), 14, ink, anchor="center")

    def _gap(self, place: int) -> str:
        leader, runner = (self._chart.state.runners[self.order[n]] for n in (0, place))
        if runner.out or not place:
            return "Out" if runner.out else "Winner" if self._chart.over else "Leader"
        laps, inches = divmod(max(leader.inches - runner.inches, 0), self._chart.clock.lap_inches)
        return f"+{counted(laps, 'lap')}" if laps else f"+{inches}"
