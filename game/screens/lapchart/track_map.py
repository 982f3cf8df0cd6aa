"""The circuit from above, with a counter for each car. They go round as a lap is played."""

from collections.abc import Collection
from functools import partial

import numpy as np
import pygame
from pygame import FRect

from game.ui.page import Page
from race.lapchart.chart import Chart
from rules.arrays import Floats, Points
from sprites import vector
from sprites.cache import Cache
from sprites.palette import ACCENT, AMBER, MUTED, NIGHT, RED, SLATE, TEXT, WHITE, Colour, mix

ROAD = mix(SLATE, MUTED, 0.22)
ROAD_WIDTH = 11
INSET = 16
FILES = (0, 4.5, -4.5)
"""Counters stand side by side, this far from the centre line."""
MOST_POINTS = 400


class TrackMap:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._from = self._to = _laps(chart)
        self._laps: Cache[tuple[int, int], Points] = Cache(2)

    def show(self, chart: Chart) -> bool:
        """Whether the cars have a way to go."""
        self._chart, self._from, self._to = chart, self._to, _laps(chart)
        return bool(self._to.max() > self._from.max())

    def draw(self, page: Page, area: FRect, share: float, lit: int, own: Collection[int]) -> None:
        """`share` is how much of the lap has been shown."""
        chart, rect = self._chart, page.pixels(area)
        lap = self._laps.get(rect.size, partial(self._fitted, rect.size, page.scale))
        sector = chart.fight.sector if chart.fight and share == 1 else None
        key = ("chart plan", chart.course, sector, chart.state.safety_laps)
        page.picture(key, partial(self._paint, lap, page.scale, sector), area)
        eased = share * share * (3 - 2 * share)
        laps = self._from + (self._to - self._from) * eased
        at = (laps % 1 * len(lap)).astype(int) % len(lap)
        aside = 1j * chart.course.road.directions[at] * page.scale
        last_first = chart.state.running()[::-1]
        for car in sorted(last_first, key=lambda car: (car == lit, car in own)):
            ring = ACCENT if car in own else WHITE if car == lit else None
            colour = chart.setup.entrants[car].livery.body
            paint = partial(_counter, colour, ring, page.scale)
            counter = page.canvas.cached(("counter", colour, ring, page.scale), paint)
            place = complex(*rect.center) + lap[at[car]] + aside[car] * FILES[car % len(FILES)]
            page.canvas.sprite(counter, complex(place))

    def _fitted(self, size: tuple[int, int], scale: float) -> Points:
        """In pixels from the middle."""
        width, height = (side - 2 * INSET * scale for side in size)
        return vector.centred(self._chart.course.road.points, (width, height))

    def _paint(
        self, lap: Points, scale: float, sector: int | None, size: tuple[int, int]
    ) -> pygame.Surface:
        course, width, step = self._chart.course, ROAD_WIDTH * scale, len(lap) // MOST_POINTS + 1
        ring = vector.through(lap[::step]) + "Z"
        edge = AMBER if self._chart.state.safety_laps else MUTED
        shapes = vector.line(ring, edge, width + 2.5 * scale) + vector.line(ring, ROAD, width)
        if sector is not None:
            ends_m = course.gates.station_m[[0, *course.gates.sectors]][sector : sector + 2]
            first, last = course.road.index(ends_m).tolist()
            stretch = vector.through(lap[first:last:step])
            shapes += vector.line(stretch, mix(RED, NIGHT, 0.25), width)
        line = lap[0] + course.road.directions[0] * width * np.array([-1j, 1j])
        return vector.render(shapes + vector.line(vector.through(line), TEXT, 3 * scale), size, 1)


def _laps(chart: Chart) -> Floats:
    state = chart.state
    inches = np.array([runner.inches for runner in state.runners])
    behind = inches[state.standings()[0]] - inches
    laps: Floats = state.lap + state.driven - behind / chart.clock.lap_inches
    return laps


def _counter(colour: Colour, ring: Colour | None, scale: float) -> pygame.Surface:
    halo = vector.disc(0, 0, 9.5, NIGHT) + vector.disc(0, 0, 8.2, ring) if ring else ""
    counter = vector.disc(0, 0, 5.6, NIGHT) + vector.disc(0, 0, 4.5, colour)
    return vector.render(halo + counter, (20, 20), scale)
