"""Lets a panel of the HUD, such as a tower or a minimap, be drawn on a page."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from game.ui.page import Page
from sprites.canvas import Anchor
from sprites.hud.pen import Pen, Shown
from sprites.palette import TEXT, Colour


def pen_on(page: Page, area: FRect) -> Pen:
    pixels = page.pixels(area)
    if page.enlarger:
        return _LargeTextPen(page.canvas, pixels, page.scale, 1.0, page, area.topleft)
    return Pen(page.canvas, pixels, page.scale, 1.0)


@dataclass(frozen=True)
class _LargeTextPen(Pen):
    """It writes through the page, so that a line may grow as far as its `width`."""

    page: Page
    corner: tuple[float, float]

    def steady(self, draw: Callable[[Pen, *Shown], None], *shown: *Shown) -> None:
        draw(self, *shown)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = TEXT,
        anchor: Anchor = "midleft",
        width: float | None = None,
    ) -> float:
        left, top = self.corner
        at, grows = (left + x, top + y), width is not None
        line = self.page.text(
            text, at, size, colour, anchor=anchor, bold=True, width=width, grows=grows
        )
        return line.right - left
