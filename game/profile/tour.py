"""The player's medals in the Tour, what those have opened, and the livery that they wear."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from race.medals.targets import Medal, Targets
from race.tour.catalogue import (
    TIER_OF,
    TIERS,
    Prize,
    Tier,
    Unlock,
    known_events,
    own_folder,
    prizes,
    unlocks,
)
from race.tour.event import TourEvent
from race.tour.reading import read_event
from rules.cars.spec import Livery
from rules.typed_toml import LIMIT_MB, read_table
from store.errors import FileError
from store.files import read_bytes, write_bytes
from store.folders import user_folder
from store.growing import unused
from store.locks import locked
from store.user_file import UserFile

VERSION = 1


class Best(Struct, frozen=True):
    medal: Annotated[int, Meta(ge=0, le=3)] = 0
    score: Annotated[float, Meta(ge=-1e9, le=1e9)] | None = None
    """None if no try has had one at full speed."""


class TourProgress(Struct, frozen=True):
    """Nothing in it ever gets worse, so two running games cannot undo each other's."""

    events: dict[str, Best] = {}
    livery: str = ""
    """The name of the one that is worn. With none, a car has its own colours."""

    def medal(self, key: str) -> Medal:
        return Medal(self.events.get(key, Best()).medal)

    def score(self, key: str) -> float | None:
        return self.events.get(key, Best()).score

    @property
    def points(self) -> int:
        """The player's own events give none."""
        return sum(map(self.medal, TIER_OF))

    def is_open(self, tier: Tier) -> bool:
        """One that has been raced in stays open, whatever a later release asks for it."""
        return self.points >= tier.points or any(name in self.events for name in tier.events)

    def has(self, prize: Prize) -> bool:
        return self.medal(prize.event) is Medal.GOLD if prize.event else self.points >= prize.points

    @property
    def unlocked(self) -> list[Unlock]:
        return [*filter(self.is_open, TIERS), *filter(self.has, prizes())]

    @property
    def next_unlock(self) -> Unlock | None:
        """The nearest of those that take points."""
        unlocked = self.unlocked
        left = (each for each in unlocks() if each.points and each not in unlocked)
        return min(left, key=lambda each: each.points, default=None)

    @property
    def worn(self) -> Livery | None:
        chosen = (each for each in prizes() if each.name == self.livery) if self.livery else ()
        return next((each.livery for each in chosen if self.has(each)), None)

    def with_result(
        self, key: str, medal: Medal, score: float | None, targets: Targets
    ) -> "TourProgress":
        old = self.score(key)
        better = score is not None and (old is None or targets.beats(score, old))
        best = Best(int(max(medal, self.medal(key))), score if better else old)
        return replace(self, events={**self.events, key: best})


class Listing(NamedTuple):
    """An event as the Tour's screen offers it."""

    name: str
    path: Path
    event: TourEvent | FileError
    key: str
    """What its medal is filed under. That of a player's own event changes when the event does."""


def listing_of(name: str, path: Path) -> Listing:
    try:
        event = read_event(path)
        if name in TIER_OF:
            return Listing(name, path, event, name)
        written = json.dumps(read_table(path), sort_keys=True).encode()
        return Listing(name, path, event, f"own {hashlib.sha256(written).hexdigest()[:16]}")
    except FileError as error:
        return Listing(name, path, error, "")


def take_in_event(path: Path) -> Listing:
    """Copy an event among the player's own, unless it is there. A faulty one is a `FileError`."""
    if isinstance((dropped := listing_of("", path)).event, FileError):
        raise dropped.event
    if not (held := _own_with(dropped.key)):
        target = own_folder() / f"{path.stem.lstrip('.')}.toml"
        with locked(target):
            write_bytes(unused(target), read_bytes(path, LIMIT_MB))
    return held or _own_with(dropped.key) or dropped


def _own_with(key: str) -> Listing | None:
    own = (listing_of(name, path) for name, path in known_events().items() if name not in TIER_OF)
    return next((each for each in own if each.key == key), None)


def tour_file(tell: Callable[[str], None]) -> UserFile[TourProgress]:
    return UserFile(user_folder() / "tour.json", TourProgress, VERSION, tell, checksum=True)
