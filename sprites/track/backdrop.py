"""The track behind and over the cars, painted a chunk at a time as the camera comes to it.

The chunks in view are joined on one sheet, which is stretched over the viewport,
so that no zoom can open a seam. A turned view pins each chunk by its corners instead.

There are two scales: the coarse one is always kept ready, and the fine one is used when the
camera is close and its chunks are painted.
"""

import math
from itertools import pairwise, product

import pygame

from sprites.camera import USUAL_ZOOMS, Lens, magnification
from sprites.canvas import Canvas, Texture
from sprites.lighting.light_map import Lighting
from sprites.track.chunks import CHUNK_PX, STAGES, Chunk, ChunkKey, Chunks, Painter
from sprites.weather.wet import level_of

COARSE_SHARPNESS = 1.25
"""The coarse scale as a multiple of the camera's widest zoom. The fine one is its closest zoom."""
COARSE_PX_PER_M = COARSE_SHARPNESS * USUAL_ZOOMS[0]
"""This is the coarse scale at 720p, for a lens that names no zooms of its own."""
FINE_FROM, FINE_UNTIL = 1.3, 1.2
"""How far the coarse scale is stretched when the fine one takes over, and when it hands back."""
FINE_READY_FROM = 1.15
MOST_DETAIL = 2.0
"""Windows beyond 1440p get no finer chunks, which bounds their memory."""
PREFETCH_S = 0.6
PREFETCH_SPREAD = 1.2
"""Painting reaches this far round the view, so that a new row of chunks never comes in a rush."""
DRIFT_MPS = 20.0
"""Zoom and lead can move the view's edge this fast, besides the car's own speed."""
FASTEST_ZOOM = 0.6
"""Zoom changes by at most this share a second. It says how soon the other scale could be due."""
FRAME_S = 1 / 60
STAGES_AHEAD, SHARED_STAGES_AHEAD = 3, 2
"""A frame that is not busy does so many stages of painting: at 720p, and in split screen."""
PREPARED_CHUNKS = 2
"""So many chunks of a view that is to be cut to are painted in a frame, at 720p."""
KEPT_CHUNKS = 200
"""So many chunks take 52 MB at 720p."""
EDGE_TEXELS = 6
"""The sheet is drawn from up to this far beyond the viewport."""
SOAKED_CHUNKS = 1
"""So many chunks are soaked in a frame, while the track wets or dries."""
UNSEEN_LEVELS = 2
"""A chunk further than this from the track's wetness is soaked at once."""


