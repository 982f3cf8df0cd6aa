"""What each layer puts where, by Tiled's rules, in map pixels. Nothing here draws."""

import cmath
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from maps.tiled.document import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    TILE_MASK,
    TURN_60,
    TURN_120,
    Colour,
    Document,
    Image,
    ImageLayer,
    MapObject,
    ObjectLayer,
    Tile,
    TileLayer,
)
from maps.tiled.layout import Box, HexLayout
from rules.arrays import Ints, Points

SHORTEST_REPEAT_PX = 64
"""A smaller repeating image is laid as a block of copies."""


class TilePlacement(NamedTuple):
    """Part of an image, tinted, flipped, stretched to `size` and turned clockwise, in that order.

    Where `source` overruns the image, the image repeats.
    """

    image: Image
    source: Box
    tint: Colour
    size: complex
    flip_x: bool = False
    flip_y: bool = False
    degrees: float = 0
    opacity: float = 1

    @property
    def turn(self) -> complex:
        turn = cmath.rect(1, math.radians(self.degrees))
        return complex(round(turn.real, 12), round(turn.imag, 12))

    @property
    def span(self) -> complex:
        """The width and height of the upright box round it."""
        cos, sin, size = abs(self.turn.real), abs(self.turn.imag), self.size
        return complex(size.real * cos + size.imag * sin, size.real * sin + size.imag * cos)

    def carried(self, points: Points) -> Points:
        """Where points of the source, from its top left, end up, from the piece's centre."""
        across = (points.real / (self.source.width or 1) - 0.5) * self.size.real
        down = (points.imag / (self.source.height or 1) - 0.5) * self.size.imag
        flipped = (-across if self.flip_x else across) + 1j * (-down if self.flip_y else down)
        return np.asarray(flipped * self.turn, complex)


@dataclass(frozen=True, eq=False)
class Pieces:
    """In drawing order, piece i is `poses[kinds[i]]` with its centre at `centres[i]`."""

    poses: list[TilePlacement]
    kinds: Ints
    centres: Points

    @staticmethod
    def of(placed: list[tuple[TilePlacement, complex]]) -> "Pieces":
        index: dict[TilePlacement, int] = {}
        kinds = [index.setdefault(pose, len(index)) for pose, _ in placed]
        centres = [centre for _, centre in placed]
        return Pieces(list(index), np.array(kinds, np.intp), np.array(centres, complex))


class TilePieces:
    def __init__(self, document: Document, layer: TileLayer) -> None:
        self._document, self._layer = document, layer
        self._cell = complex(document.tile_width, document.tile_height)
        self._placings: dict[int, tuple[TilePlacement, complex] | None] = {0: None}
        self._reach = max(map(self._overhang, document.tiles.values()), default=0)

    def within(self, view: Box, stride: int = 1) -> Pieces:
        """The pieces that may show in the view; with a stride, only every nth column and row."""
        columns, rows = self._cells(view, stride)
        left, top = self._layer.origin
        gids = self._layer.gids[rows - top, columns - left]
        used, kinds = np.unique(gids, return_inverse=True)
        placings = [self.placing(gid) for gid in used.tolist()]
        drawn = np.array([placing is not None for placing in placings], bool)
        keep = drawn[kinds]
        kinds = (np.cumsum(drawn) - 1)[kinds[keep]]
        shifts = np.array([placing[1] for placing in placings if placing], complex)
        boxes = self._document.layout.boxes(columns[keep], rows[keep])
        centres = boxes + self._layer.offset + shifts[kinds]
        order = self._drawing_order(boxes)
        return Pieces([placing[0] for placing in placings if placing], kinds[order], centres[order])

    def _overhang(self, tile: Tile) -> float:
        size = self._size(tile)
        stretch = max(size.real / (tile.source.width or 1), size.imag / (tile.source.height or 1))
        return 1.25 * max(size.real, size.imag) + abs(tile.offset) * stretch

    def _size(self, tile: Tile) -> complex:
        return self._cell if tile.fits_grid else complex(tile.source.width, tile.source.height)

    def _cells(self, view: Box, stride: int) -> tuple[Ints, Ints]:
        reach = self._reach * (1 + 1j)
        corners = [complex(view.left, view.top) - reach, complex(view.right, view.bottom) + reach]
        columns, rows = self._document.layout.cells_at(np.array(corners) - self._layer.offset)
        (left, right), (top, bottom) = columns.tolist(), rows.tolist()
        near = Box(left - 1, top - 1, right - left + 3, bottom - top + 3)
        near = near.overlap(self._document.cells)
        columns = np.arange(near.left + -near.left % stride, near.right, stride)
        rows = np.arange(near.top + -near.top % stride, near.bottom, stride)
        return np.tile(columns, len(rows)), np.repeat(rows, len(columns))

    def _drawing_order(self, boxes: Points) -> Ints:
        order = "" if isinstance(self._document.layout, HexLayout) else self._document.render_order
        x = -boxes.real if "left" in order else boxes.real
        return np.lexsort((x, -boxes.imag if "up" in order else boxes.imag))

    def placing(self, gid: int) -> tuple[TilePlacement, complex] | None:
        """A tile's pose, and its centre from the top left of a cell's box."""
        if gid not in self._placings:
            tile = self._document.tiles[gid & TILE_MASK]
            placing = _placing(self._document, gid, self._size(tile), self._layer.tint)
            foot = 1j * self._document.layout.height
            self._placings[gid] = placing and (placing[0], placing[1] + foot)
        return self._placings[gid]


