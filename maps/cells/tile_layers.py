"""Reads the tile layers into a board. Of the tiles on a cell, the topmost that says counts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from maps.cells.board import Board
from maps.checks.problems import Culprit, Problems
from maps.meaning.properties import PropertyReader
from maps.tiled.document import TILE_MASK, Document, Layer, ObjectLayer, Tile, TileLayer
from maps.tiled.layout import Box, HexLayout, Layout
from rules.arrays import Ints
from rules.terrain import Surface

SURFACES = {surface.label: surface for surface in Surface}
MAX_LEVEL = 99
MAX_OFFSET_CELLS = 200
ASKEW_SHARE = 0.15
"""A layer that lies off the cells by more than this share of a tile's width is a problem."""
_UNSAID = -128


@dataclass(frozen=True, eq=False)
class _Coat:
    """The cells of one layer whose tiles have a `surface` or a `level`."""

    layer: TileLayer
    columns: Ints
    rows: Ints
    surfaces: NDArray[np.int8]
    levels: NDArray[np.int8]


def read_board(document: Document, bare: Surface, scale: float, problems: Problems) -> Board:
    layout, box = document.layout, document.cells
    layers = [each for each in document.layers if isinstance(each, TileLayer) and each.visible]
    coats = [coat for layer in layers if len((coat := _coat(layer, document, problems)).rows)]
    offset = max(coats, key=lambda coat: len(coat.rows)).layer.offset if coats else 0j
    placed = [(coat, *_placed(coat, layout, offset, problems)) for coat in coats]
    for _, columns, rows in placed:
        left, top = int(columns.min()), int(rows.min())
        box = box.union(Box(left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1))
    surfaces = np.full((box.height, box.width), _UNSAID, np.int8)
    levels = np.zeros_like(surfaces)
    for coat, columns, rows in placed:
        for values, said in ((surfaces, coat.surfaces), (levels, coat.levels)):
            says = said != _UNSAID
            values[rows[says] - box.top, columns[says] - box.left] = said[says]
    painted = surfaces != _UNSAID
    surfaces[~painted] = bare
    if isinstance(layout, HexLayout) and layout.uneven:
        cause = "versions of Tiled place such hexes differently; make all three even"
        problems.warn(None, f"the tile width, height or side length is odd: {cause}")
    return Board(layout, box, bare, surfaces, levels, painted, offset, scale)


def name_cell(layer: TileLayer, column: int, row: int) -> str:
    """A place in the layer's array, as Tiled's status bar shows it."""
    return f"cell {column + layer.origin[0]}, {row + layer.origin[1]} of layer '{layer.name}'"


def tiles_in_use(document: Document, layers: Iterable[Layer]) -> Iterator[tuple[Culprit, Tile]]:
    """Each tile once, with the first cell or object that shows it."""
    first: dict[int, Culprit] = {}
    for layer in layers:
        if isinstance(layer, TileLayer):
            gids, places = np.unique(layer.gids & TILE_MASK, return_index=True)
            for place, gid in sorted(zip(places.tolist(), gids.tolist(), strict=True)):
                row, column = divmod(place, layer.gids.shape[1])
                first.setdefault(gid, name_cell(layer, column, row))
        elif isinstance(layer, ObjectLayer):
            for each in layer.objects:
                first.setdefault(each.gid & TILE_MASK, each)
    return ((culprit, document.tiles[gid]) for gid, culprit in first.items() if gid)


def _coat(layer: TileLayer, document: Document, problems: Problems) -> _Coat:
    rows, columns = (layer.gids & TILE_MASK).nonzero()
    gids = layer.gids[rows, columns] & TILE_MASK
    used, first, kinds = np.unique(gids, return_index=True, return_inverse=True)
    said = np.full((len(used), 2), _UNSAID, np.int8)
    for kind, (gid, at) in enumerate(zip(used.tolist(), first.tolist(), strict=True)):
        place = name_cell(layer, columns[at], rows[at])
        tile = PropertyReader(document.tiles[gid].properties, place, problems)
        if tile.text("surface"):
            said[kind, 0] = tile.choice("surface", Surface.GRASS, SURFACES)
        if tile.text("level"):
            said[kind, 1] = tile.whole("level", 0, -MAX_LEVEL, MAX_LEVEL)
    says = (said != _UNSAID).any(axis=1)[kinds]
    columns, rows = columns + layer.origin[0], rows + layer.origin[1]
    return _Coat(layer, columns[says], rows[says], *said[kinds[says]].T)


def _placed(coat: _Coat, layout: Layout, offset: complex, problems: Problems) -> tuple[Ints, Ints]:
    """The board's cells under the tiles of a layer that may have an offset of its own."""
    shift, place = coat.layer.offset - offset, f"layer '{coat.layer.name}'"
    if not shift:
        return coat.columns, coat.rows
    if max(abs(shift.real) / layout.width, abs(shift.imag) / layout.height) > MAX_OFFSET_CELLS:
        problems.refuse(place, f"its offset is over {MAX_OFFSET_CELLS} cells from the others'")
        return coat.columns, coat.rows
    centres = layout.centres(coat.columns, coat.rows) + shift
    cells = layout.cells_at(centres)
    if np.abs(layout.centres(*cells) - centres).max() > ASKEW_SHARE * layout.width:
        cause = "its offset puts its tiles between the other layers' cells"
        problems.warn(place, f"{cause}, so each counts for the cell under its middle")
    return cells
