"""How wide a map is, how close its usual field races, and whether a beginner gets round.

python -m benchmarks.close_racing [MAP ...]

Twelve unarmed pros race two laps, the slowest cars in front. The beginner drives one lap alone.
"""

import sys
from collections import Counter

import numpy as np

from ai.levels import Level
from benchmarks.common import on_all_cores
from race.grid.default_cars import default_cars
from race.grid.slowest_first import slowest_first
from race.race import Race
from race.setup import line_up
from tests.maps.shipped import FOR_SLIDING
from tests.race.measures import own_outing
from tests.race.players import Beginner
from tests.race.scenes import DRIVING_ONLY, course_named, drive, lights_out, own_race

CARS = 12
SLIDING = np.radians(12)
"""A car slides while its nose is this far from its path."""


def measure(name):
    course = course_named(name)
    cars, terms = slowest_first(course, default_cars(course), CARS), {"seed": 1, "laps": 2}
    setup = line_up(course, cars, [Level.PRO], count=CARS, **terms, **DRIVING_ONLY)
    race, counts, sliding = lights_out(Race(course, setup)), Counter(), []
    while not race.over:
        for event in drive(race, 0.2):
            counts[event.kind] += event.kind != "contact" or event.other is not None
        bodies = race.state.fleet.bodies
        slip = np.angle(bodies.velocity * np.exp(-1j * bodies.heading))
        sliding += (np.abs(slip) > SLIDING)[race.state.timing.racing].tolist()
    width_m = course.road.left_m + course.road.right_m
    beginner = own_outing(Beginner(*own_race(course, laps=1), braking_help=True))
    return (
        f"{name:10} {np.median(width_m):3.0f} m wide,"
        f" {np.mean((width_m >= 15) & (width_m <= 30)):4.0%} within 15 to 30;"
        f" best lap {min(each.best_lap for each in race.results()):.0f} s;"
        f" sliding {np.mean(sliding):.0%}; {counts['overtake']} passes;"
        f" {counts['contact']} contacts between cars;"
        f" the beginner {'finishes' if beginner.finished else 'FAILS'} in {beginner.seconds:.0f} s"
    )


if __name__ == "__main__":
    print(*on_all_cores(measure, sys.argv[1:] or FOR_SLIDING), sep="\n")
