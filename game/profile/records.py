"""Personal bests: the quickest lap of each circuit in each car."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from store.folders import user_folder
from store.user_file import UserFile

VERSION = 1
_LONGEST_LAP_S = 1e6


class BestLap(Struct, frozen=True):
    map: str
    car: str
    """Both names are for whoever reads the file; the key says what the lap was driven on."""
    seconds: Annotated[float, Meta(gt=0, le=_LONGEST_LAP_S)]


class Records(Struct, frozen=True):
    laps: dict[str, BestLap] = {}

    def best_s(self, *keys: str) -> float | None:
        return min((self.laps[key].seconds for key in keys if key in self.laps), default=None)

    def with_lap(self, key: str, lap: BestLap) -> "Records":
        best_s = self.best_s(key)
        return Records({**self.laps, key: lap}) if not best_s or lap.seconds < best_s else self


def records_file(tell: Callable[[str], None]) -> UserFile[Records]:
    return UserFile(user_folder() / "records.json", Records, VERSION, tell, checksum=True)