class Backdrop:
    def __init__(self, canvas: Canvas, painter: Painter, lighting: Lighting | None = None) -> None:
        self.wetness = 0.0
        self.waiting = False
        """There are chunks ahead that it has yet to paint."""
        self._canvas = canvas
        self._painter = painter
        self._chunks = Chunks(painter, KEPT_CHUNKS, lighting)
        self._ground = _Layer(canvas, opaque=True)
        self._bridge = _Layer(canvas, opaque=False)
        self._scale = 0.0
        self._twins = [self]

    def twin(self) -> "Backdrop":
        """A backdrop for another viewport. A chunk that either paints serves both."""
        twin = Backdrop(self._canvas, self._painter)
        twin.wetness, twin._chunks, twin._twins = self.wetness, self._chunks, self._twins
        self._twins.append(twin)
        return twin

    def look(self, lens: Lens, velocity: complex, *, busy: bool = False) -> bool:
        """Get ready for this view, and paint a little ahead. True if it painted.

        A `busy` frame paints only what would otherwise be late.
        """
        detail = _detail(lens)
        coarse, fine = _scales(lens)
        self._scale = self._scale_for(lens)
        self._ground.least_size = _most_texels(lens)
        places = _covering(lens.centre, lens.reach_m, self._scale)
        kept = max(round(KEPT_CHUNKS * detail**2), 3 * len(places))
        self._chunks.kept.capacity = kept * len(self._twins)
        self._chunks.level = level_of(self.wetness)
        unpainted = self._chunks.missing(places)
        chunks = {place: self._chunks.get(place) for place in places}
        joining = bool(self._ground.chunks) and places != list(self._ground.chunks)
        self._soak(list(chunks.values()))
        self._ground.chunks = {place: chunk.ground.surface for place, chunk in chunks.items()}
        self._bridge.chunks = {at: c.bridge.surface for at, c in chunks.items() if c.bridge}
        scales = [coarse, fine] if _stretch(lens) > FINE_READY_FROM else [coarse]
        usual = STAGES_AHEAD if len(self._twins) == 1 else SHARED_STAGES_AHEAD
        stages = 0 if busy or joining else math.ceil(usual * max(detail**2 / 2, 1))
        most = STAGES * (math.ceil(detail**2 / 2) - len(unpainted))
        return self._prefetch(lens, velocity, scales, stages, most) or bool(unpainted)

    def draw_ground(self, lens: Lens) -> None:
        self._ground.draw(lens)

    def draw_bridge(self, lens: Lens) -> bool:
        """Whether there was any to draw."""
        self._bridge.draw(lens)
        return bool(self._bridge.chunks)

    def prepare(self, lens: Lens) -> bool:
        """Paint a frame's worth of a view that is to be cut to. Whether all of it is ready."""
        places = _covering(lens.centre, lens.reach_m, self._scale_for(lens))
        self._chunks.kept.capacity = max(self._chunks.kept.capacity, 3 * len(places))
        self._chunks.level = level_of(self.wetness)
        missing = self._chunks.missing(places)
        budget = math.ceil(PREPARED_CHUNKS * _detail(lens))
        for place in missing[:budget]:
            self._chunks.get(place)
        return len(missing) <= budget

    def _soak(self, chunks: list[Chunk]) -> None:
        level = self._chunks.level
        stale = [chunk for chunk in chunks if chunk.ground.level != level]
        stale.sort(key=lambda chunk: -abs(chunk.ground.level - level))
        for rank, chunk in enumerate(stale):
            if rank < SOAKED_CHUNKS or abs(chunk.ground.level - level) > UNSEEN_LEVELS:
                chunk.soak(level)

    def _scale_for(self, lens: Lens) -> float:
        coarse, fine = _scales(lens)
        if _stretch(lens) < (FINE_UNTIL if self._scale == fine else FINE_FROM):
            return coarse
        if self._scale == fine or self._painted(lens, fine) or not self._painted(lens, coarse):
            return fine
        return coarse

    def _painted(self, lens: Lens, scale: float) -> bool:
        return not self._chunks.missing(_covering(lens.centre, lens.reach_m, scale))

    def _prefetch(
        self, lens: Lens, velocity: complex, scales: list[float], stages: int, most: int
    ) -> bool:
        """The chunks that will come into view soonest go first. A finer scale is never late."""
        ahead = velocity * PREFETCH_S / 2
        reach = lens.reach_m * PREFETCH_SPREAD + complex(abs(ahead.real), abs(ahead.imag))
        spare_s = abs(_stretch(lens) / FINE_UNTIL - 1) / FASTEST_ZOOM
        queue = sorted(
            (_due_s(place, lens, velocity) + (scale != self._scale) * spare_s, place)
            for scale in scales
            for place in self._chunks.missing(_covering(lens.centre + ahead, reach, scale))
        )
        self.waiting = bool(queue)
        needed = [due_s for due_s, (scale, _, _) in queue if scale <= self._scale]
        pressing = _stages_to_keep_up(needed, self._chunks.usual_stages)
        stages = min(max(stages, pressing), most) if queue else 0
        self._chunks.work_on((place for _, place in queue), stages)
        return stages > 0


def _scales(lens: Lens) -> tuple[float, float]:
    """The coarse and the fine, in pixels a metre."""
    (widest, closest), detail = lens.zooms, _detail(lens)
    return round(widest * COARSE_SHARPNESS) * detail, round(closest) * detail


def _stretch(lens: Lens) -> float:
    """The stretch of the coarse scale, as far as the eye can tell."""
    return lens.px_per_m / _scales(lens)[0] / lens.blur


def _detail(lens: Lens) -> float:
    return min(max(math.ceil(magnification(lens.size) * 2 - 0.25), 1) / 2, MOST_DETAIL)


