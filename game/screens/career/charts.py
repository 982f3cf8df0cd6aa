"""A line chart over a season's rounds, and a bar chart."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.page import Page
from game.ui.plot import Plot, PlotLine, ticks
from sprites.palette import MUTED, NIGHT, SLATE, TEXT, Colour, mix

GRID_LINES = 4
MOST_TICKS = 10
BAR_PITCH = 26


class Bar(NamedTuple):
    label: str
    value: float
    shown: str
    colour: Colour


def draw_line_chart(
    page: Page, area: FRect, lines: Sequence[PlotLine], rounds: int, show: Callable[[float], str]
) -> None:
    most = max([GRID_LINES, *(value for line in lines for _, value in line.points)])
    plot = Plot(FRect(area.x + 60, area.y + 10, area.w - 74, area.h - 42), (0, rounds), (0, most))
    plot.rule_across(page, ticks(0, most, GRID_LINES + 1, 1), show)
    plot.rule_up(page, ticks(1, rounds, MOST_TICKS, 1), "R{:g}".format)
    plot.draw(page, (tuple(lines), rounds), lambda: lines)


def season_line(values: Iterable[float], colour: Colour, *, bold: bool = True) -> PlotLine:
    """There is a value for the season's start, and one after each round."""
    points = tuple(enumerate(values))
    return PlotLine(points, colour, 4, dotted=True) if bold else PlotLine(points, colour, 2, 0.55)


def draw_bars(page: Page, area: FRect, bars: Sequence[Bar]) -> None:
    """Draw as many bars as fit."""
    most = max((abs(bar.value) for bar in bars), default=0) or 1
    for row, bar in enumerate(bars[: int(area.h // BAR_PITCH)]):
        y = area.y + (row + 0.5) * BAR_PITCH
        track = FRect(area.x + area.w * 0.36, y - 6, area.w * 0.64 - 100, 12)
        page.text(bar.label, (area.x, y), 15, mix(MUTED, TEXT, 0.5), width=area.w * 0.36 - 10)
        page.fill(track, mix(NIGHT, SLATE, 0.25))
        page.fill(track.move_to(width=track.w * abs(bar.value) / most), bar.colour)
        page.text(bar.shown, (area.right, y), 15, anchor="midright", bold=True, width=92)
