"""A line chart over a season's rounds, and a bar chart."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.page import Page
from sprites import vector
from sprites.palette import MUTED, NIGHT, SLATE, TEXT, Colour, mix

GRID_LINES = 4
MOST_TICKS = 10
RULE = mix(SLATE, MUTED, 0.12)
BAR_PITCH = 26


class ChartLine(NamedTuple):
    values: tuple[float, ...]
    """There is a value for the season's start, and one after each round."""
    colour: Colour
    bold: bool = True


class Bar(NamedTuple):
    label: str
    value: float
    shown: str
    colour: Colour


def draw_line_chart(
    page: Page, area: FRect, lines: Sequence[ChartLine], steps: int, show: Callable[[float], str]
) -> None:
    plot = FRect(area.x + 56, area.y + 10, area.w - 70, area.h - 38)
    top = _round_top(max((value for series in lines for value in series.values), default=0))
    for line in range(GRID_LINES + 1):
        y = plot.bottom - plot.h * line / GRID_LINES
        page.fill((plot.x, y, plot.w, 1), RULE)
        label = show(top * line / GRID_LINES)
        page.text(label, (plot.x - 8, y), 13, MUTED, anchor="midright", width=52)
    for step in range(1, steps + 1, math.ceil(steps / MOST_TICKS)):
        at = (plot.x + plot.w * step / steps, plot.bottom + 17)
        page.text(f"R{step}", at, 13, MUTED, anchor="center")
    ordered = sorted(lines, key=lambda series: series.bold)
    shapes = "".join(_line_shapes(series, plot, steps, top) for series in ordered)
    around = plot.inflate(14, 14)
    page.picture(
        shapes, lambda size: vector.render(shapes, around.size, size[0] / around.w), around
    )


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


def _round_top(most: float) -> float:
    """The top of an axis that reaches `most` and has round figures at the grid lines."""
    least_step = max(most / GRID_LINES, 1)
    unit = 10.0 ** math.floor(math.log10(least_step))
    steps = (math.ceil(n * unit) for n in (1, 1.5, 2, 3, 4, 5, 6, 8, 10))
    return GRID_LINES * next(step for step in steps if step >= least_step)


def _line_shapes(series: ChartLine, plot: FRect, steps: int, top: float) -> str:
    points = [
        (round(plot.w * (step / steps - 0.5), 1), round(plot.h * (0.5 - value / top), 1))
        for step, value in enumerate(series.values)
    ]
    outline = "M" + "L".join(f"{x} {y}" for x, y in points)
    if not series.bold:
        return vector.line(outline, series.colour, 2, 0.55)
    dots = (vector.disc(x, y, 5, TEXT) + vector.disc(x, y, 3.4, series.colour) for x, y in points)
    return vector.line(outline, series.colour, 4) + "".join(dots)
