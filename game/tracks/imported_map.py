"""Where the window keeps a map that it has imported, while its options are being chosen."""

import itertools
import os
from functools import partial
from pathlib import Path

from maps.catalogue import known_maps, own_folder
from maps.starters.write import write_for_tiled
from maps.tiled.mending.attributes import MOST_MB
from store.errors import read_or_error
from store.files import read_bytes
from store.names import plain


class ImportedMap:
    def __init__(self, title: str) -> None:
        self._title = title.lstrip(".") or "Track"
        self._made: tuple[Path, bytes] | None = None

    def keep(self, tmx: bytes) -> Path:
        """It replaces only the map that it made last, and not if that has been edited since."""
        if self._made and _holds(*self._made):
            path = self._made[0]
        elif os.path.lexists(path := self._place_for(tmx)):
            return path
        write_for_tiled(tmx, path)
        self._made = path, tmx
        return path

    def _place_for(self, tmx: bytes) -> Path:
        """A name that no map has, unless the map of that name is this very one."""
        title, taken = self._title, set(map(plain, known_maps()))
        stems = itertools.chain([title], (f"{title} {n}" for n in itertools.count(2)))

        def is_free(path: Path) -> bool:
            return _holds(path, tmx) if os.path.lexists(path) else plain(path.stem) not in taken

        return next(filter(is_free, (own_folder() / f"{stem}.tmx" for stem in stems)))


def _holds(path: Path, tmx: bytes) -> bool:
    return read_or_error(partial(read_bytes, limit_mb=MOST_MB), path) == tmx
