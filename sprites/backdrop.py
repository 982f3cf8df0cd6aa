"""The track behind and over the cars, painted a chunk at a time as the camera comes to it.

The chunks in view are joined on one sheet, which is stretched over the viewport in one piece,
so that no zoom can open a seam. A turned view pins each chunk by its corners instead.

There are two scales: the coarse one is always kept ready, and the fine one is used when the
camera is close and its chunks are painted.
"""

import math
from dataclasses import dataclass
from itertools import islice, product
from typing import Protocol

import pygame

from sprites.cache import Cache
from sprites.camera import Lens, magnification
from sprites.canvas import Canvas, Texture

CHUNK_PX = 256
COARSE_PX_PER_M = 5.0
"""At 720p. The fine scale is twice this."""
FINE_FROM, FINE_UNTIL = 1.3, 1.2
"""How far the coarse scale is stretched when the fine one takes over, and when it hands back."""
FINE_READY_FROM = 1.15
MOST_DETAIL = 2.0
"""Windows beyond 1440p get no finer chunks, which bounds their memory."""
PREFETCH_S = 0.6
PREFETCH_SPREAD = 1.08
SPARE_SCALE_WAITS_M = 8.0
"""A chunk of the scale not in use queues as if it lay this much further off."""
KEPT_CHUNKS = 200
"""At 720p: 52 MB."""
EDGE_TEXELS = 6
"""The sheet is drawn from up to this far beyond the viewport."""


