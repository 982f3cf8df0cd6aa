"""Where the window keeps a map that it has imported, or a packed one that it has been given."""

import itertools
import os
from functools import partial
from pathlib import Path

from maps.catalogue import known_maps, own_folder
from maps.packing.pack_file import ENDING
from maps.starters.write import write_for_tiled
from maps.tiled.mending.attributes import MOST_MB
from store.errors import read_or_error
from store.files import delete_file, read_bytes, write_bytes
from store.names import plain


class ImportedMap:
    def __init__(self, title: str) -> None:
        self._title = title
        self._made: tuple[Path, bytes] | None = None

    def keep(self, tmx: bytes) -> Path:
        """It replaces only the map that it made last, and not if that has been edited since."""
        if self._made and _holds(*self._made):
            path = self._made[0]
        elif os.path.lexists(path := _place_for(tmx, self._title, ".tmx")):
            return path
        write_for_tiled(tmx, path)
        self._made = path, tmx
        return path

    @property
    def is_new(self) -> bool:
        """Whether it has made a map, rather than found the same one from an earlier import."""
        return self._made is not None

    def discard(self) -> None:
        """It deletes only what `keep` would replace."""
        if self._made and _holds(*self._made):
            delete_file(self._made[0])
        self._made = None


def keep_packed(source: Path) -> Path:
    """A copy in the maps folder, since a download or an attachment is soon cleared away."""
    data = read_bytes(source, limit_mb=MOST_MB)
    if not os.path.lexists(path := _place_for(data, source.stem, ENDING)):
        write_bytes(path, data)
    return path


def _place_for(data: bytes, title: str, ending: str) -> Path:
    """A name that no map has, unless the map of that name is this very one."""
    title, taken = title.lstrip(".") or "Track", set(map(plain, known_maps()))
    stems = itertools.chain([title], (f"{title} {n}" for n in itertools.count(2)))

    def is_free(path: Path) -> bool:
        return _holds(path, data) if os.path.lexists(path) else plain(path.stem) not in taken

    return next(filter(is_free, (own_folder() / f"{stem}{ending}" for stem in stems)))


def _holds(path: Path, data: bytes) -> bool:
    return read_or_error(partial(read_bytes, limit_mb=MOST_MB), path) == data
