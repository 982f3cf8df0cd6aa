"""Objects, rewritten with their templates merged in and every shape as a list of points."""

import cmath
import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from maps.tiled.document import TILE_MASK, Collider, Properties, Shape
from maps.tiled.mending.attributes import FilePlace, class_of
from maps.tiled.mending.properties import plain_properties, read_properties
from maps.tiled.mending.sources import Sources
from maps.tiled.mending.tilesets import Tilesets
from rules.arrays import Points
from store.errors import FileError

ELLIPSE_POINTS = 48
SHAPE_TAGS: tuple[Shape, ...] = ("polygon", "polyline", "point", "ellipse", "capsule", "text")


@dataclass(frozen=True)
class Template:
    """All that an object can inherit from a template."""

    name: str = ""
    class_name: str = ""
    width: float = 0
    height: float = 0
    rotation: float = 0
    opacity: float = 1
    visible: bool = True
    gid: int = 0
    shape: Shape = "rectangle"
    points: tuple[complex, ...] = ()
    properties: Properties = field(default_factory=dict)
    inherited_bytes: int = 0

    @property
    def outline(self) -> list[complex]:
        return list(self.points or outline(self.shape, self.width, self.height).tolist())


class Objects:
    def __init__(self, sources: Sources, tilesets: Tilesets) -> None:
        self._sources = sources
        self._tilesets = tilesets
        self._templates: dict[Path, Template] = {}

    def check_templates(self, layer: Element, place: FilePlace) -> None:
        """Counts what templates will add to a layer, before any of it is written out."""
        for node in layer.iterfind("object[@template]"):
            wanted_by = place.within(f"object {place.whole(node, 'id', 0)}")
            self._sources.allowance.spend(self._base(node, wanted_by, ()).inherited_bytes, place)

    def plain(self, node: Element, offset: complex, layer: FilePlace) -> Element:
        number = layer.whole(node, "id", 0)
        place = layer.within(f"object {number}")
        pattern = self._pattern(node, place, ())
        if pattern.gid & TILE_MASK:
            pattern = self._as_tile(pattern, place)
        attributes = {
            "id": number,
            "name": pattern.name,
            "type": pattern.class_name,
            "x": place.number(node, "x") + offset.real,
            "y": place.number(node, "y") + offset.imag,
            "rotation": pattern.rotation,
            "opacity": pattern.opacity,
            "visible": pattern.visible,
            "gid": pattern.gid & TILE_MASK,
            "flaggedgid": pattern.gid,
            "shape": pattern.shape,
        }
        plain = Element("object", {name: str(value) for name, value in attributes.items()})
        plain.append(plain_properties(pattern.properties))
        SubElement(
            plain, "polyline", points=" ".join(f"{p.real},{p.imag}" for p in pattern.outline)
        )
        return plain

    def colliders(self, shapes: list[tuple[Element, FilePlace]]) -> tuple[Collider, ...]:
        """A tile's collision shapes. They may be another program's, so a bad one is left out."""
        found = []
        for node, place in shapes:
            with suppress(FileError):
                pattern = self._pattern(node, place, ())
                corner = complex(place.number(node, "x"), place.number(node, "y"))
                turn = cmath.rect(1, math.radians(pattern.rotation))
                points = corner + turn * np.array(pattern.outline)
                if pattern.visible:
                    found.append(
                        Collider(pattern.class_name, pattern.shape, points, pattern.properties)
                    )
        return tuple(found)

    def _as_tile(self, pattern: Template, place: FilePlace) -> Template:
        tileset, index = self._tilesets.use(pattern.gid & TILE_MASK, place)
        _, part = tileset.art(index)
        width, height = pattern.width or part.width, pattern.height or part.height
        anchor = complex(tileset.anchor.real * width, tileset.anchor.imag * height)
        return replace(
            pattern,
            shape="tile",
            points=tuple((outline("tile", width, height) - anchor).tolist()),
            class_name=pattern.class_name or class_of(tileset.described(index)),
        )

    def _base(self, node: Element, place: FilePlace, chain: tuple[Path, ...]) -> Template:
        template = node.get("template")
        return self._template(place.beside(template), place, chain) if template else Template()

    def _pattern(self, node: Element, place: FilePlace, chain: tuple[Path, ...]) -> Template:
        base = self._base(node, place, chain)
        shape, points = _shape(node, place) or (base.shape, base.points)
        return Template(
            name=node.get("name") or base.name,
            class_name=class_of(node) or base.class_name,
            width=place.number(node, "width", base.width),
            height=place.number(node, "height", base.height),
            rotation=place.number(node, "rotation", base.rotation),
            opacity=min(max(place.number(node, "opacity", base.opacity), 0), 1),
            visible=place.flag(node, "visible", str(int(base.visible))),
            gid=place.whole(node, "gid", base.gid),
            shape=shape,
            points=points,
            properties={**base.properties, **read_properties(node, place)},
            inherited_bytes=base.inherited_bytes,
        )

    def _template(self, path: Path, wanted_by: FilePlace, chain: tuple[Path, ...]) -> Template:
        if path in chain:
            loop = " -> ".join(link.name for link in (*chain[chain.index(path) :], path))
            raise wanted_by.error(f"templates refer to each other in a loop: {loop}")
        if path not in self._templates:
            root, place = self._sources.open(path, "template", wanted_by), FilePlace(path)
            if (node := root.find("object")) is None:
                raise place.error("the template holds no object")
            pattern = self._pattern(node, place, (*chain, path))
            gid = pattern.gid
            if node.get("gid") and (tileset := root.find("tileset")) is not None:
                gid += self._tilesets.first_gid(tileset, place)
                gid -= place.whole(tileset, "firstgid", 1)
            size = pattern.inherited_bytes + len(self._sources.contents[path])
            self._templates[path] = replace(pattern, gid=gid, inherited_bytes=size)
        return self._templates[path]


def outline(shape: Shape, width: float, height: float) -> Points:
    """The outline of a sized shape, unrotated, with its top left corner at zero."""
    if shape == "point":
        return np.zeros(1, complex)
    if shape == "ellipse":
        circle = np.exp(2j * np.pi * np.arange(ELLIPSE_POINTS) / ELLIPSE_POINTS)
        return np.asarray((1 + circle.real) * width / 2 + 1j * (1 + circle.imag) * height / 2)
    if shape == "capsule":
        return _capsule(width, height)
    return np.array([0, width, complex(width, height), 1j * height], complex)


def _capsule(width: float, height: float) -> Points:
    radius = min(width, height) / 2
    along = 1 if width >= height else 1j
    cap = radius * along * np.exp(1j * np.pi * np.linspace(-0.5, 0.5, ELLIPSE_POINTS // 2 + 1))
    end = cap + along * abs(width - height) / 2
    return np.asarray(np.concatenate([end, -end]) + complex(width, height) / 2)


def _shape(node: Element, place: FilePlace) -> tuple[Shape, tuple[complex, ...]] | None:
    for shape in SHAPE_TAGS:
        if (child := node.find(shape)) is None:
            continue
        if shape not in ("polygon", "polyline"):
            return shape, ()
        points = tuple(_point(pair, place) for pair in child.get("points", "").split())
        if not points:
            raise place.error(f"the {shape} has no points")
        if shape == "polygon" and len(points) > 1 and points[0] == points[-1]:
            points = points[:-1]
        return shape, points
    return None


def _point(pair: str, place: FilePlace) -> complex:
    x, _, y = pair.partition(",")
    return complex(place.parse_number("a point's x", x), place.parse_number("a point's y", y))
