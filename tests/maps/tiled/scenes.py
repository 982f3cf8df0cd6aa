"""Small maps for the tests: hand-written pieces, and generated scenes that use much of Tiled."""

import itertools
from pathlib import Path

import numpy as np
import pygame

SAMPLES = Path(__file__).parents[2] / "data" / "tiled"
STAGGERS = list(itertools.product("xy", ("odd", "even")))
SHEET = f"""<tileset firstgid="1" name="ground" tilewidth="32" tileheight="32">
<image source="{(SAMPLES / "art" / "sheet.png").as_posix()}"/></tileset>"""


def write_map(path, body, **attributes):
    usual = {"orientation": "orthogonal", "width": 2, "height": 2}
    attributes = {**usual, "tilewidth": 32, "tileheight": 32, **attributes}
    head = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    path.write_text(f'<?xml version="1.0"?>\n<map {head}>\n{body}\n</map>\n', encoding="utf-8")
    return path


def tile_layer(gids, extra='name="road"'):
    rows, columns = np.shape(gids)
    text = ",\n".join(",".join(map(str, row)) for row in np.asarray(gids).tolist())
    size = f'width="{columns}" height="{rows}"'
    return f'<layer {extra} {size}><data encoding="csv">\n{text}\n</data></layer>'


def hex_attributes(axis, index, width=64, height=56, side=32):
    if axis == "y":
        width, height = height, width
    stagger = {"staggeraxis": axis, "staggerindex": index, "hexsidelength": side}
    return {"orientation": "hexagonal", "tilewidth": width, "tileheight": height, **stagger}


def write_sheet(path, width, height, corners=None):
    """Four lopsided tiles with a margin and spacing of 2; `corners` cuts them to a shape."""
    sheet = pygame.Surface((4 * (width + 2) + 2, height + 4), pygame.SRCALPHA)
    colours = [(90, 160, 70), (200, 170, 110), (70, 120, 200), (130, 130, 140)]
    for index, colour in enumerate(colours):
        tile = pygame.Surface((width * 4, height * 4), pygame.SRCALPHA)
        tile.fill((*colour, 0 if corners else 255))
        if corners:
            pygame.draw.polygon(tile, colour, [(4 * x, 4 * y) for x, y in corners])
        pygame.draw.circle(tile, "white", (width * 1.4, height * 1.2), width / 3)
        pygame.draw.line(tile, (40, 30, 30), tile.get_rect().center, (width * 3, height * 2.6), 12)
        small = pygame.transform.smoothscale(tile, (width, height)) if corners else tile
        small = pygame.transform.scale(small, (width, height))
        sheet.blit(small, (2 + index * (width + 2), 2))
    pygame.image.save(sheet, path)
    return f"""<tileset firstgid="1" name="land" tilewidth="{width}" tileheight="{height}"
        margin="2" spacing="2"><image source="{path.name}"/>
        <tile id="1" type="Sand"><properties><property name="Surface" value="gravel"/></properties>
        </tile></tileset>"""


def random_gids(columns, rows, flags):
    dice = np.random.default_rng(7)
    return dice.integers(1, 5, (rows, columns)) | dice.choice(flags, (rows, columns)) << 28


def write_hexes(path, axis, index, flags, size=(7, 6), **shape):
    attributes = hex_attributes(axis, index, **shape)
    width, height, side = (attributes[key] for key in ("tilewidth", "tileheight", "hexsidelength"))
    length, breadth = (width, height) if axis == "x" else (height, width)
    tip = (length - side) / 2
    along = [0, tip, tip + side, length, tip + side, tip]
    across = [breadth / 2, 0, 0, breadth / 2, breadth, breadth]
    corners = list(zip(*((along, across) if axis == "x" else (across, along)), strict=True))
    body = write_sheet(path.with_suffix(".png"), width, height, corners)
    body += tile_layer(random_gids(*size, flags))
    return write_map(path, body, width=size[0], height=size[1], **attributes)


def write_squares(path, size=(6, 5), tile=(32, 32), extra='name="road"', more="", **attributes):
    body = write_sheet(path.with_suffix(".png"), *tile)
    body += tile_layer(random_gids(*size, range(0, 16, 2)), extra) + more
    return write_map(path, body, width=size[0], height=size[1], **attributes)


TILE_OBJECTS = """<objectgroup name="props" opacity="0.8" offsetx="3">
<object id="1" gid="2" x="20" y="90" width="64" height="40"/>
<object id="2" gid="2147483651" x="90" y="60" width="48" height="48" rotation="25"/>
<object id="3" gid="1073741828" x="40.5" y="70.25"/>
<object id="4" gid="1" x="100" y="150" width="20" height="25" rotation="-90"/>
<object id="5" gid="1" x="10" y="150" visible="0"/></objectgroup>"""
PICTURES = """<group name="all" offsetx="4" offsety="-6" opacity="0.7" tintcolor="#ffc080">
<imagelayer name="once" offsetx="10" offsety="30" tintcolor="#80ffffff">
<image source="pictures.png" trans="ffffff"/></imagelayer>
<imagelayer name="band" offsetx="7" offsety="90" repeatx="1"><image source="pictures.png"/>
</imagelayer></group>"""


def write_scenes(folder):
    for axis, index in STAGGERS:
        name = f"hex_{axis}_{index}"
        yield write_hexes(folder / f"{name}_flipped.tmx", axis, index, range(0, 16, 4))
        yield write_hexes(folder / f"{name}_turned.tmx", axis, index, range(16))
    yield write_hexes(folder / "hex_squat.tmx", "x", "odd", range(16), height=30, side=20)
    yield write_squares(folder / "flipped.tmx")
    yield write_squares(folder / "nudged.tmx", extra='name="road" offsetx="2.5" offsety="-1.25"')
    yield write_squares(folder / "tinted.tmx", extra='name="a" opacity="0.6" tintcolor="#80c0ff"')
    for order in ("right-down", "left-up"):
        yield write_squares(folder / f"tall_{order}.tmx", tile=(40, 56), renderorder=order)
    yield write_squares(folder / "objects.tmx", more=TILE_OBJECTS)
    yield write_squares(folder / "pictures.tmx", more=PICTURES)
