"""Problems with how a map looks. None of them stops a race."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from maps.painting import name_cell
from maps.problems import Culprit, Problems
from maps.properties import PropertyReader
from maps.scenery.tiles import is_landscaped, rock_of
from maps.tiled.document import (
    GUIDE_PROPERTY,
    TILE_MASK,
    Document,
    ImageLayer,
    Layer,
    Tile,
    TileLayer,
)


def check_artwork(document: Document, problems: Problems) -> None:
    """The guide's picture may be missing, since a race ignores it and `map guide` redraws it."""
    pictured = [layer for layer in document.layers if isinstance(layer, ImageLayer)]
    guides = {layer.image.path for layer in pictured if layer.image and _is_guide(layer)}
    users: dict[Path, Culprit] = {}
    for culprit, tile in _tiles_in_use(document):
        # A reader refuses a bad value, but these two change only the look.
        slips = Problems()
        properties = PropertyReader(tile.properties, culprit, slips)
        is_landscaped(properties)
        rock_of(properties)
        problems.found += slips.found
        if tile.image:
            users.setdefault(tile.image.path, culprit)
    users |= {layer.image.path: f"layer '{layer.name}'" for layer in pictured if layer.image}
    for image in document.missing_images:
        if image not in guides:
            problems.warn(users.get(image, "an unused tile"), f"the image {image} is missing")


def _is_guide(layer: Layer) -> bool:
    return GUIDE_PROPERTY in layer.properties


def _tiles_in_use(document: Document) -> Iterator[tuple[Culprit, Tile]]:
    """Each once, with the first cell or object that shows it."""
    first: dict[int, Culprit] = {}
    for layer in document.layers:
        if isinstance(layer, TileLayer):
            gids, places = np.unique(layer.gids & TILE_MASK, return_index=True)
            for place, gid in sorted(zip(places.tolist(), gids.tolist(), strict=True)):
                row, column = divmod(place, layer.gids.shape[1])
                first.setdefault(gid, name_cell(layer, column, row))
    for each in document.objects:
        first.setdefault(each.gid & TILE_MASK, each)
    return ((culprit, document.tiles[gid]) for gid, culprit in first.items() if gid)
