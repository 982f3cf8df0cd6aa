"""When an AI driver or a gunner shoots, and at whom. It does not know who is a person."""

from collections.abc import Sequence

from msgspec import Struct

from ai.characters import TRAITS, Character
from ai.levels import Level, by_level
from rules.combat.arcs import Bearing
from rules.combat.firing import ShotPlan
from rules.combat.to_hit import Spot, of_bearing

REACTION_S = by_level(slowest=1.5, rookie=1.0, pro=0.5, ace=0.5)
"""The time from first seeing a target to firing at it. A person's gunner is a pro."""
STEADIES_S = by_level(slowest=20.0, rookie=12.0, pro=5.0, ace=4.0)
"""The wait between shots, so that most of a field finishes. A person's gunner does not wait."""
WORTH_A_SHOT = by_level(slowest=0.25, rookie=0.25, pro=0.4, ace=0.5)
"""The least chance on which each spends ammunition."""
TYRES_FROM = 0.9
"""Anyone better than a rookie who is this sure of the body goes for a tyre."""
REACH_M = 75.0
WEIGHS = 2
"""Of the cars in its arcs, a crew weighs up only this many, the nearest."""
MOST_ON_ONE = 2
"""No car is picked on by more than this many at once."""
LOYALTY = 0.15
"""A new target must offer this much better a chance than the one that is marked."""
LOYALTY_POINTS = 1.5
"""About the same, in points on the roll to hit."""
DODGE_S = (0.4, 2.0)
"""A driver who is hit keeps off the firer's line between these times afterwards."""


class PossibleTarget(Struct, frozen=True):
    target: int
    lie: Bearing
    spot: Spot


def easiest_first(seen: list[PossibleTarget], marked: int) -> list[PossibleTarget]:
    """Ranks targets by only those modifiers that differ from one to the next."""

    def difficulty(each: PossibleTarget) -> float:
        points = sum(of_bearing(each.lie).values()) + sum(each.spot.modifiers.values())
        return -points - LOYALTY_POINTS * (each.target == marked)

    return sorted(seen, key=difficulty) if len(seen) > 1 else seen


def ranked(plans: Sequence[ShotPlan], marked: int) -> list[ShotPlan]:
    """The best first. A person's automatic mark is chosen in the same way."""
    return sorted(plans, key=lambda plan: -plan.chance - LOYALTY * (plan.at.target == marked))


def has_eyes_on_the_road(
    level: Level, character: Character, since_shot_s: float, *, has_mark: bool
) -> bool:
    """After a shot, a crew looks for the next one when it is due, or in time to find a target."""
    early_s = 0.0 if has_mark else REACTION_S[level] + 0.5
    return since_shot_s < STEADIES_S[level] * TRAITS[character].steadies - early_s


def pulls_trigger(
    level: Level, character: Character, plan: ShotPlan, marked_for_s: float, since_shot_s: float
) -> bool:
    traits = TRAITS[character]
    reacted = round(marked_for_s, 3) >= REACTION_S[level]
    steady = since_shot_s >= STEADIES_S[level] * traits.steadies
    return reacted and steady and plan.chance >= WORTH_A_SHOT[level] * traits.choosy


def goes_for_tyres(level: Level, plan: ShotPlan) -> bool:
    return plan.chance >= TYRES_FROM and level.nearest is not Level.ROOKIE
