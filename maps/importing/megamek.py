"""Reads a MegaMek board, and puts its terrain into the game's surfaces."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from maps.cells.tile_layers import MAX_LEVEL
from rules.arrays import Ints
from rules.terrain import Surface
from store.errors import FileError
from store.files import MEGABYTE

MOST_HEXES = 20_000
LIMIT_MB = 8
_SIZE = re.compile(r"size\s+(\d{1,9})\s+(\d{1,9})", re.IGNORECASE)
_HEX = re.compile(r'hex\s+\S+\s+(-?\d{1,9})(?:\s+"([^"]*)"?(?:\s+"([^"]*)"?)?)?', re.IGNORECASE)
_TERRAIN = re.compile(r"([a-z_]{1,40})(?::(-?\d{1,9})(?::-?\d+)?)?")
_ONLY_DETAIL = re.compile(r"bldg_|bridge_|fuel_tank_|incline_|foliage_elev|.*fluff|metal_deposit")
"""Words that describe another terrain, or choose a picture."""


class Terrain(NamedTuple):
    surface: Surface
    is_same: bool = False
    """The game has this very terrain, and not just something like it."""


TERRAINS = {
    "bridge": Terrain(Surface.PAVEMENT),
    "building": Terrain(Surface.WALL),
    "fuel_tank": Terrain(Surface.WALL),
    "impassable": Terrain(Surface.WALL, is_same=True),
    "ice": Terrain(Surface.ICE, is_same=True),
    "black_ice": Terrain(Surface.ICE),
    "road": Terrain(Surface.PAVEMENT, is_same=True),
    "heavy_industrial": Terrain(Surface.WALL),
    "woods": Terrain(Surface.WALL),
    "jungle": Terrain(Surface.WALL),
    "magma": Terrain(Surface.WALL),
    "water": Terrain(Surface.WATER, is_same=True),
    "snow": Terrain(Surface.SNOW, is_same=True),
    "mud": Terrain(Surface.MUD, is_same=True),
    "swamp": Terrain(Surface.MUD),
    "rubble": Terrain(Surface.DEBRIS),
    "rough": Terrain(Surface.GRAVEL),
    "sand": Terrain(Surface.GRAVEL),
    "pavement": Terrain(Surface.PAVEMENT, is_same=True),
    "tundra": Terrain(Surface.GRASS),
    "planted_fields": Terrain(Surface.GRASS),
}
"""Of a hex's terrains, the first in this table counts."""


@dataclass(frozen=True, eq=False)
class MegaMekBoard:
    """Arrays are by row, then column. Every second column is half a hex lower."""

    terrains: list[list[str]]
    """The word that counts for each hex, or "" for a clear one."""
    surfaces: Ints
    levels: Ints
    art: str
    """The commonest theme of its pictures."""
    left_out: Counter[str]
    """Each terrain that means nothing to the game, and how many hexes have it."""


def read_board(data: bytes, source: Path) -> MegaMekBoard:
    """Like MegaMek, it fills the board row by row, whatever numbers the hexes have."""
    if len(data) > LIMIT_MB * MEGABYTE:
        raise FileError(source, f"the file is larger than the limit of {LIMIT_MB} MB for a board")
    lines = [line.strip() for line in data.decode("utf-8-sig", "replace").splitlines()]
    width, height = _size(lines, source)
    rows = [(at, line) for at, line in enumerate(lines, 1) if line[:4].lower() in ("hex ", "hex\t")]
    if len(rows) != width * height:
        cause = f"a board of {width} by {height} has {width * height:,} hexes"
        raise FileError(source, f"{cause}, and this lists {len(rows):,}")
    words, levels, art, left_out = [], [], Counter[str](), Counter[str]()
    for number, line in rows:
        level, terrains, theme = _hex(line, f"line {number}", source)
        word = next((word for word in TERRAINS if word in terrains), "")
        words.append(word)
        levels.append(level + (terrains.get("bridge_elev", 0) if word == "bridge" else 0))
        art[theme] += 1
        left_out.update(w for w in terrains if w not in TERRAINS and not _ONLY_DETAIL.match(w))
    surfaces = [TERRAINS[word].surface if word else Surface.GRASS for word in words]
    return MegaMekBoard(
        [words[start : start + width] for start in range(0, len(words), width)],
        np.array(surfaces, np.intp).reshape(height, width),
        np.clip(levels, -MAX_LEVEL, MAX_LEVEL).reshape(height, width),
        art.most_common(1)[0][0],
        left_out,
    )


def _size(lines: list[str], source: Path) -> tuple[int, int]:
    if (size := next(filter(None, map(_SIZE.match, lines)), None)) is None:
        raise FileError(source, "this is not a MegaMek board: it has no line such as `size 16 17`")
    width, height = map(int, size.groups())
    if not 0 < width * height <= MOST_HEXES:
        cause = f"the board is {width} by {height}, and the limit is {MOST_HEXES:,} hexes"
        raise FileError(source, cause)
    return width, height


def _hex(line: str, place: str, source: Path) -> tuple[int, dict[str, int], str]:
    """Its level, the level of each terrain, and its theme. Water of no depth is dry enough."""
    if (found := _HEX.fullmatch(line)) is None:
        raise FileError(source, 'a hex is written like: hex 0103 0 "woods:1" ""', place)
    terrains = {}
    for text in filter(None, map(str.strip, (found[2] or "").lower().split(";"))):
        if (terrain := _TERRAIN.fullmatch(text)) is None:
            raise FileError(source, f"'{text[:40]}' is not a terrain, such as woods:1", place)
        terrains[terrain[1]] = int(terrain[2] or 1)
    if terrains.get("water") == 0:
        del terrains["water"]
    return int(found[1]), terrains, (found[3] or "").lower()
