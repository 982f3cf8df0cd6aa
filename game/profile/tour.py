"""The player's medals in the Tour, what those have opened, and the livery that they wear."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from race.medals.targets import Medal, Targets
from race.tour.catalogue import (
    TIER_OF,
    TIERS,
    Prize,
    Tier,
    Unlock,
    prizes,
    unlocks,
)
from rules.cars.spec import Livery
from store.folders import user_folder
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


def tour_file(tell: Callable[[str], None]) -> UserFile[TourProgress]:
    return UserFile(user_folder() / "tour.json", TourProgress, VERSION, tell, checksum=True)
