"""How good an AI driver is."""

from enum import StrEnum


class Level(StrEnum):
    ROOKIE = "rookie"
    PRO = "pro"
    ACE = "ace"


PACE = {Level.ROOKIE: 0.868, Level.PRO: 0.961, Level.ACE: 1.0}
"""The share of the car's best speed that a driver asks of it, everywhere on the lap."""
PACE_SPREAD = {Level.ROOKIE: 0.012, Level.PRO: 0.005, Level.ACE: 0.0}
"""How much one driver of a level differs from another, either way."""
