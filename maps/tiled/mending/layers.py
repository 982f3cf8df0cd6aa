"""Layers, lifted out of their groups with all that they inherit."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args
from xml.etree.ElementTree import Element

from maps.tiled.document import WHITE, BlendMode, Colour, Properties
from maps.tiled.mending.attributes import FilePlace
from maps.tiled.mending.properties import loose_properties, plain_properties, read_properties


@dataclass(frozen=True)
class Inherited:
    """What a group passes on to the layers in it."""

    visible: bool = True
    opacity: float = 1
    tint: Colour = WHITE
    offset: complex = 0j

    def joined(self, node: Element, place: FilePlace) -> "Inherited":
        tint = zip(self.tint, place.colour(node, "tintcolor") or WHITE, strict=True)
        red, green, blue, alpha = (round(outer * inner / 255) for outer, inner in tint)
        # Before Tiled 0.15 an image layer's offset was its x and y.
        old = node.tag == "imagelayer" and "offsetx" not in node.attrib
        x, y = (place.number(node, axis) if old else 0 for axis in "xy")
        offset = complex(place.number(node, "offsetx", x), place.number(node, "offsety", y))
        return Inherited(
            visible=place.flag(node, "visible", "1") and self.visible,
            opacity=self.opacity * min(max(place.number(node, "opacity", 1), 0), 1),
            tint=(red, green, blue, alpha),
            offset=self.offset + offset,
        )


@dataclass(frozen=True)
class FlatLayer:
    node: Element
    inherited: Inherited
    place: FilePlace

    def plain(self) -> Element:
        """The layer without its content. pytmx fails on a fractional `offsetx`, but not on `x`."""
        attributes = {
            "id": self.place.whole(self.node, "id", 0),
            "name": self.node.get("name", ""),
            "classname": self.node.get("class", "").strip().lower(),
            "mode": self.place.choice(self.node, "mode", get_args(BlendMode)),
            "visible": int(self.inherited.visible),
            "opacity": self.inherited.opacity,
            "tint": bytes(self.inherited.tint).hex(),
            "x": self.inherited.offset.real,
            "y": self.inherited.offset.imag,
        }
        plain = Element(self.node.tag, {name: str(value) for name, value in attributes.items()})
        plain.append(plain_properties(read_properties(self.node, self.place)))
        return plain


def flatten(parent: Element, inherited: Inherited, file: FilePlace) -> Iterator[FlatLayer]:
    """The layers in drawing order."""
    for node in parent:
        if node.tag not in ("group", "layer", "imagelayer", "objectgroup"):
            continue
        place = file.within(f"layer {node.get('name', '')!r}")
        if node.tag == "group":
            yield from flatten(node, inherited.joined(node, place), file)
        else:
            yield FlatLayer(node, inherited.joined(node, place), place)


def group_properties(parent: Element, file: FilePlace) -> Iterator[tuple[str, Properties]]:
    """The properties of the groups that are shown."""
    for node in parent.iterfind("group"):
        if file.flag(node, "visible", "1"):
            yield f"group {node.get('name', '')!r}", loose_properties(node, file)
            yield from group_properties(node, file)
