"""Reads the lines, polygons and points of a GeoJSON file, with any OpenStreetMap tags."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from maps.importing.globe import check_points, in_metres
from maps.importing.osm import is_layout, member_line, tagged_line
from maps.importing.survey import Survey, named_line
from rules.arrays import Points
from store.errors import FileError

NESTING = {"LineString": 0, "Polygon": 1, "MultiLineString": 1, "MultiPolygon": 2}
"""How many lists lie around each geometry's lines."""
TIMES = ("coordtimes", "coordinateproperties", "times")
"""Where converters keep the times of a log's points."""


class Node(msgspec.Struct):
    """A collection, a feature or a geometry."""

    type: str
    features: list["Node"] = []
    geometries: list["Node"] = []
    geometry: "Node | None" = None
    properties: dict[str, Any] | list[Any] | None = None
    """PHP writes an empty table as a list."""
    coordinates: list[Any] = []


class _Membership(msgspec.Struct):
    """How overpass turbo says that a way is in a relation."""

    role: str = ""
    reltags: dict[str, Any] = {}


def read_geojson(data: bytes, source: Path) -> list[Survey]:
    check_points(data.count(b"["), source)
    try:
        root = msgspec.json.decode(data, type=Node)
        return in_metres(_lines(root, {}, source, alone=len(root.features) < 2), source)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise FileError(source, f"this is not GeoJSON: {error}") from error


def _lines(node: Node, tags: dict[str, Any], source: Path, *, alone: bool) -> Iterator[Survey]:
    """A feature that is alone in its file is meant, though its tags make it a lake or a path."""
    if isinstance(own := node.properties, dict):
        own = own | own["tags"] if isinstance(own.get("tags"), dict) else own
        tags = tags | {key.lower(): value for key, value in own.items() if value is not None}
    for child in [*node.features, *node.geometries, *([node.geometry] if node.geometry else [])]:
        yield from _lines(child, tags, source, alone=alone)
    memberships = msgspec.convert(tags.get("@relations", []), list[_Membership])
    if is_layout(tags):
        memberships = [_Membership("", tags)]
    parts = _parts(node, source)
    if (recorded := any(key in tags for key in TIMES)) and node.type == "MultiLineString":
        parts = iter([np.concatenate([np.zeros(0, np.complex128), *parts])])
    for points in parts:
        closed = node.type.endswith("Polygon")
        untagged = named_line(points, tags.get("name"), closed=closed) if alone else None
        if line := tagged_line(points, tags, closed=closed) or untagged:
            yield replace(line, recorded=recorded)
        for each in memberships:
            if is_layout(each.reltags):
                yield member_line(points, tags, each.role, each.reltags)


def _parts(node: Node, source: Path) -> Iterator[Points]:
    if node.type not in (*NESTING, "Point") or not node.coordinates:
        return
    lines = [[node.coordinates] if node.type == "Point" else node.coordinates]
    for _ in range(NESTING.get(node.type, 0)):
        lines = [line for group in msgspec.convert(lines, list[list[Any]]) for line in group]
    for line in msgspec.convert(lines, list[list[list[Any]]]):
        if any(len(position) < 2 for position in line):
            raise FileError(source, "a position needs both longitude and latitude")
        pairs = msgspec.convert([each[:2] for each in line], list[list[float]], strict=False)
        yield np.array([complex(*pair) for pair in pairs])
