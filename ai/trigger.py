"""When an AI driver or a gunner shoots, and at whom. It does not know who is a person."""

from msgspec import Struct

from ai.characters import TRAITS, Character
from ai.levels import Level, by_level
from rules.combat.arcs import Bearing
from rules.combat.figures import LINING_UP
from rules.combat.firing import ShotPlan
from rules.combat.to_hit import Spot, of_bearing
from rules.dice import Dice
from rules.units import nearest

AIMS_S = by_level(slowest=1.6, rookie=1.4, pro=1.2, ace=1.1)
"""A crew shows its aim for this long before it fires. A person's gunner is a pro."""
DODGES = by_level(slowest=0.0, rookie=1.0, pro=3.0, ace=4.0)
"""On a die of this or less, a driver sees an aim in time to swerve."""
STEADIES_S = by_level(slowest=20.0, rookie=12.0, pro=5.0, ace=4.0)
"""The wait between shots, so that most of a field finishes. A person's gunner does not wait."""
DUELLISTS_WAIT = 0.4
"""A duelling car is there to fight, so its crew waits only this share as long."""
WORTH_A_SHOT = by_level(slowest=0.25, rookie=0.25, pro=0.4, ace=0.5)
"""The least chance on which each spends ammunition."""
TYRES_FROM = 0.9
"""Anyone better than a rookie who is this sure of the body goes for a tyre."""
REACH_M = 75.0
WEIGHS = 2
"""Of the cars in its arcs, a crew weighs up only this many, the nearest."""
MOST_ON_ONE = 2
"""No car is picked on by more than this many at once."""
LOYALTY_POINTS = 1.5
"""A new target must be this much easier to hit than the one that is marked."""
IN_LINE_POINTS = LINING_UP.modifiers[-1] - LINING_UP.modifiers[0]
HOPES_TO_LINE_UP = 0.7
"""A driver who takes aim at a car ahead moves onto its line, and counts on doing this well."""
A_DODGE = -2
"""A swerve that costs the firer this much is given the credit for a miss."""
DODGE_S = (0.2, 1.8)
"""A driver who is hit, or sees an aim, keeps off the firer's line from and until so long after."""


class PossibleTarget(Struct, frozen=True):
    target: int
    lie: Bearing
    spot: Spot
    in_line: float = 0.0
    """How squarely a weapon points at it, where that counts."""


def easiest_first(seen: list[PossibleTarget], marked: int) -> list[PossibleTarget]:
    """Ranks targets by only those modifiers that differ from one to the next."""

    def difficulty(each: PossibleTarget) -> float:
        points = sum(of_bearing(each.lie).values()) + sum(each.spot.modifiers.values())
        return -points - IN_LINE_POINTS * each.in_line - LOYALTY_POINTS * (each.target == marked)

    return sorted(seen, key=difficulty) if len(seen) > 1 else seen


def is_rested(level: Level, character: Character, since_shot_s: float) -> bool:
    """It is time to take aim again, for the next shot to come when it is due."""
    return since_shot_s >= STEADIES_S[level] * TRAITS[character].steadies - AIMS_S[level]


def is_worth_it(level: Level, character: Character, plan: ShotPlan) -> bool:
    return plan.chance >= WORTH_A_SHOT[level] * TRAITS[character].choosy


def dodges(level: Level, dice: Dice) -> bool:
    return dice.die() <= nearest(DODGES[level])


def goes_for_tyres(level: Level, plan: ShotPlan) -> bool:
    return plan.chance >= TYRES_FROM and level.nearest is not Level.ROOKIE
