"""A Tiled map as plain data, in Tiled's pixels.

Templates, groups and offsets are already applied. Property names and classes are in lower case.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rules.arrays import Points

Properties = Mapping[str, object]
Shape = Literal["polygon", "polyline", "point", "rectangle", "ellipse", "capsule", "text", "tile"]


@dataclass(frozen=True, eq=False)
class MapObject:
    id: int
    name: str
    class_name: str
    shape: Shape
    points: Points
    """The outline in map pixels, rotation applied. A closed shape does not repeat its first."""
    properties: Properties
    visible: bool
    """False if the object, its layer or any group around it is hidden."""
    layer: str


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    orientation: str
    tile_width: int
    tile_height: int
    properties: Properties
    objects: tuple[MapObject, ...]
    """In drawing order, hidden ones included."""
