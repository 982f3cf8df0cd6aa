"""Writes a circuit or a hex map as a Tiled map."""

import base64
import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from maps.drawing import METRES_PER_TILE
from maps.scenery.settings import LANDSCAPED_PROPERTY, Rock
from maps.tiled.layout import HexLayout
from maps.tiled.mending.sources import OUR_TILESETS
from rules.arrays import Ints, Points
from rules.terrain import Surface

TILE_PX = 20
SQUARE_TILE_PX = 40
"""That of the tileset `square`."""
TILESET_FOLDER = "hairpin-tilesets"
SHEET_COLUMNS = 8
SHEET_TILES = SHEET_COLUMNS * len(Surface)
LEVEL_COLUMNS = {0: 0, 1: 4, 2: 6}
"""A terrain sheet has a row for each surface, and from these columns on, tiles of each level."""
MARGIN_M = 120.0
BACKGROUND = "#35552f"
LAYER = {"color": "#ffffff", "draworder": "index"}
TYPES = {bool: "bool", int: "int", float: "float", str: "string"}

Values = Mapping[str, bool | int | float | str]


@dataclass(frozen=True, eq=False)
class TmxShape:
    class_name: str
    tag: str
    """`polygon`, `polyline` or `point`."""
    points: Points
    """The points are in metres, y downward."""
    properties: Values = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class HexLayers:
    """Arrays are by row, then column."""

    surfaces: Mapping[str, Ints]
    """For each layer, by its name and the lowest first, each hex's `Surface`, or -1 for none."""
    levels: Ints
    props: Mapping[tuple[int, int], str]
    """The name of the prop that stands at each row and column that has one."""


def circuit_tmx(properties: Values, shapes: Sequence[TmxShape], *, tilesets: bool = False) -> bytes:
    """A map just large enough for the first shape, with an object layer for each class.

    With `tilesets` it has those of a new map, and an empty layer to paint on.
    """
    outline = shapes[0].points
    origin = complex(outline.real.min() - MARGIN_M, outline.imag.min() - MARGIN_M)
    far = complex(outline.real.max() + MARGIN_M, outline.imag.max() + MARGIN_M) - origin
    size = math.ceil(far.imag / METRES_PER_TILE), math.ceil(far.real / METRES_PER_TILE)
    tile_px = SQUARE_TILE_PX if tilesets else TILE_PX
    root = _map("orthogonal", size, tile_px, tile_px)
    _add_properties(root, {**properties, "metres_per_tile": METRES_PER_TILE})
    if tilesets:
        _add_tilesets(root, "square")
        _add_tiles(root, "Surfaces", np.zeros(size, np.intp))
    scale = tile_px / METRES_PER_TILE
    return _finished(
        root, [replace(each, points=(each.points - origin) * scale) for each in shapes]
    )


def hex_tmx(
    properties: Values, layout: HexLayout, layers: HexLayers, shapes: Sequence[TmxShape]
) -> bytes:
    """A map of flat-topped hexes. Here the shapes' points are in pixels."""
    levels = layers.levels
    root = _map("hexagonal", levels.shape, layout.width, layout.height)
    stagger = {"staggeraxis": layout.axis, "staggerindex": layout.index}
    root.attrib |= {"hexsidelength": str(layout.side), **stagger}
    _add_properties(root, properties)
    props = _add_tilesets(root, "hex-flat")
    first_gids = np.ones_like(levels)
    unusual = np.setdiff1d(levels, list(LEVEL_COLUMNS)).tolist()
    for number, level in enumerate(unusual):
        first_gids[levels == level] = first = max(props.values()) + 1 + number * SHEET_TILES
        _add_level_tileset(root, first, level, layout)
    columns = np.array(list(LEVEL_COLUMNS.values()))[levels.clip(0, max(LEVEL_COLUMNS))]
    variety = np.indices(levels.shape).prod(axis=0) // 3 % 2
    for name, surfaces in layers.surfaces.items():
        gids = np.where(
            surfaces == Surface.WALL, 1 + 2 * list(Rock).index(Rock.GRANITE), first_gids + columns
        )
        _add_tiles(root, name, np.where(surfaces < 0, 0, gids + SHEET_COLUMNS * surfaces + variety))
    standing = np.zeros_like(levels)
    for place, name in layers.props.items():
        standing[place] = props[name]
    _add_tiles(root, "Props", standing)
    return _finished(root, shapes)


