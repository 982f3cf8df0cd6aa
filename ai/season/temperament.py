"""What makes one manager differ from another. It follows from the career's seed."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from ai.season.designer import DESIGN_PARTS, Armament
from rules.season.entries import RACE_CARS
from rules.season.figures import FIGURES, MONEY
from rules.season.state import Career, Team
from rules.season.workshop import gear_charge

GEAR = 2 * RACE_CARS * gear_charge("racing").amount
"""The price of gear for every seat."""
CAUTIONS = (
    (0.0, 0.0, 0.7),
    (0.02, 0.3, 0.85),
    (0.05, 0.7, 1.0),
    (0.08, 1.0, 1.15),
    (0.12, 1.2, 1.3),
)
"""The reserve, thrift and care of each kind of manager, from the gambler to the most careful."""
SPARE_USE = (0.0, 0.08)
STAFF_SHARE = (0.045, 0.065)
KEENNESS = (0.8, 1.25)
HOPE = (0.8, 1.6)
AGGRESSION = (0.6, 1.2)
IMITATION = (0.3, 1.8)
HUNCH = 0.2
"""How far out a manager usually is in winter about one part, in points of merit."""


class Beliefs(NamedTuple):
    """What a manager looks for in a design, beyond its forecast."""

    armament: Armament
    """Its favourite weapons."""
    aggression: float
    care: float
    """These multiply what guns and protection are usually worth."""
    imitation: float
    """The merit that it sees in the leader's car, when it has no points of its own."""


class Temperament(NamedTuple):
    beliefs: Beliefs
    reserve_share: float
    """The share of its funding that it keeps for bad days."""
    thrift: float
    """Multiplies what it puts by for the winter, and against a sponsor's fine."""
    spare_use: float
    """What it thinks that a spare car's speed is worth, beside a race car's."""
    staff_share: float
    """The share of its money in winter that goes on each driver and on the pit crew."""
    keenness: float
    """Multiplies what it thinks that speed is worth."""
    hope: float
    """Multiplies the results that sponsors expect of it."""


def temperament(career: Career, team: Team) -> Temperament:
    return _temperament(career.dice.seed, team.id)


def spare_cash(career: Career, team: Team) -> int:
    """What it has beyond its reserve for bad days. Even a gambler keeps enough to man its cars."""
    gunners = sum(car.two_seater for car in team.cars) * FIGURES.staff.price["gunner"]
    reserve = round(temperament(career, team).reserve_share * MONEY.funding[team.wealth])
    return team.money - max(reserve, GEAR + gunners)


def hunch(career: Career, team: Team, part: str) -> float:
    """The merit that it wrongly sees in a part, until this year's races show otherwise."""
    return _hunch(f"{career.dice.seed}/hunch/{career.year}/{team.id}/{part}")


@lru_cache(maxsize=2048)
def _hunch(seed: str) -> float:
    return Random(seed).uniform(-2 * HUNCH, 2 * HUNCH)


@lru_cache(maxsize=256)
def _temperament(seed: int, team: int) -> Temperament:
    rng = Random(f"{seed}/manager/{team}")
    reserve_share, thrift, care = rng.choice(CAUTIONS)
    [armament] = rng.choices(DESIGN_PARTS.armaments, [each.odds for each in DESIGN_PARTS.armaments])
    aggression, imitation = rng.uniform(*AGGRESSION), rng.uniform(*IMITATION)
    beliefs = Beliefs(armament, aggression, care, imitation)
    traits = (rng.uniform(*span) for span in (SPARE_USE, STAFF_SHARE, KEENNESS, HOPE))
    return Temperament(beliefs, reserve_share, thrift, *traits)
