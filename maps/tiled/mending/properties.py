"""Custom properties, rewritten so that pytmx neither mistakes nor refuses them.

Every name gets a prefix, so that none clashes with pytmx's own. Classes and lists, which pytmx
cannot read, travel as JSON text under a second prefix.
"""

import json
import math
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement

from maps.tiled.document import Properties
from maps.tiled.mending.attributes import FilePlace
from store.errors import FileError

SIMPLE, NESTED = "simple:", "nested:"
PLAIN_TYPES: Mapping[type, str] = {bool: "bool", int: "int", float: "float", str: "string"}


def read_properties(owner: Element, place: FilePlace) -> dict[str, object]:
    properties = {}
    for node in owner.iterfind("properties/property"):
        name = node.get("name", "")
        properties[name.strip().lower()] = _value(node, place.within(f"property {name!r}"))
    return properties


def loose_properties(owner: Element, place: FilePlace) -> dict[str, object]:
    """The properties of something that the game never uses, where a bad one is no fault."""
    try:
        return read_properties(owner, place)
    except FileError:
        return {}


def _value(node: Element, place: FilePlace) -> object:
    text = node.get("value", node.text or "")
    match node.get("type"):
        case "class":
            return read_properties(node, place)
        case "list":
            return [_value(item, place) for item in node.iterfind("item")]
        case "bool":
            return place.flag(node, "value")
        case "int" | "object":
            return place.whole(node, "value", 0, -math.inf)
        case "float":
            return place.parse_number("value", text or "0", math.inf)
        case _:
            return text


def plain_properties(properties: Properties) -> Element:
    node = Element("properties")
    for name, value in properties.items():
        if kind := PLAIN_TYPES.get(type(value)):
            SubElement(node, "property", name=SIMPLE + name, type=kind, value=str(value))
        else:
            SubElement(node, "property", name=NESTED + name, type="string", value=json.dumps(value))
    return node


def restore_properties(parsed: Mapping[str, object]) -> dict[str, object]:
    """The author's properties, out of all that pytmx holds for an element."""
    return {
        name.partition(":")[2]: json.loads(str(value)) if name.startswith(NESTED) else value
        for name, value in parsed.items()
        if name.startswith((SIMPLE, NESTED))
    }
