"""One frame of a screen, laid out in 1280 by 720 and centred in a window of any size."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass

import pygame
from pygame import FRect
from pygame.typing import Point, RectLike

from game.input.bindings import Bindings
from game.input.names import PadNames, name_of
from game.input.signals import Control, Device
from game.ui import art
from game.ui.text_size import TextEnlarger, TextLine
from sprites.canvas import DESIGN_SIZE, Anchor, Canvas
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, MUTED, NIGHT, PANEL, TEXT, WHITE, Colour, Paint

WIDTH, HEIGHT = DESIGN_SIZE
MARGIN = 64
LINE_SPACING = 1.35


@dataclass(frozen=True)
class Hotspot:
    """What the mouse can do in an area. Of two that overlap, the one drawn later counts."""

    click: Callable[[], object] | None = None
    hover: Callable[[], object] | None = None
    wheel: Callable[[int], object] | None = None
    """Takes 1 for a notch up and -1 for a notch down."""
    drag: Callable[[float], object] | None = None
    """Takes how far across the area the pointer is, from 0 to 1."""


class Page:
    def __init__(
        self, canvas: Canvas, bindings: Bindings, device: Device, scale: float | None = None
    ) -> None:
        """With a `scale` of its own the layout may not fit: keep to `window`."""
        self.canvas, self.bindings, self.device = canvas, bindings, device
        self.scale = scale or canvas.scale
        self.pad_names: PadNames = {}
        """The names of the buttons on the pad that the prompts are for."""
        self.enlarger: TextEnlarger | None = None
        """It is set while the player wants larger text."""
        self.spots: list[tuple[pygame.Rect, Hotspot]] = []
        width, height = canvas.size
        self._origin = ((width - WIDTH * self.scale) / 2, (height - HEIGHT * self.scale) / 2)
        self.window = self.from_pixels(canvas.rect)
        """The whole window, which is larger than the layout unless it is 16 by 9."""

    @property
    def hud_share(self) -> float:
        """How much larger the HUD is than this page, for what must keep clear of it."""
        return self.canvas.hud_scale / self.scale

    def seen_by(self, bindings: Bindings, device: Device, pad_names: PadNames) -> "Page":
        """The same page, with one person's controls in its prompts."""
        page = copy(self)
        page.bindings, page.device, page.pad_names = bindings, device, pad_names
        return page

    def name_of(self, control: Control) -> str:
        return name_of(control, self.pad_names)

    def pixels(self, area: RectLike) -> pygame.Rect:
        rect = FRect(area)
        left, top = self._point(rect.topleft)
        return pygame.Rect(left, top, round(rect.w * self.scale), round(rect.h * self.scale))

    def from_pixels(self, rect: pygame.Rect) -> FRect:
        x, y = rect.x - self._origin[0], rect.y - self._origin[1]
        return FRect(x / self.scale, y / self.scale, rect.w / self.scale, rect.h / self.scale)

    def spot(self, area: RectLike, spot: Hotspot) -> None:
        self.spots.append((self.pixels(area), spot))

    def fill(self, area: RectLike, paint: Paint) -> None:
        self.canvas.fill(self.pixels(area), paint)

    def panel(self, area: RectLike, paint: Paint = PANEL, radius: float = 10) -> None:
        self._note(area)
        self.canvas.panel(self.pixels(area), paint, radius=radius * self.scale)

    def picture(
        self,
        key: Hashable,
        paint: Callable[[tuple[int, int]], pygame.Surface],
        area: RectLike,
        tint: Colour = WHITE,
        opacity: float = 1.0,
    ) -> None:
        """Centre a picture in an area. It is painted once, given the area's size in pixels."""
        rect = self.pixels(area)
        if opacity == 1 and tint == WHITE:
            self._note(area)
        if rect.w > 0 and rect.h > 0:
            texture = self.canvas.cached((key, rect.size), lambda: paint(rect.size))
            placed = texture.get_rect(center=rect.center)
            self.canvas.draw(texture, placed, tint=tint, opacity=opacity)

    def polygon(
        self, corners: tuple[complex, ...], area: RectLike, colour: Colour, opacity: float = 1.0
    ) -> None:
        self._note(area)
        self.picture(corners, lambda size: art.polygon(corners, size), area, colour, opacity)

    def slab(self, area: RectLike, colour: Colour, opacity: float = 1.0) -> None:
        """A bar that leans forward."""
        rect = FRect(area)
        lean = round(art.SLANT * rect.h / rect.w, 4)
        self.polygon((lean, 1, 1 - lean + 1j, 1j), rect, colour, opacity)

    def arrow(self, centre: Point, towards: complex, size: float, colour: Colour) -> None:
        corners = (0.42, -0.36 + 0.48j, -0.36 - 0.48j)
        area = FRect(0, 0, size, size).move_to(center=centre)
        self.polygon(tuple(0.5 + 0.5j + c * towards for c in corners), area, colour)

    def shade(self, right: float, fading: float, opacity: float) -> None:
        """Darken the window from its left edge to `right`, and less and less for `fading` more."""
        edge, height = self._point((right, 0))[0], self.canvas.size[1]
        self.canvas.fill((0, 0, edge, height), (*NIGHT, round(255 * opacity)))
        area = (right, self.window.top, fading, self.window.h)
        self.picture("fade", art.fade, area, NIGHT, opacity)

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour = TEXT,
        *,
        anchor: Anchor = "midleft",
        bold: bool = False,
        width: float | None = None,
        grows: bool = True,
    ) -> FRect:
        """Gives the line's place in the layout, which larger text spreads from."""
        room = None if width is None else round(width * self.scale)
        point, size_px = self._point(at), size * self.scale
        if self.enlarger:
            line = TextLine(text, point, size_px, anchor, bold, room, grows)
            size_px = self.enlarger.size_for(line)
        drawn = self.canvas.text(text, point, size_px, colour, anchor=anchor, bold=bold, width=room)
        if size_px != size * self.scale:
            drawn.size = self.canvas.measure(text, size * self.scale, bold=bold)
            setattr(drawn, anchor, point)
        return self.from_pixels(drawn)

    def pen(self, area: RectLike) -> Pen:
        """A pen for a tower or another panel of the HUD. Its lines that have a width may grow."""
        enlarged = self.enlarger.size_for_pen if self.enlarger else None
        return Pen(self.canvas, self.pixels(area), self.scale, 1.0, enlarged)

    def measure(self, text: str, size: float, *, bold: bool = False) -> float:
        return self.canvas.measure(text, round(size * self.scale), bold=bold)[0] / self.scale

    def wrap(self, text: str, size: float, width: float) -> list[str]:
        return self.canvas.wrap(text, round(size * self.scale), width * self.scale)

    def paragraph(self, text: str, area: RectLike, size: float, colour: Colour = MUTED) -> None:
        """Wrap text into an area; the last line that fits ends in an ellipsis if there is more."""
        rect = FRect(area)
        larger = range(int(size * self.canvas.text_size), int(size), -1)
        fits = (s for s in larger if len(self.wrap(text, s, rect.w)) * s * LINE_SPACING < rect.h)
        size = next(fits, size)
        pitch = size * LINE_SPACING
        lines, last = self.wrap(text, size, rect.w), int(rect.h / pitch) - 1
        for row, line in enumerate([*lines[:last], " ".join(lines[last:])]):
            at = (rect.x, rect.y + (row + 0.5) * pitch)
            self.text(line, at, size, colour, width=rect.w, grows=False)

    def heading(
        self,
        title: str,
        note: str = "",
        left: float = MARGIN,
        y: float = 76,
        right: float = WIDTH - MARGIN,
    ) -> None:
        self.slab((left, y - 17, 18, 34), ACCENT)
        drawn = self.text(title.upper(), (left + 30, y), 40, bold=True)
        room = right - drawn.right - 20
        self.text(note, (drawn.right + 20, y + 6), 20, MUTED, width=room)

    def _note(self, area: RectLike) -> None:
        if self.enlarger:
            self.enlarger.note_box(self.pixels(area))

    def _point(self, at: Point) -> tuple[int, int]:
        x, y = self._origin
        return round(x + at[0] * self.scale), round(y + at[1] * self.scale)
