"""Who may fight, what each may answer, and the roll that settles a simulated fight."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

from rules.dice import chance_to_reach
from rules.lapchart.figures import FIGURES, Pace

FIGHTS, DOGFIGHTS = FIGURES.fights, FIGURES.dogfights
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


def dogfight_modifiers(rating_lead: int, own: Pace, theirs: Pace) -> dict[str, int]:
    """The same before a dogfight, in which guns count only if they hit."""
    paces = FIGURES.paces[own].to_pass - FIGURES.paces[theirs].to_pass
    return pass_modifiers(rating_lead, 0) | ({"pace": paces} if paces else {})


def with_hits(modifiers: Mapping[str, int], hits_lead: int) -> dict[str, int]:
    """The car behind has landed this many more hits than it has taken."""
    return {**modifiers, **({"hits": hits_lead * DOGFIGHTS.hit_to_pass} if hits_lead else {})}


def hits_leads(own: Iterable[float], theirs: Iterable[float]) -> dict[int, float]:
    """Each lead in hits with its chance, from the chance of each car's every shot."""
    leads = {0: 1.0}
    for step, chances in ((1, own), (-1, theirs)):
        for hit in chances:
            before, leads = leads, defaultdict(float)
            for lead, chance in before.items():
                leads[lead] += chance * (1 - hit)
                leads[lead + step] += chance * hit
    return leads


def pass_chance(modifiers: Mapping[str, int]) -> float:
    return chance_to_reach(FIGHTS.pass_needs - sum(modifiers.values()))