class Painter(Protocol):
    def paint(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> pygame.Surface:
        """All that lies under the ground-deck cars."""

    def paint_bridge(
        self, left_m: float, top_m: float, size_px: int, px_per_m: float
    ) -> pygame.Surface | None:
        """What lies over them, if anything."""


Place = tuple[float, int, int]
"""A chunk's scale, column and row."""


@dataclass(frozen=True)
class _Chunk:
    ground: Texture
    bridge: Texture | None


class Backdrop:
    def __init__(self, canvas: Canvas, painter: Painter) -> None:
        self._canvas = canvas
        self._painter = painter
        self._chunks: Cache[Place, _Chunk] = Cache(KEPT_CHUNKS)
        self._ground = _Layer(canvas, opaque=True)
        self._bridge = _Layer(canvas, opaque=False)
        self._scale = 0.0

    def look(self, lens: Lens, velocity: complex, *, busy: bool = False) -> None:
        """Get ready to draw this view and, unless the frame is busy, paint a little ahead."""
        detail = min(max(math.ceil(magnification(lens.size) * 2 - 0.25), 1) / 2, MOST_DETAIL)
        coarse = COARSE_PX_PER_M * detail
        stretch = lens.px_per_m / coarse
        self._scale = self._scale_for(lens, coarse)
        places = _covering(lens.centre, lens.reach_m, self._scale)
        self._chunks.capacity = max(round(KEPT_CHUNKS * detail**2), 3 * len(places))
        unpainted = sum(place not in self._chunks for place in places)
        chunks = {place: self._chunk(place) for place in places}
        self._ground.chunks = {place: chunk.ground for place, chunk in chunks.items()}
        self._bridge.chunks = {at: chunk.bridge for at, chunk in chunks.items() if chunk.bridge}
        scales = [coarse, 2 * coarse] if stretch > FINE_READY_FROM else [coarse]
        if not busy:
            self._prefetch(lens, velocity, scales, max(math.ceil(detail**2 / 2) - unpainted, 0))

    def draw_ground(self, lens: Lens) -> None:
        self._ground.draw(lens)

    def draw_bridge(self, lens: Lens) -> bool:
        """Whether there was any to draw."""
        self._bridge.draw(lens)
        return bool(self._bridge.chunks)

    def _scale_for(self, lens: Lens, coarse: float) -> float:
        fine = 2 * coarse
        if lens.px_per_m < coarse * (FINE_UNTIL if self._scale == fine else FINE_FROM):
            return coarse
        if self._scale == fine or self._painted(lens, fine) or not self._painted(lens, coarse):
            return fine
        return coarse

    def _painted(self, lens: Lens, scale: float) -> bool:
        return all(place in self._chunks for place in _covering(lens.centre, lens.reach_m, scale))

    def _prefetch(self, lens: Lens, velocity: complex, scales: list[float], budget: int) -> None:
        """The chunks that will come into view soonest go first."""
        ahead = velocity * PREFETCH_S / 2
        reach = lens.reach_m * PREFETCH_SPREAD + complex(abs(ahead.real), abs(ahead.imag))
        wanted = [
            place for scale in scales for place in _covering(lens.centre + ahead, reach, scale)
        ]
        missing = [place for place in wanted if place not in self._chunks]
        missing.sort(
            key=lambda place: (
                _outside_m(place, lens) + (place[0] != self._scale) * SPARE_SCALE_WAITS_M
            )
        )
        for place in islice(missing, budget):
            self._chunk(place)

    def _chunk(self, place: Place) -> _Chunk:
        return self._chunks.get(place, lambda: self._paint(*place))

    def _paint(self, scale: float, column: int, row: int) -> _Chunk:
        square = (column * CHUNK_PX / scale, row * CHUNK_PX / scale, CHUNK_PX, scale)
        bridge = self._painter.paint_bridge(*square)
        return _Chunk(
            self._canvas.texture(self._painter.paint(*square)),
            None if bridge is None else self._canvas.texture(bridge),
        )


def _covering(centre: complex, reach_m: complex, scale: float) -> list[Place]:
    """The chunks under a box."""

    def span(middle_m: float, half_m: float) -> range:
        middle, half = middle_m * scale, half_m * scale + EDGE_TEXELS + 1
        return range(int((middle - half) // CHUNK_PX), int((middle + half) // CHUNK_PX) + 1)

    return list(product([scale], span(centre.real, reach_m.real), span(centre.imag, reach_m.imag)))


def _outside_m(place: Place, lens: Lens) -> float:
    """How far a chunk lies beyond the view."""
    scale, column, row = place
    side_m = CHUNK_PX / scale
    away = complex(column + 0.5, row + 0.5) * side_m - lens.centre
    beyond = max(abs(away.real) - lens.reach_m.real, abs(away.imag) - lens.reach_m.imag)
    return max(beyond - side_m / 2, 0)


class _Layer:
    """The ground, or the bridges."""

    def __init__(self, canvas: Canvas, *, opaque: bool) -> None:
        self.chunks: dict[Place, Texture] = {}
        self._canvas = canvas
        self._opaque = opaque
        self._sheet = canvas.sheet((CHUNK_PX, CHUNK_PX), opaque=opaque)
        self._joined: list[Place] = []
        self._texels = pygame.Rect()
        """The part of the world that the sheet holds."""

    def draw(self, lens: Lens) -> None:
        if lens.angle:
            self._draw_turned(lens)
        elif self.chunks:
            if list(self.chunks) != self._joined:
                self._join()
            self._draw_upright(lens)

    def _join(self) -> None:
        self._joined = list(self.chunks)
        scales, columns, rows = zip(*self.chunks, strict=True)
        across, down = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
        self._texels = _square(across[0], down[0]).union(_square(across[-1], down[-1]))
        grown = self._sheet.get_rect().union((0, 0), self._texels.size)
        if grown != self._sheet.get_rect():
            self._sheet = self._canvas.sheet(grown.size, opaque=self._opaque)
        pieces = (
            (self.chunks.get((scales[0], column, row)), _square(column - across[0], row - down[0]))
            for column, row in product(across, down)
        )
        self._canvas.compose(self._sheet, pieces)

    def _draw_upright(self, lens: Lens) -> None:
        scale = self._joined[0][0]
        middle = lens.centre * scale - complex(*self._texels.topleft)
        reach, zoom = lens.reach_m * scale, lens.px_per_m / scale
        left, right = _edges(middle.real, reach.real, zoom, self._texels.width)
        top, bottom = _edges(middle.imag, reach.imag, zoom, self._texels.height)
        if left < right and top < bottom:
            start = (complex(left, top) - middle + reach) * zoom
            end = (complex(right, bottom) - middle + reach) * zoom
            x, y = round(start.real), round(start.imag)
            area = (x, y, round(end.real) - x, round(end.imag) - y)
            self._canvas.draw(self._sheet, area, source=(left, top, right - left, bottom - top))

    def _draw_turned(self, lens: Lens) -> None:
        for (scale, column, row), texture in self.chunks.items():
            corners = (complex(column, row) + corner for corner in (0, 1, 1 + 1j, 1j))
            self._canvas.tile(texture, (lens.to_screen(at * CHUNK_PX / scale) for at in corners))


def _square(column: int, row: int) -> pygame.Rect:
    return pygame.Rect(column * CHUNK_PX, row * CHUNK_PX, CHUNK_PX, CHUNK_PX)


def _edges(middle: float, reach: float, zoom: float, extent: int) -> tuple[int, int]:
    """Texels just outside the view that land nearest to whole pixels.

    The software renderer takes only whole ones of each, and the picture would wobble.
    """

    def error(texel: int) -> float:
        return abs(math.remainder((texel - middle + reach) * zoom, 1))

    first, last = math.floor(middle - reach), math.ceil(middle + reach)
    low = min(range(first - EDGE_TEXELS, first), key=error)
    high = min(range(last + 1, last + EDGE_TEXELS + 1), key=error)
    return max(low, 0), min(high, extent)
