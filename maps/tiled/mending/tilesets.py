"""All of a map's tilesets, rewritten as one collection of the tiles in use."""

import math
from bisect import bisect_right
from pathlib import Path
from xml.etree.ElementTree import Element

from maps.tiled.document import Properties
from maps.tiled.layout import Box
from maps.tiled.mending.attributes import FilePlace, class_of
from maps.tiled.mending.properties import loose_properties, plain_properties, read_properties
from maps.tiled.mending.sources import Sources, find_tileset

SPARE_GIDS = 1 << 20
"""The gap before a tileset that only a template brings in."""
ANCHORS = {
    "unspecified": 1j,
    "topleft": 0,
    "top": 0.5,
    "topright": 1,
    "left": 0.5j,
    "center": 0.5 + 0.5j,
    "right": 1 + 0.5j,
    "bottomleft": 1j,
    "bottom": 0.5 + 1j,
    "bottomright": 1 + 1j,
}
"""Where a tile object's position lies, as a share of its width and height."""


class Tileset:
    """A sheet of tiles or a collection of images."""

    def __init__(self, node: Element, place: FilePlace, sources: Sources) -> None:
        self._place = place
        self.name = f"tileset {node.get('name', '')!r}"
        self.properties = loose_properties(node, place)
        self.anchor = ANCHORS[place.choice(node, "objectalignment", tuple(ANCHORS))]
        self._described = {place.whole(tile, "id"): tile for tile in node.iterfind("tile")}
        self._own_images = {
            index: self._own_image(tile, sources)
            for index, tile in self._described.items()
            if tile.find("image") is not None
        }
        self._drawing = _drawing(node, place)
        self._sheet, width, height = sources.image(node.find("image"), place)
        self._columns = self._on_sheet = 0
        self._count: float = 0
        if self._sheet.get("source"):
            self._cut_sheet(node, width, height)

    def has(self, index: int) -> bool:
        return index < self._count or index in self._described

    def described(self, index: int) -> Element:
        return self._described.get(index, Element("tile"))

    def art(self, index: int) -> tuple[Element, Box]:
        """The image and the part of it that show a tile, or its animation's first frame."""
        tile = self._described.get(index)
        if tile is not None and (frame := tile.find("animation/frame")) is not None:
            index = self._place.whole(frame, "tileid")
        if index in self._own_images:
            return self._own_images[index]
        if index >= self._on_sheet:
            return self._sheet, Box(0, 0, 0, 0)
        row, column = divmod(index, self._columns)
        left, top, width, height = self._first
        left += column * (width + self._spacing)
        return self._sheet, Box(left, top + row * (height + self._spacing), width, height)

    def plain_tile(self, index: int, gid: int) -> Element:
        described = self.described(index)
        image, part = self.art(index)
        tile = Element("tile", self._drawing, id=str(gid - 1), type=class_of(described))
        tile.set("part", " ".join(map(str, part)))
        properties = read_properties(described, self._place.within(f"tile {index}"))
        tile.extend([plain_properties(properties), image])
        return tile

    def collision_shapes(self, index: int) -> list[tuple[Element, FilePlace]]:
        return [
            (node, self._place) for node in self.described(index).iterfind("objectgroup/object")
        ]

    def _cut_sheet(self, node: Element, width: int, height: int) -> None:
        place = self._place
        margin, self._spacing = place.whole(node, "margin", 0), place.whole(node, "spacing", 0)
        tile_width = place.whole(node, "tilewidth", least=1)
        tile_height = place.whole(node, "tileheight", least=1)
        self._first = Box(margin, margin, tile_width, tile_height)
        self._columns = max(width - margin + self._spacing, 0) // (tile_width + self._spacing)
        rows = max(height - margin + self._spacing, 0) // (tile_height + self._spacing)
        self._on_sheet = self._columns * rows
        self._count = max(self._on_sheet, place.whole(node, "tilecount", 0)) or math.inf

    def _own_image(self, tile: Element, sources: Sources) -> tuple[Element, Box]:
        place = self._place.within(f"tile {tile.get('id')}")
        image, width, height = sources.image(tile.find("image"), place)
        left, top = place.whole(tile, "x", 0), place.whole(tile, "y", 0)
        width, height = place.whole(tile, "width", width), place.whole(tile, "height", height)
        return image, Box(left, top, width, height)


def _drawing(node: Element, place: FilePlace) -> dict[str, str]:
    """How a tileset's tiles are drawn, as attributes for each of them."""
    offset = next(node.iterfind("tileoffset"), Element("tileoffset"))
    return {
        "x": str(place.number(offset, "x")),
        "y": str(place.number(offset, "y")),
        "rendersize": place.choice(node, "tilerendersize", ("tile", "grid")),
        "fillmode": place.choice(node, "fillmode", ("stretch", "preserve-aspect-fit")),
    }


class Tilesets:
    """Finds tiles by gid, and collects the ones that are used."""

    def __init__(self, root: Element, place: FilePlace, sources: Sources) -> None:
        self._sources = sources
        self._by_first_gid: dict[int, Tileset] = {}
        self._first_gids: dict[Path, int] = {}
        self._used: dict[int, Element] = {}
        for node in root.iterfind("tileset"):
            self._add(node, place.within("tileset").whole(node, "firstgid", least=1), place)
        self._starts = sorted(self._by_first_gid)

    def first_gid(self, reference: Element, place: FilePlace) -> int:
        """The map's first gid for a template's tileset."""
        path = find_tileset(reference.get("source", ""), place).absolute()
        if path in self._first_gids:
            return self._first_gids[path]
        self._starts.append(max(self._starts, default=0) + SPARE_GIDS)
        self._add(reference, self._starts[-1], place)
        return self._starts[-1]

    def has(self, gid: int) -> bool:
        if not self._starts or gid < self._starts[0]:
            return False
        tileset, index = self._find(gid)
        return tileset.has(index)

    def use(self, gid: int, place: FilePlace) -> tuple[Tileset, int]:
        """Takes a tile into the plain map. Gives its tileset and its index there."""
        if not self.has(gid):
            raise place.error(f"tile {gid} is in none of the map's tilesets")
        tileset, index = self._find(gid)
        if gid not in self._used:
            self._used[gid] = tileset.plain_tile(index, gid)
        return tileset, index

    def collision_shapes(self) -> dict[int, list[tuple[Element, FilePlace]]]:
        """The collision shapes of the tiles that are used, by gid."""
        found = {gid: self._find(gid) for gid in self._used}
        return {gid: tileset.collision_shapes(index) for gid, (tileset, index) in found.items()}

    def properties(self) -> list[tuple[str, Properties]]:
        return [(tileset.name, tileset.properties) for tileset in self._by_first_gid.values()]

    def plain(self) -> Element:
        tileset = Element("tileset", firstgid="1")
        tileset.extend(self._used.values())
        return tileset

    def _find(self, gid: int) -> tuple[Tileset, int]:
        first = self._starts[bisect_right(self._starts, gid) - 1]
        return self._by_first_gid[first], gid - first

    def _add(self, node: Element, first_gid: int, place: FilePlace) -> None:
        if not (source := node.get("source")):
            place = place.within(f"tileset {node.get('name', '')!r}")
            self._by_first_gid[first_gid] = Tileset(node, place, self._sources)
            return
        path = find_tileset(source, place)
        node = self._sources.open(path, "tileset", place)
        self._by_first_gid[first_gid] = Tileset(node, FilePlace(path), self._sources)
        self._first_gids.setdefault(path.absolute(), first_gid)
