"""Writes a circuit as a Tiled map."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from maps.drawing import METRES_PER_TILE
from rules.arrays import Points

TILE_PX = 20
PX_PER_M = TILE_PX / METRES_PER_TILE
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


def circuit_tmx(properties: Values, shapes: Sequence[TmxShape]) -> bytes:
    """A map just large enough for the first shape, with an object layer for each class."""
    outline = shapes[0].points
    origin = complex(outline.real.min() - MARGIN_M, outline.imag.min() - MARGIN_M)
    far = complex(outline.real.max() + MARGIN_M, outline.imag.max() + MARGIN_M) - origin
    classes = list(dict.fromkeys(shape.class_name for shape in shapes))
    root = Element(
        "map",
        version="1.8",
        orientation="orthogonal",
        renderorder="right-down",
        width=str(math.ceil(far.real / METRES_PER_TILE)),
        height=str(math.ceil(far.imag / METRES_PER_TILE)),
        tilewidth=str(TILE_PX),
        tileheight=str(TILE_PX),
        infinite="0",
        backgroundcolor=BACKGROUND,
        nextlayerid=str(len(classes) + 1),
        nextobjectid=str(len(shapes) + 1),
    )
    _add_properties(root, {**properties, "metres_per_tile": METRES_PER_TILE})
    layers = {
        name: SubElement(root, "objectgroup", LAYER, id=str(number), name=name.title())
        for number, name in enumerate(classes, 1)
    }
    for number, shape in enumerate(shapes, 1):
        _add_object(layers[shape.class_name], number, shape, (shape.points - origin) * PX_PER_M)
    ElementTree.indent(root, " ")
    text: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return text + b"\n"


def _add_object(layer: Element, number: int, shape: TmxShape, pixels: Points) -> None:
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
