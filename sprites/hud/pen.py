"""Draws one panel of the HUD in the units of the design size."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame

from sprites.canvas import Anchor, Canvas, Shown
from sprites.palette import PANEL, TEXT, Colour, Paint
from sprites.vector import render


@dataclass(frozen=True)
class Pen:
    """Places count from the top left of `area`, which is in pixels."""

    canvas: Canvas
    area: pygame.Rect
    scale: float
    opacity: float
    enlarged: Callable[[str, tuple[int, int], float, Anchor, int | None], float] | None = None
    """On a page with large text, gives a line's size from its words, place, size and room."""

    def steady(self, draw: Callable[["Pen", *Shown], None], *shown: *Shown) -> None:
        """Draw what seldom changes. `draw` depends on `shown` alone, and runs if that is new."""
        if self.enlarged:
            draw(self, *shown)
            return
        look = (*self.area, self.scale, round(255 * self.opacity))
        self.canvas.repeat((draw, shown, look), lambda: draw(self, *shown))

    def backing(self) -> None:
        self.canvas.panel(self.area, PANEL, radius=9 * self.scale, opacity=self.opacity)

    def box(
        self, x: float, y: float, size: tuple[float, float], paint: Paint, radius: float
    ) -> None:
        area = (self._pixel(x, y), (round(size[0] * self.scale), round(size[1] * self.scale)))
        self.canvas.panel(area, paint, radius=radius * self.scale, opacity=self.opacity)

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
        """Returns where the text ends."""
        at, size_px = self._pixel(x, y), size * self.scale
        room = None if width is None else round(width * self.scale)
        if self.enlarged:
            size_px = self.enlarged(text, at, size_px, anchor, room)
        rect = self.canvas.text(
            text, at, size_px, colour, anchor=anchor, bold=True, width=room, opacity=self.opacity
        )
        return (rect.right - self.area.left) / self.scale

    def art(
        self,
        key: Hashable,
        shapes: Callable[[], str],
        x: float,
        y: float,
        extent: tuple[float, float],
    ) -> None:
        """Shapes about the point (x, y)."""
        self.picture(key, lambda: render(shapes(), extent, self.scale), x, y)

    def picture(
        self, key: Hashable, paint: Callable[[], pygame.Surface], x: float, y: float
    ) -> None:
        texture = self.canvas.cached((key, self.scale), paint)
        self.canvas.draw(texture, texture.get_rect(center=self._pixel(x, y)), opacity=self.opacity)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return self.area.left + round(x * self.scale), self.area.top + round(y * self.scale)
