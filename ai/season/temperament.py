"""What makes one manager differ from another. It follows from the career's seed."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from ai.season.designer import Taste
from ai.season.office import OFFICE, Armament
from rules.season.figures import MONEY
from rules.season.state import Career, Team

RESERVE_SHARES = (0.0, 0.02, 0.05, 0.08, 0.12)
"""Of a team's funding. The first are gamblers, who also armour their cars thinly."""
ARMOUR_POINTS = (60, 70, 85, 100, 115)
RANGE_MILES = (140, 160, 180)
SPARE_SHARE = (0.4, 0.9)
STAFF_SHARE = (0.035, 0.055)
KEENNESS = (0.8, 1.25)


class Temperament(NamedTuple):
    taste: Taste
    reserve_share: float
    spare_share: float
    """What it spends on a spare car, beside a race car."""
    staff_share: float
    """Of its money in winter, for each driver and for the pit crew."""
    keenness: float
    """Multiplies what it thinks that speed is worth."""


def temperament(career: Career, team: Team) -> Temperament:
    return _temperament(career.dice.seed, team.id, career.options.weapons)


def spare_cash(career: Career, team: Team) -> int:
    """What it has beyond the reserve that it keeps for bad days."""
    return team.money - round(temperament(career, team).reserve_share * MONEY.funding[team.wealth])


@lru_cache(maxsize=256)
def _temperament(seed: int, team: int, armed: bool) -> Temperament:
    luck = Random(f"{seed}/manager/{team}")
    caution = luck.randrange(len(RESERVE_SHARES))
    [armament] = luck.choices(OFFICE.armaments, [each.odds for each in OFFICE.armaments])
    taste = Taste(
        armament if armed else Armament(),
        ARMOUR_POINTS[caution],
        luck.choice(RANGE_MILES),
        luck.choice(("plastic", "fireproof", "fireproof")),
    )
    shares = (luck.uniform(*span) for span in (SPARE_SHARE, STAFF_SHARE, KEENNESS))
    return Temperament(taste, RESERVE_SHARES[caution], *shares)
