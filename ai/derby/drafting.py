"""Which animal to pick. Every level weighs the same figures, and the better ones err less."""

import random

from ai.levels import Level, by_level
from rules.derby.animals import Animal
from rules.derby.draft import unpicked
from rules.derby.figures import FIGURES, Action, dither_needs
from rules.derby.play import Play

MISJUDGEMENT = by_level(slowest=8.0, rookie=4.0, pro=1.0, ace=0.15)
"""How far out a level's idea of an animal's worth usually is."""
USEFUL_ACCELERATION = 10
BEST_BRAKING = 5
"""An animal must brake by its whole figure, so strong brakes throw speed away."""
POINT_WORTH: dict[Action, float] = {
    "gallop": 0.27,
    "fine_control": 0.25,
    "split": 0.15,
    "shrug": 0.24,
}
PLAIN_POINT_WORTH = 0.05
USEFUL_POINTS = 6


def choose_animal(play: Play, level: Level, chance: random.Random) -> int:
    def judged(animal: int) -> float:
        return worth(play.roster[animal], play.laps) + chance.gauss(0, MISJUDGEMENT[level])

    return max(unpicked(play), key=judged)


def worth(animal: Animal, laps: int) -> float:
    """The logarithm of its odds of winning, fitted to derbies between animals of many figures."""
    points = animal.action_points + FIGURES.lap_points * (laps - 1) * ("stamina" in animal.traits)
    a_point = max((POINT_WORTH.get(each, PLAIN_POINT_WORTH) for each in animal.actions), default=0)
    failing_rolls = (dither_needs(animal.wits) - 1) * ("dither" in animal.traits)
    return (
        0.4 * min(animal.acceleration, USEFUL_ACCELERATION)
        - 0.15 * abs(animal.braking - BEST_BRAKING)
        + 0.03 * (animal.overtake + animal.defence)
        - 0.4 * animal.own_collision
        + 0.18 * animal.rival_collision
        + a_point * min(points, USEFUL_POINTS)
        - 0.55 * ("pushover" in animal.traits)
        - 0.55 * failing_rolls
    )
