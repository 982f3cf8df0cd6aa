"""Makes walls of solid tile objects and of tiles' collision shapes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import shapely

from maps.cells.tile_layers import name_cell
from maps.checks.problems import Problems
from maps.drawing import CLASSES, OPEN_SHAPES
from maps.geometry.shapes import area_within, as_points, as_xy
from maps.meaning.words import WORD_NAMED, owner_of, spelt_our_way
from maps.tiled.document import (
    TILE_MASK,
    WHITE,
    Collider,
    Document,
    MapObject,
    Properties,
    Shape,
    Tile,
    TileLayer,
)
from maps.tiled.pieces import TilePieces, TilePlacement, object_placing
from rules.arrays import Ints, Points
from store.names import plain

MOST_WALL_SHAPES = 20_000
SAME_CORNER_PX = 0.01


@dataclass(frozen=True, eq=False)
class PlacedTiles:
    """Copies of one tile that are all turned, flipped and stretched alike."""

    tile: Tile
    pose: TilePlacement
    centres: Points
    name: Callable[[int], str]
    """Names each copy as a place in Tiled."""
    item: MapObject | None = None

    @property
    def is_solid(self) -> bool:
        """Whether the whole tile is solid, whatever its collision shapes."""
        return owner_of(self.item) == "wall" if self.item else is_wall(self.tile.properties)


def is_wall(properties: Properties) -> bool:
    return plain(str(properties.get("surface"))) == "wall"


def is_wall_shape(collider: Collider) -> bool:
    return plain(collider.class_name) == "wall" or is_wall(collider.properties)


def placed_tiles(document: Document, gids: Collection[int]) -> Iterator[PlacedTiles]:
    """Wherever these tiles are shown, on cells or as objects."""
    if not gids:
        return
    for layer in document.layers:
        if isinstance(layer, TileLayer) and layer.visible:
            yield from _on_cells(document, layer, gids)
    for item in document.objects:
        gid = item.gid & TILE_MASK
        if item.visible and gid in gids and (placing := object_placing(document, item, WHITE)):
            pose, centres = placing[0], np.array([placing[1]])
            yield PlacedTiles(document.tiles[gid], pose, centres, partial(_name, item), item)


def _name(item: MapObject, _copy: int) -> str:
    return f"object {item.id}"


def _on_cells(
    document: Document, layer: TileLayer, wanted: Collection[int]
) -> Iterator[PlacedTiles]:
    rows, columns = np.isin(layer.gids & TILE_MASK, list(wanted)).nonzero()
    gids, pieces = layer.gids[rows, columns], TilePieces(document, layer)
    order = gids.argsort(kind="stable")
    kinds, starts = np.unique(gids[order], return_index=True)
    for gid, some in zip(kinds.tolist(), np.split(order, starts[1:]), strict=False):
        if placing := pieces.placing(gid):
            cells = columns[some], rows[some]
            boxes = document.layout.boxes(cells[0] + layer.origin[0], cells[1] + layer.origin[1])
            name = partial(_name_cell, layer, *cells)
            tile = document.tiles[gid & TILE_MASK]
            yield PlacedTiles(tile, placing[0], boxes + layer.offset + placing[1], name)


def _name_cell(layer: TileLayer, columns: Ints, rows: Ints, copy: int) -> str:
    return name_cell(layer, int(columns[copy]), int(rows[copy]))


def with_solid_tiles(document: Document, problems: Problems) -> Document:
    """Each solid tile becomes an object of the class `wall`. Shapes that touch are joined."""
    shaped = {
        gid for gid, tile in document.tiles.items() if any(map(is_wall_shape, tile.colliders))
    }
    objects = tuple(_solid(item, shaped) for item in document.objects)
    document = replace(document, objects=objects)
    shapes = [
        (placed, collider)
        for placed in placed_tiles(document, shaped)
        for collider in placed.tile.colliders
        if is_wall_shape(collider) and not placed.is_solid
    ]
    if (count := sum(len(placed.centres) for placed, _ in shapes)) > MOST_WALL_SHAPES:
        cause = f"{count:,} collision shapes are walls, over the limit of {MOST_WALL_SHAPES:,}"
        problems.refuse(None, cause)
        return document
    by_material = defaultdict(list)
    for placed, collider in shapes:
        by_material[_material(placed, collider)].append((placed, collider))
    walls = (wall for each in by_material.items() for wall in _walls(*each, document))
    return replace(document, objects=(*objects, *walls))


def _solid(item: MapObject, shaped: Collection[int]) -> MapObject:
    """A tile's own wall shapes say better than its box what part of it is solid."""
    unclaimed = item.shape == "tile" and owner_of(item) not in CLASSES
    if unclaimed and is_wall(item.properties) and item.gid & TILE_MASK not in shaped:
        return replace(item, class_name="wall", properties=_wall_properties(item.properties))
    return item


def _wall_properties(properties: Properties) -> Properties:
    """Another program's `material` is left behind, since a wall would refuse it."""
    material = properties.get("material", "")
    return {"material": spelt_our_way(material)} if WORD_NAMED["material"].takes(material) else {}


def _material(placed: PlacedTiles, collider: Collider) -> str:
    holder = placed.item or placed.tile
    properties = _wall_properties({**holder.properties, **collider.properties})
    return str(properties.get("material", ""))


def _walls(
    material: str, shapes: list[tuple[PlacedTiles, Collider]], document: Document
) -> Iterator[MapObject]:
    def wall(shape: Shape, points: Points, place: str) -> MapObject:
        properties = {"material": material}
        return MapObject(0, "", "wall", shape, points, properties, True, "", place=place)

    areas: list[shapely.Geometry] = []
    names: list[str] = []
    for placed, collider in shapes:
        outlines = placed.centres[:, None] + placed.pose.carried(collider.points)
        if collider.shape in OPEN_SHAPES or len(collider.points) < 3:
            for copy, outline in enumerate(outlines):
                yield wall("polyline", outline, placed.name(copy))
        else:
            areas += map(area_within, outlines)
            names += map(placed.name, range(len(outlines)))
    if not areas:
        return
    tree, track = shapely.STRtree(areas), _track_line(document)
    joined = shapely.union_all(areas, grid_size=SAME_CORNER_PX).simplify(SAME_CORNER_PX)
    for ring in shapely.get_rings(shapely.get_parts(joined)):
        spot = shapely.get_point(shapely.shortest_line(ring, track or ring), 0)
        yield wall("polygon", as_points(ring)[:-1], names[tree.nearest(spot)])


def _track_line(document: Document) -> shapely.LineString | None:
    """A joined wall is named after its tile that is nearest to this."""
    for item in document.objects:
        if owner_of(item) == "track" and item.visible:
            return shapely.LineString(as_xy(np.append(item.points, item.points[0])))
    return None
