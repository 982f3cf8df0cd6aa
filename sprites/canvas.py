"""The one module over SDL's Renderer, which uses a GPU where there is one.

Places and sizes are pixels from the top left of the viewport. Lay a screen out for
`DESIGN_SIZE` and multiply by `Canvas.scale`.
"""

import math
import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, TypeVarTuple

import numpy as np
import pygame
from pygame._sdl2.sdl2 import error as renderer_error
from pygame._sdl2.video import Renderer
from pygame._sdl2.video import Texture as Texture
from pygame.typing import Point, RectLike

from rules.arrays import Floats, Ints, Points
from sprites.cache import Cache
from sprites.lettering import Lettering
from sprites.palette import NIGHT, PANEL, TEXT, WHITE, Colour, Paint

DESIGN_SIZE = (1280, 720)
LEAST_HUD_ROOM = (840, 480)
"""Every viewport is at least this large in the HUD's units."""
CACHED_PIXELS = 5_000_000
"""The cache holds this much text, panels and art together, at the design size."""
SMALLEST_TEXTURE_PX = 2_000
"""What even a tiny texture counts for, so that their number is bounded too."""
THINNEST_QUAD_PX = 1.5
KEPT_DRAWINGS = 48
BLENDMODE_MUL = 8
"""SDL's own number, which pygame does not name: `below * colour + below * (1 - alpha)`."""
SDL_ERRORS = (pygame.error, renderer_error)
"""The renderer has an error of its own, which is no kind of `pygame.error`."""

Shown = TypeVarTuple("Shown")
Anchor = Literal[
    "topleft", "midtop", "topright",
    "midleft", "center", "midright",
    "bottomleft", "midbottom", "bottomright",
]  # fmt: skip


def ui_scale(size: tuple[int, int]) -> float:
    """The largest scale at which a layout for `DESIGN_SIZE` fits."""
    return min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1])


@dataclass(frozen=True)
class DrawnText:
    text: str
    rect: pygame.Rect
    viewport: pygame.Rect


@dataclass(frozen=True)
class _Drawing:
    copies: list[tuple[Texture, RectLike | None, RectLike, float, Colour, int]] = field(
        default_factory=list
    )
    texts: list[DrawnText] = field(default_factory=list)


