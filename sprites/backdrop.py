"""The track behind and over the cars, painted a chunk at a time as the camera comes to it.

The chunks in view are joined on one sheet, which is stretched over the viewport in one piece,
so that no zoom can open a seam. There are two scales: the coarse one is always kept ready, and
the fine one is used when the camera is close and its chunks are painted.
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
        self._ground = _Sheet(canvas, opaque=True)
        self._bridge = _Sheet(canvas, opaque=False)
        self._scale = 0.0

    def look(self, lens: Lens, velocity: complex) -> None:
        """Get ready to draw this view, and paint a little of what is coming."""
        detail = min(max(math.ceil(magnification(lens.size) * 2 - 0.25), 1) / 2, MOST_DETAIL)
        coarse = COARSE_PX_PER_M * detail
        stretch = lens.px_per_m / coarse
        self._scale = self._scale_for(lens, coarse)
        places = _covering(lens.centre, lens.reach_m, self._scale)
        self._chunks.capacity = max(round(KEPT_CHUNKS * detail**2), 3 * len(places))
        unpainted = sum(place not in self._chunks for place in places)
        chunks = {place: self._chunk(place) for place in places}
        self._ground.show({place: chunk.ground for place, chunk in chunks.items()})
        self._bridge.show({place: chunk.bridge for place, chunk in chunks.items() if chunk.bridge})
        scales = [coarse, 2 * coarse] if stretch > FINE_READY_FROM else [coarse]
        self._prefetch(lens, velocity, scales, max(math.ceil(detail**2 / 2) - unpainted, 0))

    def draw_ground(self, lens: Lens) -> None:
        self._ground.draw(lens)

    def draw_bridge(self, lens: Lens) -> bool:
        """Whether there was any to draw."""
        return self._bridge.draw(lens)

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


class _Sheet:
    """Neighbouring chunks on one texture."""

    def __init__(self, canvas: Canvas, *, opaque: bool) -> None:
        self._canvas = canvas
        self._opaque = opaque
        self._texture = canvas.sheet((CHUNK_PX, CHUNK_PX), opaque=opaque)
        self._places: list[Place] = []
        self._texels = pygame.Rect()
        """The part of the world that it holds."""

    def show(self, chunks: dict[Place, Texture]) -> None:
        if list(chunks) == self._places:
            return
        self._places = list(chunks)
        if not chunks:
            return
        scales, columns, rows = zip(*chunks, strict=True)
        across, down = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
        self._texels = _square(across[0], down[0]).union(_square(across[-1], down[-1]))
        grown = self._texture.get_rect().union((0, 0), self._texels.size)
        if grown != self._texture.get_rect():
            self._texture = self._canvas.sheet(grown.size, opaque=self._opaque)
        self._canvas.compose(
            self._texture,
            (
                (chunks.get((scales[0], column, row)), _square(column - across[0], row - down[0]))
                for column, row in product(across, down)
            ),
        )

    def draw(self, lens: Lens) -> bool:
        if not self._places:
            return False
        scale = self._places[0][0]
        middle = lens.centre * scale - complex(*self._texels.topleft)
        reach, zoom = lens.reach_m * scale, lens.px_per_m / scale
        left, right = _edges(middle.real, reach.real, zoom, self._texels.width)
        top, bottom = _edges(middle.imag, reach.imag, zoom, self._texels.height)
        if left >= right or top >= bottom:
            return False
        source = pygame.Rect(left, top, right - left, bottom - top)
        gain = lens.gain / scale
        origin = complex(*lens.size) / 2 - middle * gain
        if lens.angle:
            self._canvas.warp(self._texture, source, origin, gain)
        else:
            start, end = origin + complex(left, top) * zoom, origin + complex(right, bottom) * zoom
            x, y = round(start.real), round(start.imag)
            area = (x, y, round(end.real) - x, round(end.imag) - y)
            self._canvas.draw(self._texture, area, source=source)
        return True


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
