"""What fights cost a car in a round, as fitted to simulated rounds of 20 cars.

`gunfire` is how hard cars are hit in the round, and is 0 if it has no weapons.
"""

import math
from collections.abc import Iterable
from statistics import fmean

from rules.cars.design import Design
from rules.cars.ratings import guns_of, mean_damage
from rules.house import HouseRules

USUAL_GUNFIRE, USUAL_FIREPOWER = 0.6, 3.5
"""The rounds that were fitted had this multiple of damage, and this mean damage in a best gun."""
ONE_SIDED_X = 3.2
"""Without `lapchart_dogfights`, a simulated fight is so much deadlier."""
LEAST_RISK, BARE_RISK = 0.012, 0.4
"""The chance of not finishing with any amount of armour, and what having none adds to it."""
RISK_POINTS, DELAY_POINTS = 7.0, 9.0
"""So many points on the front and on the back take away two thirds of that, or of the delay."""
BARE_DELAY = 0.028
"""The share of a race that a car with no armour loses to damage, if it finishes."""
THIN_DELAY = 0.009
"""Armour that leaves more delay than this is worth the weight of more."""
UNANSWERED_DELAY = {"front": 0.006, "back": 0.006}
"""The share that a car loses to hits and lost fights if no weapon can fire that way."""


def gunfire_of(rules: HouseRules) -> float:
    """Among the usual rivals."""
    return rules.damage * (1 if rules.lapchart_dogfights else ONE_SIDED_X)


def gunfire_among(gunfire: float, field: Iterable[Design]) -> float:
    """Among these cars, rather than the usual ones."""
    best_guns = [max(map(mean_damage, guns_of(design)), default=0.0) for design in field]
    return round(gunfire * fmean(best_guns) / USUAL_FIREPOWER, 2) if best_guns else gunfire


def risk_of(design: Design, gunfire: float = USUAL_GUNFIRE) -> float:
    """The chance that it does not finish."""
    return LEAST_RISK + BARE_RISK * _exposure(design, gunfire, RISK_POINTS)


def armour_delay(design: Design, gunfire: float = USUAL_GUNFIRE) -> float:
    """The share of the race's time that more armour could save."""
    return BARE_DELAY * _exposure(design, gunfire, DELAY_POINTS)


def is_thinly_armoured(design: Design, gunfire: float) -> bool:
    return armour_delay(design, gunfire) > THIN_DELAY


def guns_delay(design: Design, gunfire: float = USUAL_GUNFIRE) -> float:
    """The share of the race's time that more guns could save. A turret counts as one gun."""
    if not gunfire:
        return 0.0
    covered = {"front" if gun.mount == "turret" else gun.mount for gun in guns_of(design)}
    return sum(delay for end, delay in UNANSWERED_DELAY.items() if end not in covered)


def _exposure(design: Design, gunfire: float, points: float) -> float:
    """From 1 with no armour at either end, to 0."""
    if not gunfire:
        return 0.0
    layers, points = design.armour_layers, points * gunfire / USUAL_GUNFIRE
    ends = sum(layer.front for layer in layers), sum(layer.back for layer in layers)
    return sum(math.exp(-end / points) for end in ends) / len(ends)
