"""Which of a map's cells the game draws as landscape, and what art that leaves to the author."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from maps.checks.problems import Problems
from maps.course import Course
from maps.meaning.properties import PropertyReader
from maps.scenery.contours import MARGIN_CELLS, CellWindow
from maps.scenery.scatter import Box
from maps.scenery.settings import SCENERY, Rock, is_landscaped, rock_of
from maps.tiled import layout
from maps.tiled.document import (
    TILE_MASK,
    Document,
    Layer,
    ObjectLayer,
    TileLayer,
)
from rules.arrays import Flags, Ints, Points

USUAL_CELL_M = 20.0


class Cells(NamedTuple):
    surfaces: Ints
    levels: Ints
    landscaped: Flags


class Terrain:
    def __init__(self, course: Course) -> None:
        self.board = board = course.board
        document = course.document
        self._ours = [gid for gid in document.tiles if is_landscaped(_tile(document, gid))]
        layers = [layer for layer in document.layers if layer.visible]
        first = next((at for at, layer in enumerate(layers) if self._has_ours(layer)), 0)
        under = [layer for layer in layers[:first] if _is_ground_art(layer)]
        self._landscaped = np.zeros(board.surfaces.shape, bool)
        over = self._sort_out(document, layers[first:])
        self.art_under = replace(document, layers=tuple(under))
        """The author's layers that lie under the landscape."""
        objects = [layer for layer in layers[:first] if isinstance(layer, ObjectLayer)]
        self.art_over = replace(document, layers=(*objects, *over))
        self.endless = course.painted and not under
        """The landscape also takes in every empty cell, and goes on beyond the map."""
        self.exists = self.endless or bool(self._landscaped.any())
        self._landscaped = np.pad(
            np.where(board.painted, self._landscaped, self.endless), 1, constant_values=self.endless
        )
        self.rock = self._rock(document)
        self.theme = course.theme if course.painted else None
        """It dresses the rock of a painted map, whatever rock the tiles name."""
        self.cramped = min(board.breadth_m / USUAL_CELL_M, 1.0)
        """Cliffs and slopes are this share of their usual size, to fit small cells."""

    def cells(self, columns: Ints, rows: Ints) -> Cells:
        surfaces, levels = self.board.surface_of(columns, rows), self.board.level_of(columns, rows)
        return Cells(surfaces, levels, self._landscaped[self.board.framed(columns, rows)])

    def cells_at(self, points: Points) -> Cells:
        return self.cells(*self.board.cells_at(points))

    def is_authors(self, points: Points) -> Flags:
        """Where the surface comes from one of the author's own tiles."""
        cells = self.board.cells_at(points)
        return self.board.is_painted(*cells) & ~self.cells(*cells).landscaped

    def window(self, box: Box) -> CellWindow:
        """The cells that decide how a box of metres looks."""
        corners = np.array([complex(*box[:2]), complex(*box[2:])])
        (left, right), (top, bottom) = (each.tolist() for each in self.board.cells_at(corners))
        more = MARGIN_CELLS + 1
        width, height = right - left + 2 * more + 1, bottom - top + 2 * more + 1
        return CellWindow(self.board, layout.Box(left - more, top - more, width, height))

    def _has_ours(self, layer: Layer) -> bool:
        return isinstance(layer, TileLayer) and bool(
            np.isin(layer.gids & TILE_MASK, self._ours).any()
        )

    def _sort_out(self, document: Document, layers: list[Layer]) -> list[Layer]:
        """Note the landscaped cells, and return the layers without them or what they hide."""
        surfaced = [gid for gid, tile in document.tiles.items() if tile.properties.get("surface")]
        decided, hidden = np.zeros((2, *self._landscaped.shape), bool)
        kept: list[Layer] = []
        for layer in reversed(layers):
            if not isinstance(layer, TileLayer):
                kept.append(layer)
                continue
            places = (layer.gids & TILE_MASK).nonzero()
            gids, cell = layer.gids[places] & TILE_MASK, self._on_board(layer, *places)
            ours = np.isin(gids, self._ours)
            self._landscaped[cell] |= ours & ~decided[cell]
            decided[cell] |= np.isin(gids, surfaced)
            hidden[cell] |= ours
            if not hidden[cell].all():
                rest = np.zeros_like(layer.gids)
                rest[places] = np.where(hidden[cell], 0, layer.gids[places])
                kept.append(replace(layer, gids=rest))
        return kept[::-1]

    def _on_board(self, layer: TileLayer, rows: Ints, columns: Ints) -> tuple[Ints, Ints]:
        board = self.board
        columns, rows = columns + layer.origin[0], rows + layer.origin[1]
        if shift := layer.offset - board.offset:
            columns, rows = board.layout.cells_at(board.layout.centres(columns, rows) + shift)
        left, top, width, height = board.cells
        return np.clip(rows - top, 0, height - 1), np.clip(columns - left, 0, width - 1)

    def _rock(self, document: Document) -> Rock:
        named: Counter[Rock | None] = Counter()
        for layer in document.layers:
            if isinstance(layer, TileLayer) and layer.visible:
                gids, counts = np.unique(layer.gids & TILE_MASK, return_counts=True)
                for gid, count in zip(gids[gids > 0].tolist(), counts[gids > 0], strict=True):
                    named[rock_of(_tile(document, gid))] += int(count)
        if any(named[rock] for rock in Rock):
            return max(Rock, key=lambda rock: named[rock])
        rocks = {surface: rock for surface, (_, rock) in SCENERY.items() if rock}
        return rocks[max(rocks, key=lambda surface: (self.board.surfaces == surface).sum())]


def _tile(document: Document, gid: int) -> PropertyReader:
    return PropertyReader(document.tiles[gid].properties, None, Problems())


def _is_ground_art(layer: Layer) -> bool:
    if isinstance(layer, TileLayer):
        return bool(layer.gids.any())
    return not isinstance(layer, ObjectLayer) and not layer.is_guide
