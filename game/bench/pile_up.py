"""The busiest scene there is: a whole field crashing and shooting at full damage."""

import math

import numpy as np
from msgspec.structs import replace

from maps.course import Course
from race.race import Race
from race.setup import Setup
from race.state import RaceState
from rules.house import TABLETOP

RUN_UP_S = 2.5
TURNED_SHARE = 0.3
LASTS_S = 10


def pile_up(course: Course, setup: Setup) -> Race:
    """Just after the start, with weapons free, the leaders turn and meet the rest head on."""
    setup = replace(setup, weapons=True, rules=replace(setup.rules, damage=TABLETOP.damage))
    race = Race(course, setup)
    while race.time_s < RUN_UP_S:
        race.step({})
    state = RaceState.from_bytes(race.snapshot())
    leaders = np.argsort(race.frame().place)[: round(len(setup.entrants) * TURNED_SHARE)]
    state.fleet.bodies.velocity[leaders] *= -1
    state.fleet.bodies.heading[leaders] += math.pi
    state.targeting.free[:] = True
    return Race(course, setup, state)
