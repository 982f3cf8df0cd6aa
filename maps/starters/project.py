"""The Tiled project: our classes and enums, and commands that run the game.

Tiled saves a member of a class only once the author has set it. So each default here is the
game's own or, where the game needs a value, one that nobody would want to keep.
"""

import json
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from maps.cells.tile_layers import SURFACES
from maps.drawing import CAR_CLASSES, MATERIALS, ROAD_WIDTH_M, RUNOFF_M
from maps.importing.tmx import TYPES, Values
from maps.scenery.settings import LANDSCAPED_PROPERTY, ROCK_PROPERTY, Rock
from maps.theme import THEME_PROPERTY, THEMES

PROJECT_FILE = "hairpin.tiled-project"
OBJECT_TYPES_FILE = "hairpin-types.xml"
"""Tiled 1.8 takes the classes of objects from here, and later versions from the project."""

ENUMS = {
    "surface": list(SURFACES),
    "material": list(MATERIALS),
    ROCK_PROPERTY: list(Rock),
    THEME_PROPERTY: list(THEMES),
    "car_class": list(CAR_CLASSES),
}
"""Each is named after the property that takes it."""
TRACK: Values = {
    "barriers": True,
    "painted": False,
    "reverse": False,
    "road_width": ROAD_WIDTH_M,
    "runoff": RUNOFF_M,
}
TILE_CLASS = "terrain"
"""This class only offers a tile's properties in Tiled. The game reads them from any class."""
TILE: Values = {LANDSCAPED_PROPERTY: False, "level": 0, ROCK_PROPERTY: "", "surface": ""}
CLASSES: dict[str, tuple[str, Values]] = {
    "track": ("#ffcc30", TRACK),
    "finish": ("#ffffff", {}),
    "width": ("#54d6ff", {"road_width": 0.0}),
    "pit": ("#c880ff", {}),
    "wall": ("#f8423e", {"material": "concrete"}),
    "patch": ("#46dc82", {"surface": ""}),
    TILE_CLASS: ("#c8a064", TILE),
}
"""The colour and the members of each."""
COMMANDS = (
    ("Refresh the guide", "map guide", "F6"),
    ("Check the map", "map check", "F7"),
    ("Race", "race", "F8"),
)


def project_files() -> dict[str, bytes]:
    return {PROJECT_FILE: _project(), OBJECT_TYPES_FILE: _object_types()}


def _project() -> bytes:
    types = [*map(_enum, ENUMS), *map(_class, CLASSES)]
    project = {
        "commands": [_command(*command) for command in COMMANDS],
        "folders": ["."],
        "objectTypesFile": OBJECT_TYPES_FILE,
        "propertyTypes": [{"id": number, **each} for number, each in enumerate(types, 1)],
    }
    return json.dumps(project, indent=4).encode() + b"\n"


def _enum(name: str) -> dict[str, object]:
    storage = {"storageType": "string", "valuesAsFlags": False}
    return {"type": "enum", "name": name, "values": ENUMS[name], **storage}


def _class(name: str) -> dict[str, object]:
    colour, values = CLASSES[name]
    members = [
        {"name": member, "type": TYPES[type(value)], "value": value}
        | ({"propertyType": member} if member in ENUMS else {})
        for member, value in values.items()
    ]
    look = {"color": colour, "drawFill": name != "track"}
    use = "tile" if name == TILE_CLASS else "object"
    return {"type": "class", "name": name, "useAs": [use], "members": members, **look}


def _command(name: str, words: str, shortcut: str) -> dict[str, object]:
    run = {"command": "hairpin", "arguments": f"{words} %mapfile", "workingDirectory": "%mappath"}
    flags = {"enabled": True, "saveBeforeExecute": True, "showOutput": True}
    return {"name": name, "shortcut": shortcut, **run, **flags}


def _object_types() -> bytes:
    root = Element("objecttypes")
    for name, (colour, values) in CLASSES.items():
        node = SubElement(root, "objecttype", name=name, color=colour)
        for member, value in values.items():
            kind, default = TYPES[type(value)], str(value).lower()
            enum = {"propertytype": member} if member in ENUMS else {}
            SubElement(node, "property", enum, name=member, type=kind, default=default)
    ElementTree.indent(root, " ")
    text: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return text + b"\n"
