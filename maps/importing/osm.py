"""Reads OpenStreetMap's roads: the site's export, an editor's file, or Overpass's XML or JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

import msgspec
import numpy as np

from maps.importing.globe import check_points, in_metres
from maps.importing.survey import Role, Survey, named_line, tidy_name
from rules.arrays import Points
from store.errors import FileError
from store.names import plain

Tags = Mapping[str, object]

ROLES = {
    "pitlane": Role.PIT,
    "finish": Role.FINISH,
    "startfinish": Role.FINISH,
    "start": Role.START,
}
"""By a member's role in a circuit, or by the tag `raceway` or `service`."""
NOT_ROADS = ("building", "landuse", "natural", "waterway", "railway", "amenity", "barrier", "power")
NOT_FOR_CARS = ("footway", "path", "steps", "cycleway", "bridleway", "corridor", "platform")
LOOP_ROUTES = ("raceway", "road", "bicycle", "mtb", "running", "foot", "hiking", "fitness_trail")


class _Place(msgspec.Struct):
    lat: float
    lon: float


class _Item(msgspec.Struct):
    """A node, a way, a relation or one of its members, as Overpass's JSON has them."""

    type: str
    id: int = 0
    ref: int = 0
    role: str = ""
    lat: float | None = None
    lon: float | None = None
    nodes: list[int] = []
    geometry: list[_Place | None] = []
    members: list["_Item"] = []
    tags: dict[str, str] = {}


class _Export(msgspec.Struct):
    elements: list[_Item]


def read_osm(root: Element, source: Path) -> list[Survey]:
    kept = [node for node in root if node.get("action") != "delete"]
    items = [_fields(node) for node in kept if node.tag in ("node", "way", "relation")]
    try:
        return _read(msgspec.convert(items, list[_Item], strict=False), source)
    except msgspec.ValidationError as error:
        raise FileError(source, f"this is not OpenStreetMap's XML: {error}") from error


def read_overpass_json(data: bytes, source: Path) -> list[Survey]:
    check_points(data.count(b'"lat"'), source)
    try:
        return _read(msgspec.json.decode(data, type=_Export).elements, source)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise FileError(source, f"this is not Overpass's JSON: {error}") from error


def tagged_line(points: Points, tags: Tags, *, closed: bool = False) -> Survey | None:
    """A line or a point with the meaning of its tags. None for a building, a path or the like."""
    line = named_line(points, tags.get("name") or tags.get("title"), closed=closed)
    highway, one_way = tags.get("highway"), str(tags.get("oneway"))
    if said := ROLES.get(plain(str(tags.get("raceway") or tags.get("service")))):
        return replace(line, role=said)
    if highway == "raceway" or tags.get("leisure") == "track":
        role = Role.PIT if line.role is Role.PIT else Role.RACEWAY
        points = points[::-1] if one_way == "-1" else points
        return replace(line, points=points, role=role, one_way=one_way in ("yes", "-1"))
    if highway:
        is_street = highway not in NOT_FOR_CARS and tags.get("area") != "yes"
        return replace(line, role=Role.STREET) if is_street else None
    return None if any(key in tags for key in (*NOT_ROADS, "leisure", "boundary")) else line


def is_layout(relation: Tags) -> bool:
    """Whether a relation lists the ways of a lap."""
    return relation.get("type") == "circuit" or relation.get("route") in LOOP_ROUTES


def member_line(points: Points, tags: Tags, role: str, relation: Tags) -> Survey:
    """A circuit may take a street against its traffic, so only its own roles give a direction."""
    line = tagged_line(points, tags) or Survey(points, role=Role.STREET)
    is_circuit = relation.get("type") == "circuit" or relation.get("route") == "raceway"
    layout = tidy_name(relation.get("name")) or ("Circuit" if is_circuit else "Route")
    if role in ("forward", "backward"):
        line = replace(line, points=points[::-1] if role == "backward" else points, one_way=False)
    usual = Role.RACEWAY if is_circuit and line.role is Role.UNSAID else line.role
    return replace(line, layout=layout, role=ROLES.get(plain(role), usual))


def _fields(node: Element) -> dict[str, object]:
    points = node.findall("nd")
    return {
        "type": node.tag,
        **node.attrib,
        "nodes": [each.get("ref") for each in points if "ref" in each.attrib],
        "geometry": [each.attrib if "lat" in each.attrib else None for each in points],
        "members": [_fields(each) for each in node.findall("member") if node.tag == "relation"],
        "tags": {each.get("k", ""): each.get("v", "") for each in node.findall("tag")},
    }


def _read(items: Sequence[_Item], source: Path) -> list[Survey]:
    """Overpass may give an item twice, once without its tags."""
    known = {(item.type, item.id): item for item in sorted(items, key=lambda each: len(each.tags))}
    lines: list[Survey | None] = []
    for item in known.values():
        if item.type == "relation" and is_layout(item.tags):
            for member in {
                (each.type, each.ref or id(each)): each for each in item.members
            }.values():
                whole = known.get((member.type, member.ref), member)
                parts = list(_parts(whole, known)) or _parts(member, known)
                lines += [member_line(part, whole.tags, member.role, item.tags) for part in parts]
        elif item.type == "way" or "raceway" in item.tags:
            lines += [tagged_line(part, item.tags) for part in _parts(item, known)]
    if not lines and any(item.nodes or item.members for item in items):
        cause = "its ways have no positions; in Overpass, end the query with `out geom;`"
        raise FileError(source, cause)
    return in_metres([line for line in lines if line], source)


def _parts(item: _Item, known: Mapping[tuple[str, int], _Item]) -> Iterator[Points]:
    """A way falls into parts where the export has left its nodes out."""
    places: Sequence[_Item | _Place | None] = [item]
    if item.type == "way":
        places = (
            item.geometry if any(item.geometry) else [known.get(("node", n)) for n in item.nodes]
        )
    part: list[complex] = []
    for place in [*places, None]:
        if place and place.lon is not None and place.lat is not None:
            part.append(complex(place.lon, place.lat))
        elif part:
            yield np.array(part)
            part = []
