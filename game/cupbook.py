"""The player's unfinished cups and best results."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ai.levels import Level
from maps.course import MAX_CARS
from race.cup import CUPS, Campaign
from store.folders import user_folder
from store.user_file import UserFile

VERSION = 2


class Trophy(Struct, frozen=True):
    place: Annotated[int, Meta(ge=1, le=MAX_CARS)]
    points: Annotated[int, Meta(ge=0, le=10_000)]
    car: str


class CupBook(Struct, frozen=True):
    unfinished: dict[str, Campaign] = {}
    """One for each cup at most."""
    best: dict[str, dict[Level, Trophy]] = {}
    shared: dict[str, Campaign] = {}
    """The unfinished ones in split screen, which never replace a lone player's."""

    def to_resume(self, cup: str, *, shared: bool = False) -> Campaign | None:
        campaign = (self.shared if shared else self.unfinished).get(cup)
        return campaign if campaign and len(campaign.rounds) < len(CUPS[cup].maps) else None

    def trophy(self, cup: str, level: Level) -> Trophy | None:
        return self.best.get(cup, {}).get(level)

    def with_campaign(self, cup: str, campaign: Campaign) -> "CupBook":
        if campaign.guests:
            return replace(self, shared={**self.shared, cup: campaign})
        return replace(self, unfinished={**self.unfinished, cup: campaign})

    def without_shared(self, cup: str) -> "CupBook":
        """It is over, and is nobody's personal best."""
        return replace(self, shared={name: c for name, c in self.shared.items() if name != cup})

    def with_trophy(self, cup: str, level: Level, won: Trophy) -> "CupBook":
        """The cup is over. The better place is kept and, for the same place, the more points."""
        kept = min(self.trophy(cup, level) or won, won, key=lambda each: (each.place, -each.points))
        others = {name: each for name, each in self.unfinished.items() if name != cup}
        return CupBook(
            others, {**self.best, cup: {**self.best.get(cup, {}), level: kept}}, self.shared
        )


def cups_file(tell: Callable[[str], None]) -> UserFile[CupBook]:
    return UserFile(user_folder() / "cups.json", CupBook, VERSION, tell, checksum=True)
