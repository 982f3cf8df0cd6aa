"""The squares of the track that have been painted, and the one that is under way."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from itertools import chain, count, repeat
from typing import Protocol, TypeVar, runtime_checkable

import pygame

from sprites.cache import Cache
from sprites.lighting.light_map import Lighting, Square
from sprites.weather.wet import WetPainter

CHUNK_PX = 256
STAGES = 5
"""A plain chunk takes about this many."""
LATEST_SHARE = 0.25
"""The latest chunk counts for this much of the usual number."""

ChunkKey = tuple[float, int, int]
"""A chunk's scale, column and row."""


Made = TypeVar("Made")
Stages = Generator[None, None, Made]
"""Work that is too long for one frame. It yields about once a millisecond."""


def completed(work: Stages[Made]) -> Made:
    """Do all that is left of it now."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            made: Made = end.value
            return made


class Painter(Protocol):
    def paint(self, left_m: float, top_m: float, size_px: int, px_per_m: float) -> pygame.Surface:
        """All that lies under the ground-deck cars."""

    def paint_bridge(
        self, left_m: float, top_m: float, size_px: int, px_per_m: float
    ) -> pygame.Surface | None:
        """What lies over them, if anything."""


@runtime_checkable
class StagedPainter(Protocol):
    def painting(
        self, left_m: float, top_m: float, size_px: int, px_per_m: float
    ) -> Stages[pygame.Surface]:
        """Paints the ground as `Painter.paint` does, a stage at a time."""


@dataclass(frozen=True)
class Chunk:
    ground: WetPainter
    bridge: WetPainter | None

    def soak(self, level: int) -> None:
        self.ground.soak(level)
        if self.bridge:
            self.bridge.soak(level)


class Chunks:
    def __init__(self, painter: Painter, capacity: int, lighting: Lighting | None = None) -> None:
        self.kept: Cache[ChunkKey, Chunk] = Cache(capacity)
        self.level = 0
        """How wet a new chunk is."""
        self.usual_stages = float(STAGES)
        """How many a chunk has lately taken. A theme, a canyon and a lit track each add some."""
        self._painter, self._lighting = painter, lighting
        self._begun: dict[ChunkKey, Stages[Chunk]] = {}

    def get(self, place: ChunkKey) -> Chunk:
        """It is painted or finished now, if need be."""
        return self.kept.get(place, lambda: self._finish(place))

    def missing(self, places: Iterable[ChunkKey]) -> list[ChunkKey]:
        return [place for place in places if place not in self.kept]

    def work_on(self, places: Iterable[ChunkKey], stages: int) -> None:
        """Go on with the chunk that is begun, and then with these in their order."""
        for place in chain(list(self._begun), places):
            while place not in self.kept:
                if stages <= 0:
                    return
                stages -= 1
                self._advance(place)

    def _finish(self, place: ChunkKey) -> Chunk:
        return completed(self._begun.pop(place, self._counted(place)))

    def _advance(self, place: ChunkKey) -> None:
        try:
            next(self._begun.setdefault(place, self._counted(place)))
        except StopIteration as end:
            del self._begun[place]
            chunk = end.value
            self.kept.get(place, lambda: chunk)

    def _counted(self, place: ChunkKey) -> Stages[Chunk]:
        work = self._painting(*place)
        for stages in count(1):
            try:
                next(work)
            except StopIteration as end:
                self.usual_stages += (stages - self.usual_stages) * LATEST_SHARE
                chunk: Chunk = end.value
                break
            yield
        return chunk

    def _painting(self, scale: float, column: int, row: int) -> Stages[Chunk]:
        square = Square(column * CHUNK_PX / scale, row * CHUNK_PX / scale, CHUNK_PX, scale)
        if isinstance(self._painter, StagedPainter):
            ground = yield from self._painter.painting(*square)
        else:
            ground = self._painter.paint(*square)
            yield from repeat(None, STAGES - 2)
        yield
        light = self._lighting.over(square) if self._lighting else None
        if light:
            yield
        bridge, corner = self._painter.paint_bridge(*square), (column * CHUNK_PX, row * CHUNK_PX)
        chunk = Chunk(
            WetPainter(ground, corner, scale, light),
            WetPainter(bridge, corner, scale, light) if bridge else None,
        )
        chunk.soak(self.level)
        return chunk
