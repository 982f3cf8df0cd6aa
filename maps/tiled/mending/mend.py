"""Rewrites a whole map as plain TMX: no groups, templates, chunks or other files."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from maps.tiled.document import TILE_MASK, Collider, Gids, Properties
from maps.tiled.layout import Box
from maps.tiled.mending import cells
from maps.tiled.mending.attributes import (
    MOST_DIFFERENT_TILES,
    MOST_TILES_A_SIDE,
    Allowance,
    FilePlace,
)
from maps.tiled.mending.layers import FlatLayer, Inherited, flatten, group_properties
from maps.tiled.mending.objects import Objects
from maps.tiled.mending.properties import plain_properties, read_properties
from maps.tiled.mending.sources import Sources
from maps.tiled.mending.tilesets import Tilesets

RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")
NO_CELLS = Box(0, 0, 0, 0)


@dataclass(frozen=True, eq=False)
class Mended:
    root: Element
    """Each layer has an `order`, because pytmx sorts layers by kind."""
    cells: Box
    gids: dict[int, Gids]
    """Tile layers' cells by `order`. They bypass pytmx, which is slow and drops a hex's turn."""
    colliders: dict[int, tuple[Collider, ...]]
    embedded: dict[str, tuple[Path, bytes]]
    holders: tuple[tuple[str, Properties], ...]
    files: tuple[Path, ...]
    missing_images: tuple[Path, ...]
    contents: dict[Path, bytes]


def mend(path: Path) -> Mended:
    sources, place = Sources(), FilePlace(path)
    root = sources.open(path, "map")
    plain = Element("map", _map_attributes(root, place))
    plain.append(plain_properties(read_properties(root, place)))
    tilesets = Tilesets(root, place, sources)
    layers = list(flatten(root, Inherited(), place))
    objects = Objects(sources, tilesets)
    for layer in layers:
        objects.check_templates(layer.node, layer.place)
    box, gids = _read_cells(root, layers, place)
    for order, layer in enumerate(layers):
        node = layer.plain()
        node.set("order", str(order))
        if layer.node.tag == "layer":
            _use_tiles(gids[order], box, tilesets, layer.place)
            node.set("width", "1")
            SubElement(node, "data", encoding="csv").text = "0"
        elif layer.node.tag == "imagelayer":
            _add_image(node, layer, sources)
        else:
            _add_objects(node, layer, objects)
        plain.append(node)
    plain.append(tilesets.plain())
    shapes = tilesets.collision_shapes()
    colliders = {gid: objects.colliders(some) for gid, some in shapes.items()}
    named = (*tilesets.properties(), *group_properties(root, place))
    holders = tuple((name, properties) for name, properties in named if properties)
    files = (*sources.contents, *sources.images)
    missing = tuple(sources.missing_images)
    return Mended(
        plain, box, gids, colliders, sources.embedded, holders, files, missing, sources.contents
    )


def _map_attributes(root: Element, place: FilePlace) -> dict[str, str]:
    orientation = place.choice(root, "orientation", ("orthogonal", "hexagonal"))
    is_hex = orientation == "hexagonal"
    least = 2 if is_hex else 1
    attributes = {
        "orientation": orientation,
        "tilewidth": place.whole(root, "tilewidth", least=least),
        "tileheight": place.whole(root, "tileheight", least=least),
        "infinite": int(place.flag(root, "infinite")),
        "renderorder": place.choice(root, "renderorder", RENDER_ORDERS),
    }
    if is_hex:
        attributes["staggeraxis"] = axis = place.choice(root, "staggeraxis", ("y", "x"))
        attributes["staggerindex"] = place.choice(root, "staggerindex", ("odd", "even"))
        attributes["hexsidelength"] = side = place.whole(root, "hexsidelength", 0)
        length = "tilewidth" if axis == "x" else "tileheight"
        if side > place.whole(root, length):
            raise place.wrong("hexsidelength", str(side), f"no more than {length}")
    return {name: str(value) for name, value in attributes.items()}


def _read_cells(
    root: Element, layers: list[FlatLayer], place: FilePlace
) -> tuple[Box, dict[int, Gids]]:
    infinite = place.flag(root, "infinite")
    if infinite:
        sides = (place.whole(root, name, 1) for name in ("width", "height"))
        size = Box(0, 0, *(min(max(side, 1), MOST_TILES_A_SIDE) for side in sides))
    else:
        size = Box(0, 0, place.whole(root, "width", least=1), place.whole(root, "height", least=1))
    to_fill = NO_CELLS if infinite else size
    tiled = {order: layer for order, layer in enumerate(layers) if layer.node.tag == "layer"}
    claimed = sum(cells.claimed_bytes(one.node, to_fill, one.place) for one in tiled.values())
    Allowance().spend(claimed, place)
    patches = {at: cells.read_patches(one.node, to_fill, one.place) for at, one in tiled.items()}
    if infinite:
        size = cells.extent(size, [patch for some in patches.values() for patch in some], place)
    allowance = Allowance()
    return size, {at: cells.join(patches.pop(at), size, allowance, place) for at in tiled}


def _use_tiles(gids: Gids, box: Box, tilesets: Tilesets, place: FilePlace) -> None:
    bare = gids & TILE_MASK
    used = np.unique(bare)
    if len(used) > MOST_DIFFERENT_TILES:
        raise place.error(f"it is past the limit of {MOST_DIFFERENT_TILES:,} kinds of tile")
    for gid in used[used > 0].tolist():
        if not tilesets.has(gid):
            row, column = np.argwhere(bare == gid)[0]
            place = place.within(f"cell {box.left + column}, {box.top + row}")
        tilesets.use(gid, place)


def _add_image(plain: Element, layer: FlatLayer, sources: Sources) -> None:
    image, width, height = sources.image(layer.node.find("image"), layer.place)
    plain.append(image)
    plain.attrib.update(width=str(width), height=str(height))
    for name in ("repeatx", "repeaty"):
        plain.set(name, str(int(layer.place.flag(layer.node, name))))


def _add_objects(plain: Element, layer: FlatLayer, objects: Objects) -> None:
    nodes = layer.node.iterfind("object")
    mended = [objects.plain(node, layer.inherited.offset, layer.place) for node in nodes]
    if layer.place.choice(layer.node, "draworder", ("topdown", "index")) == "topdown":
        mended.sort(key=lambda node: float(node.attrib["y"]))
    plain.extend(mended)
