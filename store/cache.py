"""Files unpacked from replays and saves, and generated maps. Any may be deleted at any time."""

import atexit
import hashlib
import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from store.errors import FileError
from store.files import MEGABYTE, write_bytes
from store.folders import user_folder

LIMIT_MB = 256
MOST_FOLDERS = 200


def cached(files: Mapping[str, bytes]) -> Path:
    """A folder that holds these files, whose names are plain. It is written only if it is new.

    If the user folder cannot be written, the cache is a temporary one, gone when the game ends.
    """
    try:
        return _kept(files, user_folder() / "cache")
    except FileError:
        with suppress(OSError, FileError):
            temporary = Path(tempfile.mkdtemp(prefix="hairpin-cache-"))
            atexit.register(shutil.rmtree, temporary, ignore_errors=True)
            return _kept(files, temporary)
        raise


def _kept(files: Mapping[str, bytes], cache: Path) -> Path:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(f"{name}/{len(data)}/".encode() + data)
    folder = cache / digest.hexdigest()[:24]
    stale = [name for name, data in files.items() if not _holds(folder / name, data)]
    for name in stale:
        write_bytes(folder / name, files[name])
    with suppress(OSError):
        os.utime(folder)
        if stale:
            _make_room(folder)
    return folder


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def _make_room(newest: Path) -> None:
    """The folders that have gone unused longest make way."""
    folders = [path for path in newest.parent.iterdir() if path.is_dir()]
    folders.sort(key=lambda path: (path == newest, path.stat().st_mtime), reverse=True)
    size = 0
    for place, folder in enumerate(folders):
        size += sum(path.stat().st_size for path in folder.iterdir())
        if place and (size > LIMIT_MB * MEGABYTE or place >= MOST_FOLDERS):
            shutil.rmtree(folder, ignore_errors=True)
