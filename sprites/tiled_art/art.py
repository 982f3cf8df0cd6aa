"""A Tiled map's own art: whole, as Tiled draws it, or the part in view for a race."""

import math
from dataclasses import replace
from functools import reduce
from typing import Literal

import numpy as np
import pygame

from maps.tiled.document import (
    TILE_MASK,
    Document,
    Image,
    ImageLayer,
    Layer,
    ObjectLayer,
    TileLayer,
)
from maps.tiled.layout import Box, HexLayout, painted_box
from maps.tiled.pieces import Pieces, TilePieces, image_pieces, object_pieces
from sprites.tiled_art.blending import blend
from sprites.tiled_art.exact import draw_exactly
from sprites.tiled_art.images import MOST_MEGAPIXELS, Images, straighten
from sprites.tiled_art.quick import ScaledView, Stamper
from store.errors import FileError

Which = Literal["ground", "objects"]
"""Tile and image layers, or tile objects."""

CHUNK_TILES = 16
"""Tiled pictures an infinite map in whole chunks of this side."""
BLOCK_PX = 256
"""An image layer is scaled in blocks of about this side on the screen."""
FINEST_CELL_PX = 2
"""From further away than this, only some of the cells are drawn, enlarged."""


class TiledArt:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._images = Images()
        self._stamper = Stamper(self._images)
        self._layers = [layer for layer in document.layers if layer.visible and layer.opacity]
        self._tiles = {
            layer: TilePieces(document, layer)
            for layer in self._layers
            if isinstance(layer, TileLayer)
        }
        self._objects = {
            layer: object_pieces(document, layer)
            for layer in self._layers
            if isinstance(layer, ObjectLayer)
        }

    def render(self) -> pygame.Surface:
        """The picture that Tiled's tmxrasterizer makes, less its marks for shapes and text."""
        frame = self.frame()
        if frame.width * frame.height > MOST_MEGAPIXELS * 1e6:
            raise FileError(
                self._document.path,
                f"its picture would be {frame.width:,} x {frame.height:,} pixels,"
                f" past the limit of {MOST_MEGAPIXELS} megapixels",
            )
        canvas = pygame.Surface((frame.width, frame.height), pygame.SRCALPHA)
        for layer in self._layers:
            self._check_images(layer)
            pieces = self._pieces(layer, frame, scale=1)
            corner = complex(frame.left, frame.top)
            draw_exactly(canvas, corner, pieces, layer, self._images)
        return straighten(canvas)

    def frame(self) -> Box:
        """The map pixels that `render` covers: the cells, and room for every layer's offset."""
        cells = self._document.layout.pixels(self._pictured_cells())
        offsets = [0j, *(layer.offset for layer in self._document.layers)]
        xs, ys = [offset.real for offset in offsets], [offset.imag for offset in offsets]
        left, top = math.floor(min(xs)), math.floor(min(ys))
        width, height = math.ceil(max(xs)) - left, math.ceil(max(ys)) - top
        return Box(cells.left + left, cells.top + top, cells.width + width, cells.height + height)

    def draw(
        self, target: pygame.Surface, left_px: float, top_px: float, scale: float, which: Which
    ) -> None:
        """Draws over `target`, whose top left is this map pixel, at `scale` pixels to the map's.

        The guide layer is left out, and so is any image that is missing or unreadable.
        """
        view = ScaledView(target, round(left_px * scale), round(top_px * scale), scale)
        margin = math.ceil(4 / scale) + 1
        width, height = (math.ceil(side / scale) + 2 * margin for side in target.size)
        seen = Box(math.floor(left_px) - margin, math.floor(top_px) - margin, width, height)
        for layer in self._layers:
            guide = isinstance(layer, ImageLayer) and layer.is_guide
            if not guide and isinstance(layer, ObjectLayer) == (which == "objects"):
                self._draw_layer(view, layer, seen)

    def _draw_layer(self, view: ScaledView, layer: Layer, seen: Box) -> None:
        layout, target = self._document.layout, view.target
        cell_px = min(layout.width, layout.height) * view.scale
        stride = math.ceil(FINEST_CELL_PX / cell_px) if isinstance(layer, TileLayer) else 1
        pieces = self._pieces(layer, seen, view.scale, stride)
        if not pieces.poses:
            return
        if layer.opacity < 1 or layer.blend != "normal":
            view = replace(view, target=pygame.Surface(target.size, pygame.SRCALPHA))
        if isinstance(layer, TileLayer) and isinstance(layout, HexLayout):
            self._stamper.underlay(view, pieces, layout)
        spread_px = (stride - 1) * max(layout.width, layout.height) * view.scale / 2
        self._stamper.draw(view, pieces, spread_px)
        if layer.blend != "normal":
            fade = (255, 255, 255, round(layer.opacity * 255))
            view.target.fill(fade, special_flags=pygame.BLEND_RGBA_MULT)
            blend(target, view.target, (0, 0), layer.blend, premultiplied=False)
        elif layer.opacity < 1:
            view.target.set_alpha(round(layer.opacity * 255))
            target.blit(view.target)

    def _pieces(self, layer: Layer, seen: Box, scale: float, stride: int = 1) -> Pieces:
        if isinstance(layer, TileLayer):
            return self._tiles[layer].within(seen, stride)
        if isinstance(layer, ObjectLayer):
            return self._objects[layer]
        assert isinstance(layer, ImageLayer)
        return image_pieces(layer, seen, math.ceil(BLOCK_PX / scale))

    def _images_in(self, layer: Layer) -> list[Image | None]:
        if isinstance(layer, ImageLayer):
            return [layer.image]
        if isinstance(layer, TileLayer):
            gids = np.unique(layer.gids & TILE_MASK).tolist()
        else:
            assert isinstance(layer, ObjectLayer)
            gids = [item.gid & TILE_MASK for item in layer.objects if item.visible]
        return [self._document.tiles[gid].image for gid in gids if gid]

    def _check_images(self, layer: Layer) -> None:
        for image in self._images_in(layer):
            if image and isinstance(fault := self._images.load(image), FileError):
                cause = f"cannot draw the image {fault.path}: {fault.cause}"
                raise FileError(self._document.path, cause, f"layer {layer.name!r}")

    def _pictured_cells(self) -> Box:
        if not self._document.infinite:
            return self._document.cells
        layers = [layer for layer in self._document.layers if isinstance(layer, TileLayer)]
        boxes = [box for layer in layers if (box := painted_box(layer.gids, *layer.origin))]
        if not boxes:
            return Box(0, 0, 1, 1)
        box = reduce(Box.union, boxes)
        left, top = box.left - box.left % CHUNK_TILES, box.top - box.top % CHUNK_TILES
        right, bottom = box.right + -box.right % CHUNK_TILES, box.bottom + -box.bottom % CHUNK_TILES
        return Box(left, top, right - left, bottom - top)
