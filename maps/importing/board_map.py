"""From a MegaMek board to a hex map, and what had no equivalent."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from maps.drawing import DEFAULT_LAPS
from maps.geometry.shapes import simplified
from maps.importing.board_lap import LAYOUT, best_starts, centres, laps_through, opened_up
from maps.importing.megamek import TERRAINS, MegaMekBoard
from maps.importing.notes import Tell
from maps.importing.options import ImportOptions, title_from, try_out
from maps.importing.tmx import HexLayers, TmxShape, Values, hex_tmx
from maps.theme import THEME_PROPERTY, Theme
from rules.arrays import Ints
from rules.terrain import Surface
from store.errors import FileError

HEX_M = 30.0
"""A MegaMek hex, from side to side."""
SHORTEST_LAP_M = 750.0
SCALINGS = 2
FEWEST_HEXES = 3
STARTS_TRIED = 2
ART_THEMES = {"snow": Theme.SNOW, "desert": Theme.DESERT, "mars": Theme.DESERT}
PROPS = {"woods": ("oak", "birch", "pine"), "jungle": ("palm",), "building": ("house",)}
WINTER_PROPS = {"woods": ("snowy_pine",), "building": ("chalet",)}
SHOWN_WORDS = 12


def board_tmx(board: MegaMekBoard, options: ImportOptions, source: Path, tell: Tell) -> bytes:
    """Each lap is built as a race would build it, and the first that has no problem is taken."""
    if min(board.surfaces.shape) < FEWEST_HEXES:
        raise FileError(source, f"a lap needs a board of {FEWEST_HEXES} by {FEWEST_HEXES} or more")
    tried = []
    for ring in _laps(board, reverse=options.reverse):
        hex_m = (options.length_m or max(HEX_M * len(ring), SHORTEST_LAP_M)) / len(ring)
        trial = try_out(_map(board, ring, hex_m, options, source))
        # A race cuts the lap's corners, so its length is known only by trying.
        for _ in range(SCALINGS if options.length_m else 0):
            hex_m *= options.length_m / trial.length_m if options.length_m and trial.length_m else 1
            trial = try_out(_map(board, ring, hex_m, options, source))
        tried.append((trial, ring, hex_m))
        if not trial.problems.found:
            break
    raceable = [each for each in tried if each[0].length_m]
    if not raceable:
        cause = tried[0][0].problems.fatal[0] if tried else "there is no way round its middle"
        raise FileError(source, f"no lap can be laid through this board: {cause}")
    _, ring, hex_m = min(raceable, key=lambda each: len(each[0].problems.found))
    if round(hex_m) != HEX_M:
        why = "" if options.length_m else ", or the lap would be too short"
        tell(f"A hex is {hex_m:.0f} m across, not {HEX_M:.0f} m{why}.")
    _tell_terrain(board, tell)
    _tell_lap(board, ring, tell)
    if options.width_m:
        tell("A hex map's road is its hexes, so --width does nothing.")
    return _map(board, ring, hex_m, options, source)


def _laps(board: MegaMekBoard, *, reverse: bool) -> Iterator[Ints]:
    """Each is in driving order, from its finish line."""
    for clockwise in laps_through(board.surfaces, board.levels):
        ring = clockwise[::-1] if reverse else clockwise
        for start in best_starts(board.surfaces, ring)[:STARTS_TRIED]:
            yield np.roll(ring, -start)


def _map(
    board: MegaMekBoard, ring: Ints, hex_m: float, options: ImportOptions, source: Path
) -> bytes:
    surfaces, levels = opened_up(board.surfaces, board.levels, ring)
    line = centres(surfaces.shape)[ring]
    line = simplified(np.append(line, line[0]), 1.0)[:-1]
    # Gravel drives as grass does, so it shows the way and changes no rule.
    trail = np.full(surfaces.shape, -1)
    trail.flat[ring[surfaces.flat[ring] == Surface.GRASS]] = Surface.GRAVEL
    theme = options.theme or ART_THEMES.get(board.art, Theme.PARK)
    layers = HexLayers(
        {"Terrain": surfaces, "Trail": trail}, levels, _props(board, surfaces, theme)
    )
    properties: Values = {
        "title": options.title or title_from(source),
        "about": "From a MegaMek board.",
        "laps": DEFAULT_LAPS,
        "metres_per_tile": hex_m * LAYOUT.width / LAYOUT.height,
        THEME_PROPERTY: theme.value,
    }
    track = TmxShape("track", "polygon", line)
    return hex_tmx(properties, LAYOUT, layers, [track])


def _props(board: MegaMekBoard, surfaces: Ints, theme: Theme) -> dict[tuple[int, int], str]:
    """Trees and houses stand on the walls that were woods and buildings."""
    kinds = PROPS | (WINTER_PROPS if theme is Theme.SNOW else {})
    return {
        (row, column): kinds[word][(row * row + column) % len(kinds[word])]
        for row, words in enumerate(board.terrains)
        for column, word in enumerate(words)
        if word in kinds and surfaces[row, column] == Surface.WALL
    }


def _tell_terrain(board: MegaMekBoard, tell: Tell) -> None:
    counts = Counter(word for words in board.terrains for word in words if word)
    alike = [
        f"{_words(word)} became {TERRAINS[word].surface.label} ({_hexes(count)})"
        for word, count in counts.most_common()
        if not TERRAINS[word].is_same
    ]
    if alike:
        tell(f"With no equivalent here: {', '.join(alike)}.")
    if left_out := board.left_out.most_common(SHOWN_WORDS):
        listed = ", ".join(f"{_words(word)} ({_hexes(count)})" for word, count in left_out)
        tell(f"Left out, with no equivalent: {listed}.")
    lost = {"road": "a road's exits (it fills its hex)", "water": "the depth of water"}
    if details := [words for word, words in lost.items() if counts[word]]:
        tell(f"Not kept: {', and '.join(details)}.")


def _tell_lap(board: MegaMekBoard, ring: Ints, tell: Tell) -> None:
    surfaces, levels = opened_up(board.surfaces, board.levels, ring)
    trail = " Gravel marks it on clear ground." if Surface.GRASS in surfaces.flat[ring] else ""
    tell(f"A lap of {len(ring)} hexes was laid round the board.{trail}")
    changes = {"cleared": surfaces != board.surfaces, "lowered for a ramp": levels != board.levels}
    for what, changed in changes.items():
        if changed.any():
            named = [f"{column + 1:02}{row + 1:02}" for row, column in np.argwhere(changed)]
            listed = ", ".join(named[:SHOWN_WORDS]) + ", ..." * (len(named) > SHOWN_WORDS)
            tell(f"To let the lap through, these hexes were {what}: {listed}.")


def _words(terrain: str) -> str:
    return terrain.replace("_", " ")


def _hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count:,} hexes"
