"""Generated tracks on trial. They wait in the cache, so that only those that are kept pile up."""

from contextlib import suppress
from pathlib import Path

from maps.course import MapKind
from maps.generator.generate import generate
from store.files import write_bytes
from store.folders import user_folder

MOST_ON_TRIAL = 8


def write_surprise(kind: MapKind, seed: int) -> Path:
    """The map of a seed, as a file. It takes the place of the oldest."""
    title, tmx = generate(kind, seed)
    folder = user_folder() / "cache" / "surprises"
    write_bytes(path := folder / f"{title}.tmx", tmx)
    with suppress(OSError):
        others = sorted(set(folder.glob("*.tmx")) - {path}, key=lambda each: -each.stat().st_mtime)
        for old in others[MOST_ON_TRIAL - 1 :]:
            old.unlink()
    return path
