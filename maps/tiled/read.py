"""A Tiled file in, a `Document` out."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from maps.tiled.document import Document, MapObject
from maps.tiled.outlines import outline
from maps.tiled.plain import load_plain
from store.errors import FileError
from store.files import read_bytes


def read_document(path: Path) -> Document:
    try:
        root = ElementTree.fromstring(read_bytes(path, 64))
        plain = load_plain(root)
    except (ElementTree.ParseError, ValueError) as error:
        raise FileError(path, str(error)) from error
    objects = []
    for node, group in zip(root.iter("objectgroup"), plain.objectgroups, strict=True):
        for element, item in zip(node.findall("object"), group, strict=True):
            shape = next((c.tag for c in element if c.tag != "properties"), "rectangle")
            origin = complex(item.x, item.y)
            if shape in ("polygon", "polyline"):
                points = np.array([complex(*point) for point in item.points]) - origin
            else:
                points = outline(shape, item.width, item.height)
            points = origin + points * np.exp(1j * np.radians(item.rotation))
            kind = (item.type or element.get("class", "")).lower()
            properties = {name.lower(): value for name, value in item.properties.items()}
            visible = bool(item.visible and group.visible)
            objects.append(
                MapObject(
                    item.id, item.name or "", kind, shape, points, properties, visible, group.name
                )
            )
    properties = {name.lower(): value for name, value in plain.properties.items()}
    return Document(
        path, plain.orientation, plain.tilewidth, plain.tileheight, properties, tuple(objects)
    )
