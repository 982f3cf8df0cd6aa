"""Draw the tilesets in maps/tilesets: `python -m tools.draw_tilesets [FOLDER]`.

A terrain sheet has a row for each surface, in the order of `Surface`. Its columns are four tiles
of level 0, two of level 1 and two of level 2; the wall's are two of each `Rock`. Maps refer to
tiles by number, so add new ones only at the end.
"""

import cmath
import math
import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree as ET

import numpy as np
import pygame

from maps.scenery.kinds import PropKind, Species
from maps.scenery.props import Prop
from maps.scenery.settings import LANDSCAPED_PROPERTY, ROCK_PROPERTY, Rock
from maps.scenery.woods import Tree
from maps.tiled.layout import HexLayout, Layout, SquareLayout
from rules.terrain import Surface
from sprites.surfaces.table import fill_of
from sprites.track import buildings, colours, visitors
from sprites.track.chunk_canvas import ClearChunkCanvas
from sprites.track.colours import Colour, toned
from sprites.track.prop_pen import PropPen
from sprites.track.shade import Shade
from sprites.track.textures import Textures
from sprites.track.trees import plant
from store.files import write_bytes

FOLDER = Path(__file__).parent.parent / "maps" / "tilesets"
LAYOUTS: dict[str, Layout] = {
    "hex": HexLayout(84, 96, 48, "y", "odd"),
    "hex-flat": HexLayout(96, 84, 48, "x", "odd"),
    "square": SquareLayout(40, 40),
}
COLUMNS = 8
LEVELS = (0, 0, 0, 0, 1, 1, 2, 2)
FINE = 3
"""Tiles are drawn this much too large and then shrunk."""
PATTERN_PX_PER_M = 6.0
LEVEL_TONE = 0.07
COLOUR_STEP = 4
"""Colours are rounded to this, which halves the files."""
PROP_PX = 96
PROP_SHADOW = (20, 26, 50, 80)

Properties = dict[str, str | int | bool]
TREES = [species for species in Species if species.value <= Species.BOULDER.value]
"""Maps hold the numbers of the tiles, so later species must not come before the buildings."""


class Building(NamedTuple):
    painter: Callable[[PropPen], None]
    kind: PropKind
    length_m: float
    depth_m: float
    heading: complex = 1


BUILDINGS = {
    "house": Building(partial(buildings.house, snowy=False), PropKind.TOWNHOUSE, 14, 12),
    "chalet": Building(partial(buildings.house, snowy=True), PropKind.CHALET, 14, 12),
    "marshal": Building(buildings.marshal, PropKind.MARSHAL, 5, 4),
    "stand": Building(buildings.stand, PropKind.STAND, 24, 12),
    "spectators": Building(visitors.spectators, PropKind.SPECTATORS, 18, 8),
    "boat": Building(visitors.boat, PropKind.BOAT, 12, 4),
    "helipad": Building(visitors.helipad, PropKind.HELIPAD, 18, 18),
    "stand-facing-down": Building(buildings.stand, PropKind.STAND, 24, 12, -1),
}


def main(folder: Path) -> None:
    pygame.font.init()
    for name, layout in LAYOUTS.items():
        textures = Textures(PATTERN_PX_PER_M * FINE)
        tiles = [
            _terrain(layout, surface, column, textures)
            for surface in Surface
            for column in range(COLUMNS)
        ]
        _save(folder / name, tiles)
    props = [(_tree(species), species.name.lower()) for species in TREES]
    props += [(_building(building), name) for name, building in BUILDINGS.items()]
    _save(folder / "props", [(_shadowed(picture), {"prop": name}) for picture, name in props])


