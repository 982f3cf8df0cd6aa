"""What a lap chart puts in its tower: the running order, with gaps, tyres and stops."""

from collections.abc import Callable, Collection
from functools import partial

from pygame import FRect

from game.ui.page import Hotspot, Page
from race.lapchart.chart import Chart
from sprites.hud.tower import PADDING, Tower, TowerRow, shown_places
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, WHITE
from sprites.wording import counted, short_name

ROWS = 20
HEAD = 26
WIDEST_PITCH = 40
GAP_X = 252


class ChartTower:
    def __init__(self, chart: Chart, was: list[int]) -> None:
        """`was` is the order before this lap."""
        self._chart, self._was = chart, was
        state = chart.state
        self.order = [each.index for each in state.verdict] if state.verdict else state.standings()

    def draw(
        self,
        page: Page,
        area: FRect,
        selected: int,
        own: Collection[int],
        pick: Callable[[int], None],
    ) -> None:
        """It scrolls to keep the `selected` car in view."""
        y, count = area.y + 10, len(self.order)
        page.text("ORDER", (area.x + 10, y), 12, MUTED, bold=True)
        page.text("GAP, INCHES", (area.x + GAP_X, y), 12, MUTED, anchor="midright", bold=True)
        page.text("STOPS", (area.right - 2, y), 12, MUTED, anchor="midright", bold=True)
        pitch = min((area.h - HEAD + 3) / min(count, ROWS), WIDEST_PITCH)
        box = area.inflate(2 * PADDING, 0)
        tower = Tower(box.w, HEAD, pitch, 3, 54, 112, name_size=15, gap_size=14, gap_width=62)
        places = shown_places(count, self.order.index(selected) + 1, ROWS)
        for line, place in enumerate(places):
            car, row = self.order[place - 1], FRect(tower.area(line)).move(box.topleft)
            if car == selected:
                page.panel(row.inflate(4, 4), WHITE, 7)
            page.spot(row, Hotspot(click=partial(pick, car)))
        tower.draw(page.pen(box), [self._row(place, own) for place in places])
        if count > ROWS:
            step = (area.h - HEAD) / count
            top = area.y + HEAD + (places[0] - 1) * step
            page.panel((area.right + 6, top, 4, ROWS * step), MUTED)

    def _row(self, place: int, own: Collection[int]) -> TowerRow:
        car = self.order[place - 1]
        entrant, runner = self._chart.setup.entrants[car], self._chart.state.runners[car]
        ink, backing = (MUTED, NIGHT) if runner.out else (TEXT, SLATE)
        name, gap = short_name(entrant.driver, 12), self._gap(place - 1)
        row = TowerRow(
            place, name, gap, entrant.livery, ACCENT if car in own else backing, ink, ink
        )
        gained = 0 if runner.out else self._was.index(car) + 1 - place
        return row._replace(
            gained=gained, tyres=runner.condition.compound, stops=str(runner.pit_stops)
        )

    def _gap(self, place: int) -> str:
        leader, runner = (self._chart.state.runners[self.order[n]] for n in (0, place))
        if runner.out or not place:
            return "Out" if runner.out else "Winner" if self._chart.over else "Leader"
        laps, inches = divmod(max(leader.inches - runner.inches, 0), self._chart.clock.lap_inches)
        return f"+{counted(laps, 'lap')}" if laps else f"+{inches}"