class Canvas:
    def __init__(
        self, window: pygame.Window, *, vsync: bool = False, software: bool = False
    ) -> None:
        os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
        self.window = window
        self.text_log: list[DrawnText] | None = None
        """Set it to a list, and it holds the text drawn since the last `clear`."""
        self.shakes = self.flashes = True
        """False when the player wants no picture to shake, or nothing to flash or flicker."""
        self.text_size = 1.0
        """How much larger than designed the player wants text and the HUD."""
        self._renderer = Renderer(window, accelerated=0 if software else -1, vsync=vsync)
        self._renderer.draw_blend_mode = pygame.BLENDMODE_BLEND
        self._lettering = Lettering()
        self.measure, self.wrap = self._lettering.measure, self._lettering.wrap
        self._viewport: pygame.Rect | None = None
        self._shown: pygame.Rect | None = None
        self._window_size = DESIGN_SIZE
        self._textures: Cache[Hashable, Texture] = Cache(
            CACHED_PIXELS, lambda texture: max(texture.width * texture.height, SMALLEST_TEXTURE_PX)
        )
        self._drawings: Cache[Hashable, _Drawing] = Cache(KEPT_DRAWINGS)
        self._noting: _Drawing | None = None

    @staticmethod
    def hidden(size: tuple[int, int] = DESIGN_SIZE) -> "Canvas":
        """A software canvas that nobody sees. It needs no display.

        Its window goes with its last texture. Never `destroy` it sooner: each texture would be
        freed twice, and take another canvas's with it.
        """
        if not pygame.display.get_init():
            os.environ["SDL_VIDEODRIVER"] = "dummy"
            pygame.display.init()
        return Canvas(pygame.Window(size=size, hidden=True), software=True)

    @property
    def size(self) -> tuple[int, int]:
        """The size of the viewport, which is the whole window outside `viewport`."""
        return (self._viewport or self._renderer.get_viewport()).size

    @property
    def rect(self) -> pygame.Rect:
        return pygame.Rect((0, 0), self.size)

    @property
    def scale(self) -> float:
        return ui_scale(self.size)

    @property
    def hud_scale(self) -> float:
        """The whole window's scale at the player's text size, or what fits in this viewport."""
        window = self._window_size if self._viewport else self.size
        (width, height), (least_width, least_height) = self.size, LEAST_HUD_ROOM
        return min(ui_scale(window) * self.text_size, width / least_width, height / least_height)

    def clear(self, colour: Colour | None = NIGHT) -> None:
        """Start a frame: with no colour, one that will cover every pixel itself."""
        if colour:
            self._renderer.draw_color = colour
            self._renderer.clear()
        self._textures.capacity = round(CACHED_PIXELS * max(self.scale, 1) ** 2)
        if self.text_log:
            self.text_log.clear()

    def present(self) -> None:
        self._renderer.present()

    def snapshot(self) -> pygame.Surface:
        """What has been drawn. Take it before `present`. A GPU may refuse: see `SDL_ERRORS`."""
        return self._renderer.to_surface()

    @contextmanager
    def viewport(self, area: RectLike) -> Iterator[None]:
        """Draw within an area, with its top left, which is kept in the window, as the origin.

        It may reach past the right and the bottom. The renderer is given only the part that
        shows, as Direct3D 9 refuses a viewport that leaves the window.
        """
        outer, outer_shown = self._viewport, self._shown
        if outer is None:
            self._window_size = self.size
        room, inner = outer_shown or self.rect, pygame.Rect(area)
        self._viewport = inner.move_to(x=room.x + max(inner.x, 0), y=room.y + max(inner.y, 0))
        self._shown = self._viewport.clip(room).clamp(room)
        self._renderer.set_viewport(self._shown)
        try:
            yield
        finally:
            self._viewport, self._shown = outer, outer_shown
            self._renderer.set_viewport(outer_shown)

    def texture(self, surface: pygame.Surface) -> Texture:
        return Texture.from_surface(self._renderer, surface)

    def sheet(self, size: tuple[int, int], *, opaque: bool) -> Texture:
        """A texture to `update` piece by piece.

        An opaque one has the window's own pixel format, which software stretches quickest.
        """
        return self.texture(pygame.Surface(size, 0 if opaque else pygame.SRCALPHA, 32))

    def cached(self, key: Hashable, paint: Callable[[], pygame.Surface]) -> Texture:
        """The texture known by `key`, painted only if it is new or long unused."""
        return self._textures.get(key, lambda: self.texture(paint()))

    def painted(self, paint: Callable[[*Shown], pygame.Surface], *shown: *Shown) -> Texture:
        """The cached texture of a picture that depends on `shown` alone."""
        return self._textures.get((paint, shown), lambda: self.texture(paint(*shown)))

    def light(self, paint: Callable[[*Shown], pygame.Surface], *shown: *Shown) -> Texture:
        """As `painted`, for a picture whose alpha is 0 all over. It brightens what it is drawn on.

        Black changes nothing, and white doubles it.
        """
        texture = self.painted(paint, *shown)
        texture.blend_mode = BLENDMODE_MUL
        return texture

    def repeat(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Call `draw` only if `key` is new: otherwise lay the same textures down again.

        The key holds all that the drawing depends on. Fills, strokes and tiles are not repeated.
        """
        place = tuple(self._viewport or ())
        drawing = self._drawings.get((key, place), lambda: self._note(draw))
        for texture, source, area, degrees, tint, alpha in drawing.copies:
            texture.color, texture.alpha = tint, alpha
            texture.draw(source, area, degrees)
        if self.text_log is not None:
            self.text_log += drawing.texts

    def _note(self, draw: Callable[[], None]) -> _Drawing:
        drawing, log = _Drawing(), self.text_log
        self._noting, self.text_log = drawing, drawing.texts
        try:
            draw()
        finally:
            self._noting, self.text_log = None, log
        return drawing

    def draw(
        self,
        texture: Texture,
        area: RectLike,
        *,
        source: RectLike | None = None,
        angle: float = 0.0,
        tint: Colour = WHITE,
        opacity: float = 1.0,
    ) -> None:
        """Stretch a texture over an area, turned clockwise about its centre by `angle` radians."""
        degrees, alpha = math.degrees(angle), round(255 * opacity)
        if self._noting:
            self._noting.copies.append((texture, source, area, degrees, tint, alpha))
        else:
            texture.color, texture.alpha = tint, alpha
            texture.draw(source, area, degrees)

    def sprite(
        self,
        texture: Texture,
        centre: complex,
        *,
        zoom: float = 1.0,
        angle: float = 0.0,
        tint: Colour = WHITE,
        opacity: float = 1.0,
    ) -> None:
        width, height = texture.width * zoom, texture.height * zoom
        area = (centre.real - width / 2, centre.imag - height / 2, width, height)
        self.draw(texture, area, angle=angle, tint=tint, opacity=opacity)

    def tile(self, texture: Texture, corners: Iterable[complex]) -> None:
        """Pin a texture to four corners, clockwise from its top left.

        Tiles that share corners leave no gap. In software this is far quicker than `draw` with
        an angle, but it is not smoothed, and a tile as large as the window can be dropped.
        """
        a, b, c, d = map(_pair, corners)
        texture.draw_quad(a, b, c, d)

    def wedge(self, texture: Texture, apex: complex, left: complex, right: complex) -> None:
        """Pin the middle of a texture's left edge, and its right corners, to three points."""
        texture.draw_triangle(_pair(apex), _pair(left), _pair(right), (0, 0.5), (1, 0), (1, 1))

    def stroke(self, start: complex, end: complex, width: float, paint: Paint) -> None:
        self._renderer.draw_color = paint
        if width < THINNEST_QUAD_PX or start == end:
            self._renderer.draw_line(_pair(start), _pair(end))
            return
        side = (end - start) * (0.5j * width / abs(end - start))
        a, b, c, d = start - side, end - side, end + side, start + side
        self._renderer.fill_quad(
            (a.real, a.imag), (b.real, b.imag), (c.real, c.imag), (d.real, d.imag)
        )

    def strokes(self, starts: Points, ends: Points, widths: Floats, paints: Ints) -> None:
        """Draws many strokes, with a row of red, green, blue and alpha for each."""
        steps = ends - starts
        lengths = np.abs(steps)
        thin = (widths < THINNEST_QUAD_PX) | (lengths == 0)
        sides = steps * (0.5j * widths / np.where(thin, np.inf, lengths))
        # Between whole pixels, software leaves a seam where two strokes meet.
        quads = np.array((starts - sides, ends - sides, ends + sides, starts + sides)).round()
        renderer = self._renderer
        for paint, is_thin, a, b, c, d in zip(
            zip(*paints.T.tolist(), strict=True), thin.tolist(), *map(_pairs, quads), strict=True
        ):
            renderer.draw_color = paint
            if is_thin:
                renderer.draw_line(a, b)
            else:
                renderer.fill_quad(a, b, c, d)

    def lines(self, starts: Points, ends: Points, width: float, paint: Paint) -> None:
        if width >= THINNEST_QUAD_PX:
            for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
                self.stroke(start, end, width, paint)
            return
        self._renderer.draw_color, draw_line = paint, self._renderer.draw_line
        for a, b in zip(_pairs(starts), _pairs(ends), strict=True):
            draw_line(a, b)

    def fill(self, area: RectLike, paint: Paint) -> None:
        self._renderer.draw_color = paint
        self._renderer.fill_rect(area)

    def panel(
        self, area: RectLike, paint: Paint = PANEL, *, radius: float = 8, opacity: float = 1.0
    ) -> None:
        rect = pygame.Rect(area)
        if rect.width > 0 and rect.height > 0:
            corner = min(round(radius), rect.width // 2, rect.height // 2)
            key = ("panel", rect.size, paint, corner)
            self.draw(
                self.cached(key, lambda: rounded(rect.size, paint, corner)), rect, opacity=opacity
            )

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour = TEXT,
        *,
        anchor: Anchor = "topleft",
        bold: bool = False,
        width: float | None = None,
        opacity: float = 1.0,
    ) -> pygame.Rect:
        """Draw a line and return where it went. To fit `width` it shrinks, then loses its end."""
        texture = self.cached(
            ("text", text, round(size), colour, bold, width),
            lambda: self._lettering.render(text, round(size), width, bold=bold, colour=colour),
        )
        rect = texture.get_rect(**{anchor: (round(at[0]), round(at[1]))})
        self.draw(texture, rect, opacity=opacity)
        if self.text_log is not None and text.strip():
            viewport = self._viewport or self.rect
            self.text_log.append(DrawnText(text, rect.move(viewport.topleft), viewport))
        return rect


def _pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def _pairs(points: Points) -> Iterator[tuple[float, float]]:
    return zip(points.real.tolist(), points.imag.tolist(), strict=True)


def without_alpha(picture: pygame.Surface) -> pygame.Surface:
    return pygame.image.frombytes(pygame.image.tobytes(picture, "RGB"), picture.size, "RGB")


def rounded(size: tuple[int, int], paint: Paint, radius: int) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(paint)
    if radius > 0:
        large = pygame.Surface((radius * 8, radius * 8), pygame.SRCALPHA)
        large.fill((*WHITE, 0))
        pygame.draw.circle(large, WHITE, large.get_rect().center, radius * 4)
        disc = pygame.transform.smoothscale(large, (radius * 2, radius * 2))
        for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
            corner = (across * (size[0] - radius), down * (size[1] - radius))
            quarter = (across * radius, down * radius, radius, radius)
            surface.blit(disc, corner, quarter, pygame.BLEND_RGBA_MULT)
    return surface
