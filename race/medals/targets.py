"""The medals, and the score that each needs."""

import math
from dataclasses import dataclass
from enum import IntEnum

SLOWER_THAN_THE_ACE = (1.32, 1.16, 1.06)
"""A map's bronze, silver and gold laps: well within a rookie's, about a club driver's, a pro's."""


class Medal(IntEnum):
    """Only a map has the last, for beating the ace. In the Tour a medal is worth its number."""

    NONE = 0
    BRONZE = 1
    SILVER = 2
    GOLD = 3
    ACE = 4

    @property
    def label(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Targets:
    scores: tuple[float, ...]
    """Bronze's comes first. To equal one is enough."""
    lower_is_better: bool = True

    @staticmethod
    def from_ace(lap_s: float) -> "Targets":
        """A map's lap times. All but the ace's own are rounded up to a tenth."""
        slower = (math.ceil(lap_s * share * 10) / 10 for share in SLOWER_THAN_THE_ACE)
        return Targets((*slower, round(lap_s, 3)))

    @property
    def medals(self) -> list[Medal]:
        return [*map(Medal, range(1, len(self.scores) + 1))]

    def __getitem__(self, medal: Medal) -> float:
        return self.scores[medal - 1]

    def beats(self, score: float, other: float) -> bool:
        return score < other if self.lower_is_better else score > other

    def earned(self, score: float | None) -> Medal:
        """A score counts as it is shown, to a thousandth."""
        if score is None:
            return Medal.NONE
        return Medal(sum(not self.beats(target, round(score, 3)) for target in self.scores))

    def after(self, held: Medal) -> Medal | None:
        """The next one to go for, if any is left."""
        return Medal(held + 1) if held < len(self.scores) else None
