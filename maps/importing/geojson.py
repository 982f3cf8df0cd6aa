"""Reads a centre line from a GeoJSON file: one LineString or Polygon, in degrees."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from maps.importing.centre_line import FILE_LIMIT_MB, Survey
from rules.arrays import Floats, Points
from store.errors import FileError
from store.files import read_text

EQUATOR_RADIUS_M = 6_378_137.0
ECCENTRICITY_SQUARED = 0.00669438
NESTING = {"LineString": 0, "Polygon": 1, "MultiLineString": 1, "MultiPolygon": 2}
"""How many lists lie around each geometry's lines."""


class Node(msgspec.Struct):
    """A collection, a feature or a geometry."""

    type: str
    features: list["Node"] = []
    geometries: list["Node"] = []
    geometry: "Node | None" = None
    properties: dict[str, Any] | None = None
    coordinates: list[Any] = []


def read_geojson(path: Path) -> Survey:
    try:
        lines = list(_lines(msgspec.json.decode(read_text(path, FILE_LIMIT_MB), type=Node), ""))
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(path, f"this is not GeoJSON: {error}") from error
    if len(lines) != 1:
        raise FileError(path, f"it must hold one LineString or Polygon, and it holds {len(lines)}")
    title, kind, positions = lines[0]
    if any(len(position) < 2 for position in positions):
        raise FileError(path, "a position needs both longitude and latitude")
    degrees = np.array([position[:2] for position in positions]).reshape(-1, 2)
    if not (np.abs(degrees) <= (360, 90)).all():
        raise FileError(path, "the coordinates are not degrees of longitude, then latitude")
    points = _projected(np.radians(degrees))
    return Survey(points, title=title, true_to_scale=True, closed=kind.endswith("Polygon"))


def _lines(node: Node, title: str) -> Iterator[tuple[str, str, list[list[float]]]]:
    named = {key.lower(): value for key, value in (node.properties or {}).items()}
    title = str(named.get("name") or named.get("title") or title)
    for child in [*node.features, *node.geometries, *([node.geometry] if node.geometry else [])]:
        yield from _lines(child, title)
    if node.type in NESTING:
        lines = [node.coordinates]
        for _ in range(NESTING[node.type]):
            lines = [line for group in msgspec.convert(lines, list[list[Any]]) for line in group]
        yield from (
            (title, node.type, line)
            for line in msgspec.convert(lines, list[list[list[float]]], strict=False)
            if line
        )


def _projected(radians: Floats) -> Points:
    """Metres on the plane that touches the Earth at the circuit, north up."""
    longitude, latitude = np.unwrap(radians[:, 0]), radians[:, 1]
    middle = latitude.mean()
    squash = 1 - ECCENTRICITY_SQUARED * np.sin(middle) ** 2
    east = (longitude - longitude[0]) * EQUATOR_RADIUS_M * np.cos(middle) / squash**0.5
    north = (latitude - middle) * EQUATOR_RADIUS_M * (1 - ECCENTRICITY_SQUARED) / squash**1.5
    points: Points = east - 1j * north
    return points
