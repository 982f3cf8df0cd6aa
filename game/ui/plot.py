"""Axes and lines for the charts."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO

import pygame
from pygame import FRect

from game.ui.page import Page
from sprites.palette import MUTED, SLATE, Colour, lightness, mix

TICK_SIZE = 14
BLEED = 8
"""Room round the axes for the thickness of a line."""
DARKEST = 0.4


@dataclass(frozen=True)
class PlotLine:
    points: Sequence[tuple[float, float]]
    colour: Colour
    width: float = 2.5
    opacity: float = 1.0
    dotted: bool = False
    """A dotted line has a dot at each point."""


@dataclass(frozen=True)
class Plot:
    area: FRect
    across: tuple[float, float]
    up: tuple[float, float]
    """`up` holds the values at the bottom and at the top."""

    def at(self, x: float, y: float) -> tuple[float, float]:
        """A value beyond the axes lies on their edge."""
        area = self.area
        return area.x + area.w * _share(x, self.across), area.bottom - area.h * _share(y, self.up)

    def rule_across(
        self, page: Page, values: Iterable[float], show: Callable[[float], str]
    ) -> None:
        for value in values:
            y = self.at(0, value)[1]
            page.fill((self.area.x, y, self.area.w, 1 / min(page.scale, 1)), (*SLATE, 170))
            page.text(show(value), (self.area.x - 12, y), TICK_SIZE, MUTED, anchor="midright")

    def rule_up(self, page: Page, values: Iterable[float], show: Callable[[float], str]) -> None:
        for value in values:
            x = self.at(value, 0)[0]
            page.fill((x, self.area.y, 1 / min(page.scale, 1), self.area.h), (*SLATE, 170))
            page.text(show(value), (x, self.area.bottom + 20), TICK_SIZE, MUTED, anchor="center")

    def draw(self, page: Page, key: Hashable, lines: Callable[[], Iterable[PlotLine]]) -> None:
        """The lines are asked for once for each key."""
        box = self.area.inflate(2 * BLEED, 2 * BLEED)

        def paint(size: tuple[int, int]) -> pygame.Surface:
            frame = (
                f'width="{size[0]}" height="{size[1]}" viewBox="{box.x} {box.y} {box.w} {box.h}"'
            )
            svg = f"<svg {frame}>{''.join(map(self._svg, lines()))}</svg>"
            return pygame.image.load(BytesIO(svg.encode()), "chart.svg")

        page.picture(key, paint, box)

    def _svg(self, line: PlotLine) -> str:
        points, ink = [self.at(*point) for point in line.points], f"rgb{line.colour}"
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        dots = "".join(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{line.width + 1}" fill="{ink}"/>'
            for x, y in (points if line.dotted else [])
        )
        return (
            f'<g opacity="{line.opacity}"><polyline points="{path}" fill="none" stroke="{ink}"'
            f' stroke-width="{line.width}" stroke-linejoin="round" stroke-linecap="round"/>'
            f"{dots}</g>"
        )


def ticks(low: float, high: float, most: int, finest: float = 0.001) -> list[float]:
    """Round values in a range."""
    rough = max((high - low) / most, finest)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def visible(colour: Colour) -> Colour:
    """A livery's colour, made light enough to be seen on a dark page."""
    return mix(colour, (255, 255, 255), max(DARKEST - lightness(colour), 0) * 1.2)


def _share(value: float, span: tuple[float, float]) -> float:
    return min(max((value - span[0]) / (span[1] - span[0] or 1), 0), 1)
