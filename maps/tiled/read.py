"""A Tiled file in, a `Document` out: mend it, let pytmx read it, and keep plain data."""

import importlib
import logging
import sys
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from maps.tiled.document import (
    Colour,
    Document,
    Image,
    ImageLayer,
    Layer,
    MapObject,
    ObjectLayer,
    Tile,
    TileLayer,
)
from maps.tiled.layout import Box, HexLayout, Layout, SquareLayout
from maps.tiled.mending.mend import Mended, mend
from maps.tiled.mending.properties import restore_properties
from store.errors import FileError


def read_document(path: Path) -> Document:
    """Any orthogonal or hexagonal map that Tiled saves. Every fault is a `FileError`."""
    try:
        mended = mend(path)
    except RecursionError as error:
        cause = "groups, properties or templates are nested too deeply, or in a loop"
        raise FileError(path, cause) from error
    plain = _load_plain(mended.root)
    in_order = sorted(plain.layers, key=lambda layer: int(layer.order))
    layers = tuple(_layer(layer, mended) for layer in in_order)
    object_layers = (layer for layer in layers if isinstance(layer, ObjectLayer))
    return Document(
        path=path,
        orientation=plain.orientation,
        tile_width=plain.tilewidth,
        tile_height=plain.tileheight,
        properties=restore_properties(plain.properties),
        objects=tuple(item for layer in object_layers for item in layer.objects),
        layout=_layout(plain),
        cells=mended.cells,
        infinite=plain.infinite == "1",
        render_order=plain.renderorder,
        layers=layers,
        tiles={tile["id"] + 1: _tile(tile, mended) for tile in plain.tile_properties.values()},
        holders=mended.holders,
        files=mended.files,
        missing_images=mended.missing_images,
        contents=mended.contents,
    )


def _load_plain(root: Element) -> Any:
    tiled_map = _pytmx().TiledMap(allow_duplicate_names=True, invert_y=False, load_all=False)
    tiled_map.filename = ""  # Mended paths are complete.
    return tiled_map.parse_xml(root)


def _pytmx() -> Any:
    """pytmx without its optional pygame, which is slow to import and prints a greeting."""
    if "pytmx" in sys.modules or "pygame" in sys.modules:
        return importlib.import_module("pytmx")
    logging.getLogger("pytmx").addHandler(logging.NullHandler())
    sys.modules["pygame"] = None  # type: ignore[assignment]
    try:
        return importlib.import_module("pytmx")
    finally:
        del sys.modules["pygame"]


def _layout(plain: Any) -> Layout:
    if plain.orientation == "orthogonal":
        return SquareLayout(plain.tilewidth, plain.tileheight)
    side = int(plain.hexsidelength)
    return HexLayout(plain.tilewidth, plain.tileheight, side, plain.staggeraxis, plain.staggerindex)


def _layer(plain: Any, mended: Mended) -> Layer:
    common = {
        "id": plain.id,
        "name": plain.name,
        "class_name": plain.classname,
        "blend": plain.mode,
        "visible": bool(int(plain.visible)),
        "opacity": float(plain.opacity),
        "tint": _colour(plain.tint),
        "offset": complex(plain.x, plain.y),
        "properties": restore_properties(plain.properties),
    }
    if (gids := mended.gids.get(int(plain.order))) is not None:
        return TileLayer(**common, gids=gids, origin=(mended.cells.left, mended.cells.top))
    if isinstance(plain, list):
        return ObjectLayer(**common, objects=tuple(_object(item, plain) for item in plain))
    return ImageLayer(
        **common,
        image=_image(plain.source, plain.trans, mended),
        size=(int(plain.width), int(plain.height)),
        repeat_x=plain.repeatx == "1",
        repeat_y=plain.repeaty == "1",
    )


def _object(plain: Any, layer: Any) -> MapObject:
    points = plain.apply_transformations() if plain.rotation else plain.points
    return MapObject(
        id=plain.id,
        name=plain.name,
        class_name=plain.type,
        shape=plain.shape,
        points=np.array([complex(x, y) for x, y in points]),
        properties=restore_properties(plain.properties),
        visible=plain.visible and layer.visible,
        layer=layer.name,
        gid=int(plain.flaggedgid),
        opacity=float(plain.opacity),
    )


def _tile(plain: dict[str, Any], mended: Mended) -> Tile:
    return Tile(
        class_name=plain["type"],
        properties=restore_properties(plain),
        image=_image(plain["source"], plain["trans"], mended),
        source=Box(*map(int, plain["part"].split())),
        offset=complex(plain["x"], plain["y"]),
        fits_grid=plain["rendersize"] == "grid",
        keeps_aspect=plain["fillmode"] != "stretch",
        colliders=mended.colliders.get(plain["id"] + 1, ()),
    )


def _image(source: str | None, transparent: str | None, mended: Mended) -> Image | None:
    if not source:
        return None
    path, embedded = mended.embedded.get(source, (Path(source), None))
    return Image(path, _colour(transparent), embedded)


def _colour(digits: str | None) -> Colour | None:
    if not digits:
        return None
    red, green, blue, alpha = bytes.fromhex(digits)
    return red, green, blue, alpha
