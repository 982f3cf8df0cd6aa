"""Who may fight, what each may answer, and the roll that settles a simulated fight."""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from rules.dice import chance_to_reach
from rules.lapchart.figures import FIGURES

FIGHTS = FIGURES.fights
SECTORS = 2
"""A fight is in one of the first two, so that it never ends in the pits or at the flag."""


class Answer(StrEnum):
    ATTACK = "attack"
    DEFEND = "defend"
    """Start nothing, but fight if attacked."""
    YIELD = "yield"
    """Start nothing, and give way if attacked."""


def meetings(before: Mapping[int, int], after: Mapping[int, int]) -> Iterator[tuple[int, int]]:
    """The pairs that are close or have changed places, as (ahead, behind), from the front.

    `after` has the distance of each car that may fight, in running order.
    """
    cars = [(car, before[car], now) for car, now in after.items()]
    spread = max((now - then for _, then, now in cars), default=0)
    spread -= min((now - then for _, then, now in cars), default=0)
    reach = max(spread, FIGHTS.within)
    for place, (ahead, its_then, its_now) in enumerate(cars, 1):
        for behind, then, now in cars[place:]:
            if its_now - now > reach:
                break
            if its_now - now <= FIGHTS.within or then > its_then:
                yield ahead, behind


def pass_modifiers(rating_lead: int, firepower_lead: float) -> dict[str, int]:
    """The modifiers of the car behind, from its lead in rating and in expected damage."""
    most = FIGHTS.most_for_rating
    named = {
        "rating": max(-most, min(int(rating_lead / FIGHTS.rating_per_point), most)),
        "firepower": FIGHTS.outguns * ((firepower_lead > 0) - (firepower_lead < 0)),
    }
    return {name: value for name, value in named.items() if value}


def pass_chance(modifiers: Mapping[str, int]) -> float:
    return chance_to_reach(FIGHTS.pass_needs - sum(modifiers.values()))
