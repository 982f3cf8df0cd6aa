"""What makes one manager differ from another. It follows from the career's seed."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from ai.season.designer import DESIGN_PARTS, PLAIN, Armament, DesignPreferences
from rules.season.entries import RACE_CARS
from rules.season.figures import FIGURES, MONEY
from rules.season.state import Career, Team
from rules.season.workshop import gear_charge

GEAR = 2 * RACE_CARS * gear_charge("racing").amount
"""The price of gear for every seat."""
RESERVE_SHARES = (0.0, 0.02, 0.05, 0.08, 0.12)
"""The shares of funding kept in reserve. The first are gamblers', who also armour thinly."""
ARMOUR_POINTS = (55, 70, 85, 100, 115)
LONG_LAPS, LONG_MILES = 40, 160
"""A big tank saves stops only in races this long, or at a career's own rate of wear."""
SPARE_SHARE = (0.4, 0.9)
STAFF_SHARE = (0.035, 0.055)
KEENNESS = (0.8, 1.25)


class Temperament(NamedTuple):
    preferences: DesignPreferences
    reserve_share: float
    spare_share: float
    """What it spends on a spare car, beside a race car."""
    staff_share: float
    """The share of its money in winter that goes on each driver and on the pit crew."""
    keenness: float
    """Multiplies what it thinks that speed is worth."""


def temperament(career: Career, team: Team) -> Temperament:
    options = career.options
    far = options.rules.wear or (options.laps or 0) >= LONG_LAPS
    miles = LONG_MILES if far else PLAIN.range_miles
    return _temperament(career.dice.seed, team.id, miles, options.weapons)


def spare_cash(career: Career, team: Team) -> int:
    """What it has beyond its reserve for bad days. Even a gambler keeps enough to man its cars."""
    manager = temperament(career, team)
    gunners = (
        RACE_CARS * (len(manager.preferences.armament.crew) - 1) * FIGURES.staff.price["gunner"]
    )
    reserve = round(manager.reserve_share * MONEY.funding[team.wealth])
    return team.money - max(reserve, GEAR + gunners)


@lru_cache(maxsize=256)
def _temperament(seed: int, team: int, range_miles: int, armed: bool) -> Temperament:
    rng = Random(f"{seed}/manager/{team}")
    caution = rng.randrange(len(RESERVE_SHARES))
    [armament] = rng.choices(DESIGN_PARTS.armaments, [each.odds for each in DESIGN_PARTS.armaments])
    preferences = DesignPreferences(
        armament if armed else Armament(),
        ARMOUR_POINTS[caution],
        range_miles,
        rng.choice(("plastic", "fireproof", "fireproof")),
        rng.choice(DESIGN_PARTS.wheels),
    )
    shares = (rng.uniform(*span) for span in (SPARE_SHARE, STAFF_SHARE, KEENNESS))
    return Temperament(preferences, RESERVE_SHARES[caution], *shares)