def _terrain(
    layout: Layout, surface: Surface, column: int, textures: Textures
) -> tuple[pygame.Surface, Properties]:
    chance = random.Random(surface * COLUMNS + column)
    canvas = pygame.Surface((layout.width * FINE, layout.height * FINE), pygame.SRCALPHA, 32)
    middle = complex(*canvas.size) / 2
    spokes = (layout.corners(0, 0) * FINE - middle).tolist()
    properties: Properties = {"surface": surface.label, LANDSCAPED_PROPERTY: True}
    if surface is Surface.WALL:
        rock = list(Rock)[column // 2]
        properties[ROCK_PROPERTY] = rock.value
        _crags(canvas, rock, chance)
    else:
        level = LEVELS[column]
        pattern = textures.tile(fill_of(surface, 1 + LEVEL_TONE * level))
        left, top = (-chance.randrange(pattern.width) for _ in range(2))
        canvas.fblits(
            (pattern, (left + x * pattern.width, top + y * pattern.width))
            for x in range(2)
            for y in range(2)
        )
        for ring in range(level):
            _contour(canvas, [middle + spoke * (0.8 - 0.3 * ring) for spoke in spokes])
        if level:
            properties["level"] = level
    return _cut_out(canvas, [middle + spoke * 1.02 for spoke in spokes]), properties


def _crags(canvas: pygame.Surface, rock: Rock, chance: random.Random) -> None:
    """Slabs in shadow, lit from straight above, so that they suit every turn of the tile."""
    cliff, top = colours.ROCKS[rock]
    canvas.fill(toned(cliff, 0.62))
    for _ in range(70):
        centre = complex(chance.uniform(0, canvas.width), chance.uniform(0, canvas.height))
        radius, turn = chance.uniform(7, 15) * FINE, chance.random()
        spokes = [
            cmath.rect(radius * chance.uniform(0.75, 1), math.tau * (turn + corner) / 6)
            for corner in range(6)
        ]
        cap = (
            toned(top, 0.85) if chance.random() < 0.3 else toned(cliff, chance.uniform(0.82, 0.95))
        )
        for colour, size in ((toned(cliff, 0.58), 1), (toned(cliff, 0.74), 0.9), (cap, 0.66)):
            _polygon(canvas, colour, [centre + spoke * size for spoke in spokes])


def _contour(canvas: pygame.Surface, corners: list[complex]) -> None:
    middle = sum(corners) / len(corners)
    ring = pygame.Surface(canvas.size, pygame.SRCALPHA, 32)
    for colour, size in (((20, 24, 40, 90), 1.08), ((255, 255, 255, 110), 1), ((0,) * 4, 0.93)):
        _polygon(ring, colour, [middle + (corner - middle) * size for corner in corners])
    canvas.blit(ring)


def _cut_out(canvas: pygame.Surface, corners: list[complex]) -> pygame.Surface:
    """A little larger than the cell, so that no crack shows round a turned tile."""
    size = (canvas.width // FINE, canvas.height // FINE)
    mask = pygame.Surface(canvas.size, pygame.SRCALPHA, 32)
    _polygon(mask, colours.WHITE, corners)
    inside = pygame.surfarray.array_alpha(pygame.transform.smoothscale(mask, size)) > 100
    tile = pygame.transform.smoothscale(canvas, size)
    pygame.surfarray.pixels_alpha(tile)[:] = inside * 255
    pygame.surfarray.pixels3d(tile)[~inside] = 0
    return tile


def _polygon(
    canvas: pygame.Surface, colour: Colour | tuple[int, ...], corners: list[complex]
) -> None:
    pygame.draw.polygon(canvas, colour, [(corner.real, corner.imag) for corner in corners])


def _clear_canvas(side_m: float) -> ClearChunkCanvas:
    px_per_m = PROP_PX / side_m
    return ClearChunkCanvas(-side_m / 2 * (1 + 1j), PROP_PX, px_per_m, Textures(2 * px_per_m))


def _tree(species: Species) -> pygame.Surface:
    canvas = _clear_canvas(12)
    picture = canvas.finish()
    plant([Tree(species, 0, 4.6)], canvas, picture)
    return picture


def _building(building: Building) -> pygame.Surface:
    canvas = _clear_canvas(max(building.length_m, building.depth_m) * 1.25)
    pen = PropPen(
        Prop(building.kind, 0, building.heading, building.length_m, building.depth_m, 3),
        canvas,
        Shade(canvas),
    )
    building.painter(pen)
    for stroke in pen.standing:
        stroke()
    return canvas.finish()


def _shadowed(picture: pygame.Surface) -> pygame.Surface:
    shadow = picture.copy()
    shadow.fill((0, 0, 0, PROP_SHADOW[3]), special_flags=pygame.BLEND_RGBA_MULT)
    shadow.fill(PROP_SHADOW[:3], special_flags=pygame.BLEND_RGB_ADD)
    tile = pygame.Surface(picture.size, pygame.SRCALPHA, 32)
    tile.blit(shadow, (5, 5))
    tile = pygame.transform.gaussian_blur(tile, 2)
    tile.blit(picture)
    return tile


def _save(stem: Path, tiles: list[tuple[pygame.Surface, Properties]]) -> None:
    width, height = tiles[0][0].size
    rows = math.ceil(len(tiles) / COLUMNS)
    sheet = pygame.Surface((width * COLUMNS, height * rows), pygame.SRCALPHA, 32)
    sizes = {"tilewidth": width, "tileheight": height, "tilecount": len(tiles), "columns": COLUMNS}
    root = ET.Element("tileset", _texts({"version": "1.8", "name": stem.name, **sizes}))
    ET.SubElement(root, "transformations", hflip="1", vflip="1", rotate="1")
    image = {"source": f"{stem.name}.png", "width": sheet.width, "height": sheet.height}
    ET.SubElement(root, "image", _texts(image))
    for number, (picture, properties) in enumerate(tiles):
        sheet.blit(picture, (number % COLUMNS * width, number // COLUMNS * height))
        listed = ET.SubElement(ET.SubElement(root, "tile", id=str(number)), "properties")
        for name, value in sorted(properties.items()):
            kind = {} if isinstance(value, str) else {"type": type(value).__name__}
            ET.SubElement(listed, "property", {"name": name, **kind, "value": str(value).lower()})
    pygame.surfarray.pixels3d(sheet)[:] &= np.uint8(256 - COLOUR_STEP)
    pygame.image.save(sheet, stem.with_suffix(".png"))
    ET.indent(root, " ")
    text = ET.tostring(root, "UTF-8", xml_declaration=True)
    write_bytes(stem.with_suffix(".tsx"), text + b"\n")


def _texts(values: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
