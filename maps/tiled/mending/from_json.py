"""Tiled's JSON maps, tilesets and templates, as the XML trees that say the same."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from maps.tiled.mending.attributes import FilePlace, check_size

Json = dict[str, Any]

LAYER_TAGS = {"tilelayer": "layer", **{tag: tag for tag in ("objectgroup", "imagelayer", "group")}}
TELLING_KEYS = {"map": "layers", "template": "object", "tileset": "tilewidth"}
MEMBER_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}
CHILD_LISTS = {"tilesets": "tileset", "tiles": "tile", "objects": "object"}


def json_tree(data: Json, kind: str, place: FilePlace) -> Element:
    found = next((tag for tag, key in TELLING_KEYS.items() if key in data), None)
    if found is None:
        raise place.error(f"this JSON is not a Tiled {kind}")
    try:
        if found == "map" and not data.get("infinite"):
            head = _bare(found, data)
            check_size(place.whole(head, "width"), place.whole(head, "height"), place)
        return _element(found, data)
    except KeyError as error:
        raise place.error(f"the JSON has an unknown layer type or lacks a key: {error}") from error
    except (AttributeError, TypeError) as error:
        raise place.error(f"the JSON is not laid out as Tiled writes it ({error})") from error


def _bare(tag: str, data: Json) -> Element:
    """A list where a number belongs becomes an attribute too, so that its reader refuses it."""
    skipped = ("data", "chunks", "layers", "properties", "polygon", "polyline", *CHILD_LISTS)
    skipped += ("objectgroup",)
    return Element(tag, {key: _text(value) for key, value in data.items() if key not in skipped})


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def _element(tag: str, data: Json) -> Element:
    node = _bare(tag, data)
    node.append(_properties(data.get("properties") or []))
    for key, child_tag in CHILD_LISTS.items():
        node.extend([_element(child_tag, child) for child in data.get(key) or []])
    for layer in data.get("layers") or []:
        node.append(_element(LAYER_TAGS[layer["type"]], layer))
    for key in ("tileset", "object", "objectgroup", "tileoffset"):
        if key in data:
            node.append(_element(key, data[key]))
    if "image" in data:
        names = {"source": "image", "width": "imagewidth", "height": "imageheight"}
        names["trans"] = "transparentcolor"
        SubElement(node, "image", {name: _text(data.get(key)) for name, key in names.items()})
    if data.get("animation"):
        SubElement(node, "animation").extend([_bare("frame", f) for f in data["animation"]])
    if tag == "layer":
        node.append(_cells("data", data))
    if tag == "object":
        _add_shape(node, data)
    return node


def _cells(tag: str, data: Json) -> Element:
    node = _bare(tag, data)
    node.set("encoding", node.get("encoding") or "csv")
    cells = data.get("data") or ""
    node.text = cells if isinstance(cells, str) else str(cells)[1:-1]
    node.extend([_cells("chunk", chunk) for chunk in data.get("chunks") or []])
    return node


def _add_shape(node: Element, data: Json) -> None:
    for shape in ("polygon", "polyline"):
        if shape in data:
            SubElement(node, shape, points=" ".join(f"{p['x']},{p['y']}" for p in data[shape]))
    for shape in ("point", "ellipse", "capsule", "text"):
        if data.get(shape):
            SubElement(node, shape)


def _properties(entries: list[Json] | Json) -> Element:
    """A class's members, and all properties before Tiled 1.2, are a plain name-to-value table."""
    if isinstance(entries, dict):
        entries = [{"name": name, "value": value} for name, value in entries.items()]
    node = Element("properties")
    node.extend([_property("property", entry) for entry in entries])
    return node


def _property(tag: str, entry: Json) -> Element:
    value = entry.get("value", "")
    kind = entry.get("type") or MEMBER_TYPES.get(type(value), "string")
    node = Element(tag, name=_text(entry.get("name")), type=_text(kind))
    if kind == "class":
        node.append(_properties(value or {}))
    elif kind == "list":
        node.extend([_property("item", item) for item in value])
    else:
        node.set("value", _text(value))
    return node
