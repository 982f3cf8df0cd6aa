"""Every car's place, lap by lap."""

import math
from collections.abc import Collection
from functools import partial

import pygame
from pygame import FRect

from game.ui.page import Page
from race.lapchart.chart import Chart
from sprites import vector
from sprites.palette import ACCENT, CYAN, MUTED, NIGHT, SLATE, WHITE, mix

LEAST_LAPS = 10
"""The chart widens by this many at a time."""
MARKS = 5
EDGE = 6


class PositionChart:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._traces = [[(0, place)] for place in range(1, len(chart.setup.entrants) + 1)]
        self._stops: list[list[tuple[int, int]]] = [[] for _ in self._traces]
        for row in chart.state.sheet:
            trace, point = self._traces[row.car], (row.lap, row.position)
            if len(trace) > 1 and trace[-2][1] == trace[-1][1] == row.position:
                trace.pop()
            trace.append(point)
            if any(note.code == "sheet.pit_stop" for note in row.notes):
                self._stops[row.car].append(point)
        self._laps = min((chart.state.lap // LEAST_LAPS + 1) * LEAST_LAPS, chart.setup.laps)

    def draw(self, page: Page, area: FRect, selected: int, own: Collection[int]) -> None:
        plot = FRect(area.x + 36, area.y + 28, area.w - 50, area.h - 50)
        page.text("POSITIONS", (area.x + 14, area.y + 16), 12, MUTED, bold=True)
        key = (area.right - 14, area.y + 16)
        page.text("A blue dot is a stop", key, 12, MUTED, anchor="midright")
        for place in {1, (len(self._traces) + 1) // 2, len(self._traces)}:
            at = (plot.x - 4, plot.centery + self._point(0, place, plot.size, 1).imag)
            page.text(str(place), at, 12, MUTED, anchor="midright")
        for lap in range(0, self._laps + 1, math.ceil(self._laps / MARKS)):
            x = plot.centerx + self._point(lap, 1, plot.size, 1).real
            page.fill((x, plot.y, 1, plot.h), SLATE)
            page.text(str(lap or "Grid"), (x, plot.bottom + 10), 12, MUTED, anchor="center")
        page.picture((self, selected, *own), partial(self._paint, selected, own, page.scale), plot)

    def _point(self, lap: int, place: int, size: tuple[float, float], scale: float) -> complex:
        """A lap and a place as a point, measured from the middle of the plot."""
        width, height = (side - 2 * EDGE * scale for side in size)
        down = (place - 1) / max(len(self._traces) - 1, 1)
        return complex((lap / self._laps - 0.5) * width, (down - 0.5) * height)

    def _paint(
        self, selected: int, own: Collection[int], scale: float, size: tuple[int, int]
    ) -> pygame.Surface:
        shapes, entrants = "", self._chart.setup.entrants
        for car in sorted(range(len(entrants)), key=lambda car: (car == selected, car in own)):
            points = [self._point(*point, size, scale) for point in self._traces[car]]
            path = vector.through(points)
            colour, width = mix(entrants[car].livery.body, mix(SLATE, MUTED, 0.4), 0.42), 1.3
            if marked := car == selected or car in own:
                colour, width = ACCENT if car in own else WHITE, 2.8
                shapes += vector.line(path, NIGHT, (width + 2.5) * scale)
            shapes += vector.line(path, colour, width * scale)
            shapes += vector.disc(points[-1].real, points[-1].imag, 1.6 * width * scale, colour)
            for stop in self._stops[car] if marked else ():
                at = self._point(*stop, size, scale)
                shapes += vector.disc(at.real, at.imag, 4.5 * scale, CYAN)
        return vector.render(shapes, size, 1)
