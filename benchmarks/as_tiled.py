"""Compares `TiledArt.render` with Tiled's own tmxrasterizer.

    python -m benchmarks.as_tiled [MAP...]

Without maps it takes the test samples, some generated maps full of flips, turns, tints and tile
objects, and the shipped maps. A pixel agrees if no channel, premultiplied by alpha, is off by
more than 4 in 255. tmxrasterizer also outlines shapes, which are not art, so object layers
without tile objects are hidden from it. Version 1.8 of it cannot load templates, so Tiled
detaches them first.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from maps.tiled.read import read_document
from sprites.tiled_art.art import TiledArt
from store.errors import FileError
from tests.maps.tiled.scenes import SAMPLES, write_scenes
from tests.sprites.tmxrasterizer import agreement, needed, rasterize, tiled_version

BROKEN_ON_PURPOSE = ("missing_image.tmx", "missing_tsx.tmx")
SUBRECTANGLES_SINCE = (1, 9)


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
