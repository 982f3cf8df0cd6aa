"""Lap times for those who do not drive a session, and the grid that times give."""

import math
from collections.abc import Sequence

from ai.levels import Level, by_level, pace_of
from maps.course import Course
from race.setup import Entrant, Setup
from race.timing.lap_estimate import estimate
from rules.cars.spec import CarSpec
from rules.dice import Dice
from rules.handling.push import PushRule
from rules.terrain import Tyres
from rules.wear import shod

LOST_PER_PIP = by_level(slowest=0.003, rookie=0.002, pro=0.001, ace=0.0006)
"""The share of a lap that each pip of 2d6, either side of 7, loses or gains."""


def simulated_times(course: Course, setup: Setup, dice: Dice, wetness: float = 0.0) -> list[float]:
    """Each entrant's best lap in seconds. A person laps as the field's middle level would."""
    usual, push = setup.usual_level, PushRule.of(setup.rules) is PushRule.GAUGE
    return [
        _lap_s(course, each, each.level or usual, dice, wetness, push) for each in setup.entrants
    ]


def ranking(times: Sequence[float | None]) -> list[int]:
    """Quickest first. Those with no time come last, and a tie keeps its order."""
    return sorted(range(len(times)), key=lambda car: times[car] or math.inf)


def qualifier(course: Course, car: CarSpec, wetness: float) -> CarSpec:
    """Everyone qualifies on soft tyres, or on rain tyres if those are quicker."""
    choice = (shod(car, tyres) for tyres in (Tyres.SOFT, Tyres.RAIN)[: 1 + bool(wetness)])
    return min(choice, key=lambda each: estimate(course, each, wetness).lap_s if wetness else 0)


def _lap_s(
    course: Course, entrant: Entrant, level: Level, dice: Dice, wetness: float, push: bool
) -> float:
    pace = pace_of(level, entrant.skills.driver)
    part_of_a_pip = sum((dice.die() - 3.5) / 6**place for place in (1, 2))  # So that few tie.
    luck = 1 + LOST_PER_PIP[level] * (dice.die() + dice.die() - 7 + part_of_a_pip)
    car = qualifier(course, entrant.car, wetness)
    return round(estimate(course, car, wetness, pace, push=push).lap_s * luck, 3)
