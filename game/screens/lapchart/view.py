"""All that the pit wall shows of a chart, whether it is being played or replayed."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.input.actions import DIRECTIONS, Action, Press
from game.screens.lapchart import gauges
from game.screens.lapchart.news import news_of
from game.screens.lapchart.position_chart import PositionChart
from game.screens.lapchart.sheet import CarSheetScreen, draw_last_laps
from game.screens.lapchart.tower import ChartTower
from game.screens.lapchart.track_map import TrackMap
from game.screens.results.why_log import WhyScreen, die_picture
from game.screens.tips.box import Tip
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.page import Hotspot, Page
from game.ui.prompts import Prompt, for_press
from race.lapchart.chart import Chart
from rules.events import Event
from sprites.palette import CYAN, MUTED, NIGHT, TEXT, mix

TITLE = FRect(24, 12, 336, 50)
FIRST_ROW, ROW_PITCH = FRect(24, 74, 336, 28), 31j
RIVALS = FRect(24, 200, 336, 120)
ADVICE = FRect(24, 328, 336, 200)
CAR = FRect(24, 536, 336, 118)
PLAN = FRect(372, 74, 290, 246)
NEWS = FRect(670, 74, 270, 246)
POSITIONS = FRect(372, 328, 568, 182)
SHEET = FRect(372, 518, 568, 136)
ORDER = FRect(952, 74, 304, 580)
FORECAST = ORDER.move_to(top=12, height=50)
PROMPTS_Y = 686
NEWS_ITEMS, NEWS_PITCH, DIE = 5, 42, 20
LAP_S = 1.5
"""The time that the cars take to go round the map."""
QUIET = "Nothing to report. At normal pace in the dry, nobody rolls."


class ChartView:
    def __init__(self, shell: Shell, chart: Chart) -> None:
        self._shell, self._plan = shell, TrackMap(chart)
        self.log: list[Event] = []
        self.selected = (chart.people or chart.setup.seats or chart.state.order)[0]
        """The car whose sheet and gauges are shown."""
        self._lap, self._events, self._was = chart.state.lap, list[Event](), chart.state.standings()
        self._tower, self._share = ChartTower(chart, self._was), 1.0
        self.show(chart, ())

    @property
    def busy(self) -> bool:
        return self._share < 1

    @property
    def own(self) -> list[int]:
        return self.chart.setup.seats or self.chart.people

    def show(self, chart: Chart, events: Sequence[Event]) -> None:
        """Show the chart after a move, with that move's events."""
        if chart.state.lap != self._lap:
            self._lap, self._events, self._was = chart.state.lap, [], self._tower.order
        self.chart = chart
        self._events += events
        self.log += events
        self._share = 0.0 if self._plan.show(chart) else 1.0
        self._tower, self._positions = ChartTower(chart, self._was), PositionChart(chart)
        self._forecast = gauges.WeatherForecast(chart)
        self._news = news_of(chart, self._events, self.own or [self.selected])
        self.select(self.selected)

    def select(self, car: int) -> None:
        self.selected, self.rows = car, [row for row in self.chart.state.sheet if row.car == car]

    def select_next(self, step: int = 1) -> None:
        order = self._tower.order
        self._shell.sound.menu("move")
        self.select(order[(order.index(self.selected) + step) % len(order)])

    def skip(self) -> None:
        self._share = 1.0

    def update(self, dt_s: float) -> None:
        self._share = min(self._share + dt_s / LAP_S, 1.0)

    def open_sheet(self) -> None:
        self._shell.open(CarSheetScreen(self._shell, self))

    def open_dice(self) -> None:
        self._shell.open(
            WhyScreen(self._shell, self.chart.setup, self.log, self.selected, everyone=True)
        )

    def press(self, press: Press) -> bool:
        """True if the press was for one of its prompts."""
        prompt = None if press & DIRECTIONS else for_press(self.prompts(), press)
        if prompt:
            prompt.run()
        return prompt is not None

    def prompts(self) -> list[Prompt]:
        return [
            Prompt("Next car", (Action.NEXT_TARGET,), self.select_next),
            Prompt("Sheet", (Action.AIM,), self.open_sheet),
            Prompt("All the dice", (Action.PUSH,), self.open_dice),
            Prompt("", (Action.WHY,), self.open_dice),
        ]

    def draw(self, page: Page, title: str, tip: Tip | None = None) -> None:
        """A tip takes the place of the news."""
        chart, selected, own = self.chart, self.selected, self.own
        for card in (ADVICE, CAR, PLAN, NEWS, POSITIONS, SHEET):
            page.panel(card, CARD)
        gauges.draw_title(page, chart, title, TITLE, PLAN.x)
        self._forecast.draw(page, FORECAST)
        gauges.draw_car(page, CAR, chart, selected)
        self._plan.draw(page, PLAN, self._share, selected, own)
        self._positions.draw(page, POSITIONS, selected, own)
        draw_last_laps(page, SHEET, chart, selected, self.rows)
        self._tower.draw(page, ORDER, selected, own, self.select)
        page.spot(ORDER, Hotspot(wheel=lambda notch: self.select_next(-notch)))
        page.spot(SHEET, Hotspot(click=self.open_sheet))
        if tip:
            _draw_tip(page, tip)
        else:
            self._draw_news(page)

    def _draw_news(self, page: Page) -> None:
        left, y, more = NEWS.x + 14, NEWS.y + 16, len(self._news) - NEWS_ITEMS
        page.spot(NEWS, Hotspot(click=self.open_dice))
        heading = f"ON LAP {self._lap}" if self._lap else "ON THE GRID"
        page.text(heading, (left, y), 12, MUTED, bold=True)
        if more > 0:
            page.text(f"and {more} more", (NEWS.right - 14, y), 12, MUTED, anchor="midright")
        if self._lap and not self._news:
            page.paragraph(QUIET, (left, y + 18, NEWS.w - 28, 90), 14)
        for row, item in enumerate(self._news[:NEWS_ITEMS]):
            y, room = NEWS.y + 42 + row * NEWS_PITCH, NEWS.w - 28 - len(item.dice) * (DIE + 3)
            page.text(item.headline, (left, y), 14, item.colour, bold=True, width=room)
            page.text(item.detail, (left, y + 19), 12, MUTED, width=room)
            for place, pips in enumerate(item.dice):
                die = (left + room + 4 + place * (DIE + 3), y - 2, DIE, DIE)
                page.picture(("die", pips), partial(die_picture, pips), die)


def _draw_tip(page: Page, tip: Tip) -> None:
    page.panel(NEWS, CYAN)
    page.panel(NEWS.inflate(-4, -4), mix(NIGHT, CYAN, 0.1), 8)
    inside = NEWS.inflate(-28, -20)
    page.text(tip.title.upper(), (inside.x, inside.y + 10), 15, CYAN, bold=True, width=inside.w)
    page.paragraph(tip.text, (inside.x, inside.y + 26, inside.w, inside.h - 22), 14, TEXT)