def _map(orientation: str, size: tuple[int, ...], tile_width: int, tile_height: int) -> Element:
    return Element(
        "map",
        version="1.8",
        orientation=orientation,
        renderorder="right-down",
        width=str(size[1]),
        height=str(size[0]),
        tilewidth=str(tile_width),
        tileheight=str(tile_height),
        infinite="0",
        backgroundcolor=BACKGROUND,
    )


def _add_tilesets(root: Element, terrain: str) -> dict[str, int]:
    """Gives the gid of each prop."""
    for first, name in ((1, terrain), (1 + SHEET_TILES, "props")):
        SubElement(root, "tileset", firstgid=str(first), source=f"{TILESET_FOLDER}/{name}.tsx")
    return {
        named.attrib["value"]: 1 + SHEET_TILES + int(tile.attrib["id"])
        for tile in ElementTree.parse(OUR_TILESETS / "props.tsx").iterfind("tile")
        for named in tile.iterfind("properties/property[@name='prop']")
    }


def _add_level_tileset(root: Element, first_gid: int, level: int, layout: HexLayout) -> None:
    """The same pictures again, for a level that the game's tileset lacks."""
    sizes = {"tilewidth": layout.width, "tileheight": layout.height, "columns": SHEET_COLUMNS}
    figures = {"firstgid": first_gid, "name": f"level {level}", "tilecount": SHEET_TILES, **sizes}
    tileset = SubElement(root, "tileset", {name: str(value) for name, value in figures.items()})
    SubElement(tileset, "image", source=f"{TILESET_FOLDER}/hex-flat.png")
    for number in range(SHEET_TILES):
        surface = Surface(number // SHEET_COLUMNS).label
        values: Values = {"surface": surface, "level": level, LANDSCAPED_PROPERTY: True}
        _add_properties(SubElement(tileset, "tile", id=str(number)), values)


def _add_tiles(root: Element, name: str, gids: Ints) -> None:
    size = {side: root.attrib[side] for side in ("width", "height")}
    layer = SubElement(root, "layer", size, id=str(len(root.findall("layer")) + 1), name=name)
    data = SubElement(layer, "data", encoding="base64", compression="zlib")
    data.text = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes())).decode()


def _finished(root: Element, shapes: Sequence[TmxShape]) -> bytes:
    """Adds an object layer for each class of shape. Their points are in pixels by now."""
    classes = list(dict.fromkeys(shape.class_name for shape in shapes))
    first = len(root.findall("layer")) + 1
    layers = {
        name: SubElement(root, "objectgroup", LAYER, id=str(number), name=name.title())
        for number, name in enumerate(classes, first)
    }
    for number, shape in enumerate(shapes, 1):
        _add_object(layers[shape.class_name], number, shape)
    root.attrib |= {"nextlayerid": str(first + len(classes)), "nextobjectid": str(len(shapes) + 1)}
    ElementTree.indent(root, " ")
    text: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return text + b"\n"


def _add_object(layer: Element, number: int, shape: TmxShape) -> None:
    pixels = shape.points
    x, y = _decimal(pixels[0].real), _decimal(pixels[0].imag)
    element = SubElement(layer, "object", id=str(number), type=shape.class_name, x=x, y=y)
    _add_properties(element, shape.properties)
    outline = SubElement(element, shape.tag)
    if shape.tag != "point":
        pairs = (f"{_decimal(point.real)},{_decimal(point.imag)}" for point in pixels - pixels[0])
        outline.set("points", " ".join(pairs))


def _add_properties(parent: Element, values: Values) -> None:
    if values:
        group = SubElement(parent, "properties")
        for name, value in sorted(values.items()):
            SubElement(group, "property", name=name, type=TYPES[type(value)], value=_text(value))


def _text(value: bool | float | str) -> str:
    if isinstance(value, str):
        return "".join(letter if letter.isprintable() else " " for letter in value)
    return str(value).lower() if isinstance(value, bool) else _decimal(value)


def _decimal(value: float) -> str:
    return f"{value:z.3f}".rstrip("0").rstrip(".")
