"""The charts of the whole field: positions, and lap times."""

import math
from abc import ABC, abstractmethod
from functools import partial
from statistics import median

from pygame import FRect

from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.plot import Plot, PlotLine, ticks, visible
from race.broadcast.analysis import places
from race.replay.playback import Replay
from sprites.palette import ACCENT, MUTED, NIGHT, PURPLE, TEXT
from sprites.wording import lap_time

AXES = FRect(MARGIN + 64, 156, WIDTH - 2 * MARGIN - 310, 444)
LIST = FRect(AXES.right + 24, AXES.y, 222, AXES.h)
TALLEST_ROW = 30
MOST_ROWS = 24
SLOWEST_SHOWN = 1.25
"""The chart ends at this many times the median lap. A slower lap lies along the top."""
MOST_DOTS = 40
FADED = 0.62


class FieldChart(ABC):
    """A line for each car, and the finishing order beside them."""

    def __init__(self, replay: Replay, car: int) -> None:
        self.replay, self.car = replay, car
        self.results = replay.results()
        self._order = [result.index for result in self.results]
        self._top = 0

    def choose(self, step: int) -> None:
        self.car = self._order[(self._order.index(self.car) + step) % len(self._order)]

    @abstractmethod
    def draw(self, page: Page) -> None: ...

    def draw_lines(self, page: Page, plot: Plot, lines: list[PlotLine]) -> None:
        def lit_last() -> list[PlotLine]:
            own = lines[self.car]
            return [
                *(PlotLine(each.points, each.colour, 2, FADED, each.dotted) for each in lines),
                *(PlotLine(each.points[-1:], each.colour, 3, dotted=True) for each in lines),
                PlotLine(own.points, NIGHT, 8),
                PlotLine(own.points, own.colour, 4, 1, own.dotted),
            ]

        plot.draw(page, (self, self.car), lit_last)
        page.text("LAP", (AXES.centerx, AXES.bottom + 42), 13, MUTED, anchor="center", bold=True)

    def draw_list(self, page: Page, heading: str, notes: list[str], best: int | None) -> None:
        """If they all fit, each row is level with its place on the position chart."""
        count = min(len(self.results), MOST_ROWS)
        own, pitch = self._order.index(self.car), LIST.h / count
        top = self._top = min(max(self._top, own - count + 1), own)
        height = min(pitch, TALLEST_ROW)
        size = min(height * 0.75, 17)
        page.text(heading, (LIST.right - 8, LIST.y - 14), 13, MUTED, anchor="midright", bold=True)
        page.spot(page.window, Hotspot(wheel=lambda notch: self.choose(-notch)))
        for row in range(top, top + count):
            result, note = self.results[row], notes[row]
            area = FRect(LIST.x, LIST.y + (row - top + 0.5) * pitch - height / 2, LIST.w, height)
            lit, y = result.index == self.car, area.centery
            if lit:
                page.panel(area, ACCENT, 5)
            ink, faint = (NIGHT, NIGHT) if lit else (TEXT, PURPLE if row == best else MUTED)
            page.text(str(row + 1), (area.x + 26, y), size, ink, anchor="midright")
            page.fill((area.x + 33, y - size / 2, 6, size), self.colour(result.index))
            page.text(result.driver, (area.x + 46, y), size, ink, bold=True, width=94)
            page.text(note, (area.right - 8, y), size * 0.9, faint, anchor="midright", width=72)
            pick = partial(setattr, self, "car", result.index)
            page.spot(area, Hotspot(click=pick, hover=pick))

    def colour(self, car: int) -> tuple[int, int, int]:
        return visible(self.replay.setup.entrants[car].livery.body)


class PositionsChart(FieldChart):
    def __init__(self, replay: Replay, car: int) -> None:
        super().__init__(replay, car)
        self._lines = [
            PlotLine(line, self.colour(each)) for each, line in enumerate(places(replay))
        ]

    def draw(self, page: Page) -> None:
        count = len(self._lines)
        low = min(line.points[0][0] for line in self._lines)
        high = max(max(line.points[-1][0] for line in self._lines), math.floor(low) + 1)
        plot = Plot(AXES, (low, high), (count + 0.5, 0.5))
        plot.rule_across(page, range(1, count + 1, math.ceil(count / 20)), "{:.0f}".format)
        plot.rule_up(page, ticks(low, high, 16, 1), lambda lap: f"{lap:.0f}" if lap else "Grid")
        self.draw_lines(page, plot, self._lines)
        notes = [
            "Out" if each.reason else f"{each.grid - each.position:+d}".replace("+0", "=")
            for each in self.results
        ]
        self.draw_list(page, "PLACES GAINED", notes, None)


class LapTimesChart(FieldChart):
    def __init__(self, replay: Replay, car: int) -> None:
        super().__init__(replay, car)
        dotted = max(map(len, replay.laps)) <= MOST_DOTS
        self._lines = [
            PlotLine([(lap.lap, lap.seconds) for lap in laps], self.colour(each), dotted=dotted)
            for each, laps in enumerate(replay.laps)
        ]

    def draw(self, page: Page) -> None:
        points = [point for line in self._lines for point in line.points]
        if not points:
            page.text("Nobody finished a lap.", AXES.center, 22, MUTED, anchor="center")
            return
        laps, times = zip(*points, strict=True)
        low, high = min(times), min(max(times), median(times) * SLOWEST_SHOWN)
        room = max((high - low) * 0.06, 0.1)
        plot = Plot(AXES, (min(laps) - 0.4, max(laps) + 0.4), (low - room, high + room))
        plot.rule_across(page, ticks(*plot.up, 8, 0.1), lambda seconds: lap_time(seconds)[:-2])
        plot.rule_up(page, ticks(*plot.across, 16, 1), "{:.0f}".format)
        self.draw_lines(page, plot, self._lines)
        if len(set(laps)) <= 12:
            for lap, seconds in self._lines[self.car].points:
                x, y = plot.at(lap, seconds)
                page.panel(FRect(0, 0, 70, 20).move_to(center=(x, y - 20)), radius=5)
                page.text(lap_time(seconds), (x, y - 20), 14, anchor="center", bold=True, width=66)
        bests = [result.best_lap or math.inf for result in self.results]
        notes = [lap_time(result.best_lap) for result in self.results]
        self.draw_list(page, "BEST LAP", notes, bests.index(min(bests)))
