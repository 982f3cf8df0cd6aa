"""How good an AI driver is. A level is a pace, and all its other figures follow from that."""

from enum import StrEnum

import numpy as np

from rules.handling.difficulty import DRIVER_SKILL

PACES = range(70, 101)
"""A pace is a percentage of the car's best speed."""


class Level(StrEnum):
    """The four named levels. `Level("80")` is a numbered pace, which is not listed among them."""

    ROOKIE = "rookie"
    CLUB = "club"
    PRO = "pro"
    ACE = "ace"

    @classmethod
    def _missing_(cls, value: object) -> "Level | None":
        return next((level for level in NUMBERED if level == value), None)

    def __reduce_ex__(self, _: object) -> tuple[type["Level"], tuple[str]]:
        return Level, (self.value,)

    @property
    def percent(self) -> int:
        return _NAMED_PACES.get(self) or int(self)

    @property
    def nearest(self) -> "Level":
        """The named level that this one behaves as, where there is no in-between."""
        return min(Level, key=lambda named: abs(named.percent - self.percent))

    @property
    def label(self) -> str:
        return f"pace {self}" if self.isdigit() else self.value

    @property
    def plural(self) -> str:
        return f"{self.label} drivers" if self.isdigit() or self is Level.CLUB else f"{self}s"


def _numbered(percent: int) -> Level:
    level = str.__new__(Level, str(percent))
    level._name_, level._value_ = f"PACE_{percent}", str(percent)
    return level


_NAMED_PACES = {Level.ROOKIE: 86, Level.CLUB: 91, Level.PRO: 96, Level.ACE: 100}
NUMBERED = tuple(map(_numbered, PACES))
ALL_LEVELS = (*Level, *NUMBERED)


def by_level(*, slowest: float, rookie: float, pro: float, ace: float) -> dict[Level, float]:
    """A figure for every level, in proportion to its pace between these four."""
    paces = PACES[0], Level.ROOKIE.percent, Level.PRO.percent, Level.ACE.percent
    figures = slowest, rookie, pro, ace
    return {level: float(np.interp(level.percent, paces, figures)) for level in ALL_LEVELS}


PACE = {level: level.percent / 100 for level in ALL_LEVELS}
"""The share of the car's best speed that a driver asks of it, everywhere on the lap."""
PACE_SPREAD = by_level(slowest=0.006, rookie=0.006, pro=0.005, ace=0.0)
"""How much one driver of a level differs from another, either way."""
PACE_PER_SKILL = 0.005


def pace_of(level: Level, skill: int = DRIVER_SKILL) -> float:
    """Each point of driver skill adds to the level's pace, up to all that the car has."""
    return min(PACE[level] + PACE_PER_SKILL * (skill - DRIVER_SKILL), 1.0)
