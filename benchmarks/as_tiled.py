"""Compares `TiledArt.render` with Tiled's own tmxrasterizer.

    python -m benchmarks.as_tiled [MAP...]

Without maps it takes the test samples, some generated maps full of flips, turns, tints and tile
objects, and the shipped maps. A pixel agrees if no channel, premultiplied by alpha, is off by
more than `TOLERANCE`. tmxrasterizer also outlines shapes, which are not art, so object layers
without tile objects are hidden from it. Version 1.8 of it cannot load templates, so Tiled
detaches them first.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame

from maps.tiled.document import TILE_MASK, TURN_60, TURN_120, Document, ObjectLayer, TileLayer
from maps.tiled.read import read_document
from sprites.tiled_art.art import TiledArt
from sprites.tiled_art.images import Pixels, pixels_of
from store.errors import FileError
from tests.maps.tiled.scenes import SAMPLES, write_scenes

TOLERANCE = 4
"""Out of 255. Qt and SDL round their blends differently."""
NEEDED, NEEDED_WHEN_TURNED = 0.99, 0.95
BROKEN_ON_PURPOSE = ("missing_image.tmx", "missing_tsx.tmx")
SUBRECTANGLES_SINCE = (1, 9)


def tiled_version() -> tuple[int, ...]:
    return tuple(map(int, _run("tmxrasterizer", "--version").split()[-1].split(".")[:2]))


def _run(*command: str) -> str:
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
    return done.stdout


def rasterize(document: Document, folder: Path) -> pygame.Surface:
    shapes_only = [
        f"--hide-layer={layer.name}"
        for layer in document.layers
        if isinstance(layer, ObjectLayer) and not any(item.gid for item in layer.objects)
    ]
    path = document.path
    if any(file.suffix in (".tx", ".tj") for file in document.files):
        path = folder / "detached.tmx"
        _run("tiled", "--export-map", "tmx", "--detach-templates", str(document.path), str(path))
    _run("tmxrasterizer", *shapes_only, str(path), str(folder / "tiled.png"))
    return pygame.image.load(folder / "tiled.png")


def agreement(ours: pygame.Surface, theirs: pygame.Surface) -> float:
    """The share of pixels that agree; none do if the sizes differ."""
    if ours.size != theirs.size:
        return 0
    agreeing = 0
    for top in range(0, ours.height, 256):
        strip = pygame.Rect(0, top, ours.width, 256).clip(ours.get_rect())
        one, other = (_premultiplied(pixels_of(each.subsurface(strip))) for each in (ours, theirs))
        agreeing += int((abs(one - other).max(axis=2) <= TOLERANCE).sum())
    return agreeing / (ours.width * ours.height)


def _premultiplied(pixels: Pixels) -> np.ndarray:
    values = pixels.astype(np.float32)
    values[..., :3] *= values[..., 3:] / 255
    return values


def needed(document: Document) -> float:
    layers = [layer.gids for layer in document.layers if isinstance(layer, TileLayer)]
    tiles = sum(np.count_nonzero(gids & TILE_MASK) for gids in layers)
    turned = sum(np.count_nonzero(gids & (TURN_60 | TURN_120)) for gids in layers)
    return NEEDED_WHEN_TURNED if turned > tiles / 2 else NEEDED


def default_maps(folder: Path) -> Iterator[Path]:
    import maps

    for path in sorted(SAMPLES.glob("*.tm[xj]")):
        if path.name == "collection_subrect.tmx" and tiled_version() < SUBRECTANGLES_SINCE:
            print(f"{path.name}: left out, since this Tiled is too old to draw it")
        elif path.name not in BROKEN_ON_PURPOSE:
            yield path
    yield from write_scenes(folder)
    yield from sorted(Path(maps.__file__).parent.rglob("*.tm[xj]"))


def compare(path: Path, folder: Path) -> bool:
    start = time.perf_counter()
    try:
        document = read_document(path)
        ours = TiledArt(document).render()
    except FileError as error:
        print(error)
        return False
    middle = time.perf_counter()
    theirs = rasterize(document, folder)
    end = time.perf_counter()
    share, goal = agreement(ours, theirs), needed(document)
    print(
        f"{path.name:32} {share:8.2%} of {goal:.0%}  {'ok' if share >= goal else 'SHORT':5}"
        f" {middle - start:6.2f} s, Tiled {end - middle:.2f} s"
    )
    return share >= goal


def main() -> int:
    if not shutil.which("tmxrasterizer"):
        print("This needs tmxrasterizer, which comes with Tiled.")
        return 2
    with tempfile.TemporaryDirectory() as name:
        paths = [Path(argument) for argument in sys.argv[1:]] or default_maps(Path(name))
        passed = [compare(path, Path(name)) for path in paths]
    print(f"{sum(passed)} of {len(passed)} maps agree with Tiled")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