def _placing(
    document: Document, gid: int, room: complex, tint: Colour
) -> tuple[TilePlacement, complex] | None:
    """A tile drawn in a box of size `room`, and its centre from the box's bottom left."""
    tile = document.tiles[gid & TILE_MASK]
    if tile.image is None or not room.real * room.imag:
        return None
    across, down = room.real / (tile.source.width or 1), room.imag / (tile.source.height or 1)
    if tile.keeps_aspect:
        across = down = min(across, down)
    size = complex(tile.source.width * across, tile.source.height * down)
    pose = TilePlacement(
        tile.image, tile.source, tint, size, bool(gid & FLIP_X), bool(gid & FLIP_Y)
    )
    if isinstance(document.layout, HexLayout):
        pose = pose._replace(degrees=60 * bool(gid & TURN_60) + 120 * bool(gid & TURN_120))
    elif gid & FLIP_DIAGONAL:
        pose = pose._replace(flip_x=pose.flip_y, flip_y=not pose.flip_x, degrees=90)
        room = complex(room.imag, room.real)
    offset = complex(tile.offset.real * across, tile.offset.imag * down)
    return pose, room.conjugate() / 2 + offset


def object_pieces(document: Document, layer: ObjectLayer) -> Pieces:
    tiles = (item for item in layer.objects if item.shape == "tile" and item.visible)
    placings = (object_placing(document, item, layer.tint) for item in tiles)
    return Pieces.of(list(filter(None, placings)))


def object_placing(
    document: Document, item: MapObject, tint: Colour
) -> tuple[TilePlacement, complex] | None:
    top_left, top_right, _, bottom_left = item.points.tolist()
    top, side = top_right - top_left, bottom_left - top_left
    placing = _placing(document, item.gid, complex(round(abs(top), 6), round(abs(side), 6)), tint)
    if placing is None:
        return None
    pose, centre = placing
    degrees = round(pose.degrees + math.degrees(cmath.phase(top)), 6) % 360
    pose = pose._replace(degrees=degrees, opacity=item.opacity)
    return pose, bottom_left + centre * top / abs(top)


def image_pieces(layer: ImageLayer, view: Box, block_px: int) -> Pieces:
    """The image in blocks, so that only what is in view need be scaled."""
    width, height = layer.size
    if layer.image is None or not width * height:
        return Pieces.of([])
    left, top = view.left - layer.offset.real, view.top - layer.offset.imag
    across = _blocks(left, left + view.width, width, block_px, layer.repeat_x)
    down = _blocks(top, top + view.height, height, block_px, layer.repeat_y)
    placed = []
    for y, source_y, tall in down:
        for x, source_x, wide in across:
            size = complex(wide, tall)
            pose = TilePlacement(layer.image, Box(source_x, source_y, wide, tall), layer.tint, size)
            placed.append((pose, layer.offset + complex(x, y) + size / 2))
    return Pieces.of(placed)


def _blocks(
    start: float, end: float, length: int, block: int, repeats: bool
) -> list[tuple[int, int, int]]:
    """Along one axis: where each block lies, where it starts in the image, and its length."""
    if repeats:
        length *= math.ceil(SHORTEST_REPEAT_PX / length)
    copies = range(math.floor(start / length), math.ceil(end / length)) if repeats else [0]
    return [
        (copy * length + at, at, min(block, length - at))
        for copy in copies
        for at in range(0, length, block)
        if start - block < copy * length + at < end
    ]
