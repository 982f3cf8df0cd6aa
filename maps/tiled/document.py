"""A Tiled map as plain data, in Tiled's pixels.

Templates, groups and offsets are already applied. Property names and classes are in lower case.
A class property is a dict and a list property a list.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from maps.tiled.layout import Box, Layout
from rules.arrays import Points

Properties = Mapping[str, object]
Shape = Literal["polygon", "polyline", "point", "rectangle", "ellipse", "capsule", "text", "tile"]
BlendMode = Literal[
    "normal",
    "add",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
]
Gids = NDArray[np.uint32]
Colour = tuple[int, int, int, int]
"""Red, green, blue and alpha, each 0 to 255."""

WHITE: Colour = (255, 255, 255, 255)
GUIDE_PROPERTY = "hairpin_guide"
"""Marks an image layer as the guide for the author, which the game does not draw."""

FLIP_X = 0x80000000
FLIP_Y = 0x40000000
FLIP_DIAGONAL = TURN_60 = 0x20000000
"""One bit: a diagonal flip on an orthogonal map, a turn on a hex map."""
TURN_120 = 0x10000000
TILE_MASK = 0x0FFFFFFF
"""`gid & TILE_MASK` is a key of `Document.tiles`, or 0 for an empty cell."""


@dataclass(frozen=True)
class Image:
    path: Path
    transparent: Colour | None
    """The colour that is not drawn."""
    embedded: bytes | None = field(default=None, repr=False)
    """The image itself, if it is inside the map or tileset that `path` names."""


@dataclass(frozen=True, eq=False)
class Collider:
    """One of a tile's collision shapes, in pixels from the top left of the tile's picture."""

    class_name: str
    shape: Shape
    points: Points
    properties: Properties


@dataclass(frozen=True)
class Tile:
    class_name: str
    properties: Properties
    image: Image | None
    source: Box
    """The tile's part of the image; for an animated tile, its first frame."""
    offset: complex
    fits_grid: bool
    """True if a tile layer draws it at the size of a cell instead of its own."""
    keeps_aspect: bool
    colliders: tuple[Collider, ...]


@dataclass(frozen=True, eq=False)
class MapObject:
    id: int
    name: str
    class_name: str
    shape: Shape
    points: Points
    """The outline in map pixels, rotation applied. A closed shape does not repeat its first.

    A rectangle, text or tile runs clockwise from the corner that is top left before rotation.
    """
    properties: Properties
    visible: bool
    """False if the object, its layer or any group around it is hidden."""
    layer: str
    gid: int = 0
    """A tile object's tile, with its flags."""
    opacity: float = 1
    place: str = ""
    """Where to find it in Tiled, if it is not an object there."""


@dataclass(frozen=True, eq=False)
class Layer:
    """What every layer has, after inheriting from the groups around it."""

    id: int
    name: str
    class_name: str
    visible: bool
    opacity: float
    blend: BlendMode
    tint: Colour
    offset: complex
    properties: Properties

    @property
    def is_guide(self) -> bool:
        return GUIDE_PROPERTY in self.properties


@dataclass(frozen=True, eq=False)
class TileLayer(Layer):
    gids: Gids
    """The tiles by row, then column, with flags. Every layer covers exactly `Document.cells`."""
    origin: tuple[int, int]
    """The column and row of `gids[0, 0]`. A cell lies at its place in the layout plus `offset`."""


@dataclass(frozen=True, eq=False)
class ImageLayer(Layer):
    image: Image | None
    size: tuple[int, int]
    repeat_x: bool
    repeat_y: bool


@dataclass(frozen=True, eq=False)
class ObjectLayer(Layer):
    objects: tuple[MapObject, ...]
    """The objects are in drawing order. Their points already include `offset`."""


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    orientation: str
    """Either "orthogonal" or "hexagonal"."""
    tile_width: int
    tile_height: int
    properties: Properties
    objects: tuple[MapObject, ...]
    """The objects are in drawing order, hidden ones included."""
    layout: Layout
    cells: Box
    """The map's size or, if an infinite map is painted beyond that, the painted part."""
    infinite: bool
    render_order: str
    layers: tuple[Layer, ...]
    """The layers are in drawing order, hidden ones included, without the groups."""
    tiles: Mapping[int, Tile]
    """Every tile that a layer or an object uses, by gid without flags."""
    holders: tuple[tuple[str, Properties], ...]
    """The tilesets and shown groups that have properties, each with its name in words."""
    files: tuple[Path, ...]
    """The map, then its tilesets, templates and images, missing images included."""
    missing_images: tuple[Path, ...]
    contents: Mapping[Path, bytes]
    """The bytes of the map, its tilesets and its templates, as they were when it was read."""
