"""How good an AI driver is."""

from enum import StrEnum

from rules.handling.difficulty import DRIVER_SKILL


class Level(StrEnum):
    ROOKIE = "rookie"
    PRO = "pro"
    ACE = "ace"


PACE = {Level.ROOKIE: 0.859, Level.PRO: 0.961, Level.ACE: 1.0}
"""The share of the car's best speed that a driver asks of it, everywhere on the lap."""
PACE_SPREAD = {Level.ROOKIE: 0.006, Level.PRO: 0.005, Level.ACE: 0.0}
"""How much one driver of a level differs from another, either way."""
PACE_PER_SKILL = 0.005


def pace_of(level: Level, skill: int = DRIVER_SKILL) -> float:
    """Each point of driver skill adds to the level's pace, up to all that the car has."""
    return min(PACE[level] + PACE_PER_SKILL * (skill - DRIVER_SKILL), 1.0)
