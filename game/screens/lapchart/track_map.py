"""The circuit from above, with a counter for each car. They go round as a lap is played."""

from collections.abc import Collection

import numpy as np
from pygame import FRect

from game.ui.page import Page
from race.lapchart.chart import Chart
from rules.arrays import Floats
from sprites.hud.minimap import Dot, Minimap
from sprites.palette import ACCENT, AMBER, RED, WHITE
from sprites.track.outline import Highlight

DOT_SIZE = 1.3
FILES = np.array([0, 0.018, -0.018])
"""Counters stand side by side, this share of the map's breadth from the centre line."""


class TrackMap:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._from = self._to = _laps(chart)
        self._map = Minimap(chart.course, DOT_SIZE)
        points = chart.course.road.points
        self._files_m = FILES * max(np.ptp(points.real), np.ptp(points.imag))

    def show(self, chart: Chart) -> bool:
        """Show a later chart. True if the cars have a way to go to get there."""
        self._chart, self._from, self._to = chart, self._to, _laps(chart)
        return bool(self._to.max() > self._from.max())

    def draw(
        self, page: Page, area: FRect, share: float, selected: int, own: Collection[int]
    ) -> None:
        """`share` is how much of the lap has been shown."""
        chart, road = self._chart, self._chart.course.road
        last_first = chart.state.running()[::-1]
        cars = sorted(last_first, key=lambda car: (car == selected, car in own))
        laps = self._from + (self._to - self._from) * share * share * (3 - 2 * share)
        at = road.index(laps[cars] * road.length_m)
        points = road.points[at] + 1j * road.directions[at] * self._files_m.take(cars, mode="wrap")
        rings = {selected: WHITE} | dict.fromkeys(own, ACCENT)
        dots = [Dot(chart.setup.entrants[car].livery.body, rings.get(car)) for car in cars]
        self._map.highlight = self._highlight(share)
        self._map.draw(page.pen(area), points, dots)

    def _highlight(self, share: float) -> Highlight | None:
        """The sector of a fight, or the whole lap behind the Safety Car."""
        chart, gates = self._chart, self._chart.course.gates
        if chart.fight and share == 1:
            from_m, to_m = gates.station_m[[0, *gates.sectors]][chart.fight.sector :][:2]
            return Highlight(from_m, to_m, RED)
        return Highlight(0, chart.course.road.length_m, AMBER) if chart.state.safety_laps else None


def _laps(chart: Chart) -> Floats:
    state = chart.state
    inches = np.array([runner.inches for runner in state.runners])
    behind = inches[state.standings()[0]] - inches
    laps: Floats = state.lap + state.driven - behind / chart.clock.lap_inches
    return laps