def _covering(centre: complex, reach_m: complex, scale: float) -> list[ChunkKey]:

    def span(middle_m: float, half_m: float) -> range:
        middle, half = middle_m * scale, half_m * scale + EDGE_TEXELS + 1
        return range(int((middle - half) // CHUNK_PX), int((middle + half) // CHUNK_PX) + 1)

    return list(product([scale], span(centre.real, reach_m.real), span(centre.imag, reach_m.imag)))


def _most_texels(lens: Lens) -> list[int]:
    """The size of the chunks in view, when the fine scale is about to hand back."""
    coarse, fine = _scales(lens)
    per_px = fine / coarse / FINE_UNTIL * _detail(lens) / magnification(lens.size)
    return [(math.ceil(side * per_px / CHUNK_PX) + 1) * CHUNK_PX for side in lens.size]


def _due_s(place: ChunkKey, lens: Lens, velocity: complex) -> float:
    """How soon a chunk could come into view."""
    scale, column, row = place
    away = complex(column + 0.5, row + 0.5) * CHUNK_PX / scale - lens.centre
    half_m = (CHUNK_PX / 2 + EDGE_TEXELS + 1) / scale

    def along(away_m: float, reach_m: float, speed_mps: float) -> float:
        closing_mps = max(speed_mps if away_m > 0 else -speed_mps, 0) + DRIFT_MPS
        return (abs(away_m) - half_m - reach_m) / closing_mps

    across_s = along(away.real, lens.reach_m.real, velocity.real)
    return max(across_s, along(away.imag, lens.reach_m.imag, velocity.imag), FRAME_S)


def _stages_to_keep_up(dues_s: list[float], per_chunk: float) -> int:
    """The stages to do now for chunks due in this order. One a frame is left to quiet frames."""
    rates = (rank * per_chunk * FRAME_S / due_s for rank, due_s in enumerate(dues_s, 1))
    return int(max(rates, default=0)) - 1


class _Layer:
    def __init__(self, canvas: Canvas, *, opaque: bool) -> None:
        self.chunks: dict[ChunkKey, pygame.Surface] = {}
        self.least_size = [CHUNK_PX, CHUNK_PX]
        """The sheet is made this large at once: to enlarge it in a race would drop a frame."""
        self._canvas = canvas
        self._opaque = opaque
        self._sheet = canvas.sheet((CHUNK_PX, CHUNK_PX), opaque=opaque)
        self._blank = pygame.Surface((CHUNK_PX, CHUNK_PX), pygame.SRCALPHA)
        self._tiles: dict[pygame.Surface, Texture] = {}
        self._joined: dict[ChunkKey, pygame.Surface] = {}
        self._texels = pygame.Rect()
        """The part of the world that the sheet holds."""

    def draw(self, lens: Lens) -> None:
        if lens.angle:
            self._draw_turned(lens)
        elif self.chunks:
            if list(self.chunks) != list(self._joined):
                self._join()
            elif self.chunks != self._joined:
                self._renew()
            self._draw_upright(lens)

    def _join(self) -> None:
        self._joined = self.chunks
        scales, columns, rows = zip(*self.chunks, strict=True)
        across, down = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
        self._texels = _square(across[0], down[0]).union(_square(across[-1], down[-1]))
        grown = self._sheet.get_rect().union((0, 0), self._texels.size)
        grown.union_ip((0, 0), self.least_size)
        if grown != self._sheet.get_rect():
            self._sheet = self._canvas.sheet(grown.size, opaque=self._opaque)
        for column, row in product(across, down):
            self._put(self.chunks.get((scales[0], column, row), self._blank), column, row)

    def _renew(self) -> None:
        for place, chunk in self.chunks.items():
            if chunk is not self._joined[place]:
                self._put(chunk, *place[1:])
        self._joined = self.chunks

    def _put(self, chunk: pygame.Surface, column: int, row: int) -> None:
        # pygame misplaces an area that is given as a Rect.
        self._sheet.update(chunk, (*_square(column, row).move(-self._texels.x, -self._texels.y),))

    def _draw_upright(self, lens: Lens) -> None:
        """Software is slow to stretch what overhangs the window, so only a thin rim does."""
        scale = next(iter(self._joined))[0]
        reach, zoom = lens.reach_m * scale, lens.px_per_m / scale
        corner = lens.centre * scale - complex(*self._texels.topleft) - reach
        across = _bands(corner.real, 2 * reach.real, zoom, self._texels.width)
        down = _bands(corner.imag, 2 * reach.imag, zoom, self._texels.height)
        for (left, x, columns, width), (top, y, rows, height) in product(across, down):
            self._canvas.draw(self._sheet, (x, y, width, height), source=(left, top, columns, rows))

    def _draw_turned(self, lens: Lens) -> None:
        self._tiles = {
            chunk: self._tiles.get(chunk) or self._canvas.texture(chunk)
            for chunk in self.chunks.values()
        }
        for (scale, column, row), chunk in self.chunks.items():
            texture = self._tiles[chunk]
            corners = (complex(column, row) + corner for corner in (0, 1, 1 + 1j, 1j))
            self._canvas.tile(texture, (lens.to_screen(at * CHUNK_PX / scale) for at in corners))


def _square(column: int, row: int) -> pygame.Rect:
    return pygame.Rect(column * CHUNK_PX, row * CHUNK_PX, CHUNK_PX, CHUNK_PX)


def _bands(start: float, length: float, zoom: float, extent: int) -> list[tuple[int, ...]]:
    """The view along one axis, as a rim, the middle and a rim: texel, pixel, texels, pixels.

    They are cut at the texels that land nearest to whole pixels. The software renderer takes only
    whole ones of each, and the picture would wobble.
    """

    def nearest(low: int) -> int:
        texels = range(low, low + EDGE_TEXELS)
        errors = [abs(math.remainder((texel - start) * zoom, 1)) for texel in texels]
        return low + errors.index(min(errors))

    first, last = math.floor(start), math.ceil(start + length)
    choices = (first - EDGE_TEXELS, first + 1, last - EDGE_TEXELS, last + 1)
    best = sorted(map(nearest, choices))
    texels = [min(max(texel, 0), extent) for texel in best]
    cuts = [(texel, round((texel - start) * zoom)) for texel in texels]
    return [
        (texel, pixel, next_texel - texel, next_pixel - pixel)
        for (texel, pixel), (next_texel, next_pixel) in pairwise(cuts)
        if next_pixel > pixel
    ]
