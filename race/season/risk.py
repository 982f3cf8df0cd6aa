"""The chance that a car does not finish a round, as fitted to simulated seasons."""

import math

from rules.cars.design import Design

FLOOR, BARE = 0.08, 0.5
"""The risk with any amount of armour, and what having none adds to it."""
POINTS = 25
"""So many points on the thinner end take away about two thirds of that."""


def risk_of(design: Design) -> float:
    armour = design.armour
    return FLOOR + BARE * math.exp(-min(armour.front, armour.back) / POINTS)
