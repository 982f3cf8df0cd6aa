"""How large a map may be."""

from maps.tiled.mending.place import Place
from store.files import MEGABYTE

MOST_TILES_A_SIDE = 2000
MOST_MB = 64
MOST_DIFFERENT_TILES = 100_000


def check_size(columns: int, rows: int, place: Place) -> None:
    if max(columns, rows) > MOST_TILES_A_SIDE:
        limit = f"{MOST_TILES_A_SIDE:,} x {MOST_TILES_A_SIDE:,} tiles"
        raise place.error(f"it spans {columns:,} x {rows:,} tiles, past the limit of {limit}")


class Allowance:
    """Counts bytes before they are unpacked."""

    def __init__(self) -> None:
        self._left = MOST_MB * MEGABYTE

    def spend(self, size: int, place: Place) -> None:
        self._left -= size
        if self._left < 0:
            raise place.error(f"once unpacked, the map is larger than the limit of {MOST_MB} MB")
