"""The modelled keyboard player and beginner, through the game's own input code.

python -m benchmarks.players [RACES]
"""

import sys

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from maps.catalogue import FIRST_MAP
from tests.race.measures import observe
from tests.race.players import Beginner, KeyboardPlayer
from tests.race.scenes import ai_race, course_named, own_race

CAR = "ferrari"


def alone(name):
    course = course_named(name)
    race, car = own_race(course, car=CAR)
    seen = observe(race, KeyboardPlayer(race, car))
    rookie = ai_race(course, levels=[Level.ROOKIE], cars=[CAR], laps=3)
    observe(rookie)
    lead = 1 - race.results()[0].time / rookie.results()[0].time
    return f"{name:12} on the road {seen.on_road[car]:6.1%}  ahead of a rookie by {lead:+.1%}"


def first_race(case):
    model, braking_help, rivals, seed = case
    race, car = own_race(course_named(FIRST_MAP), rivals=rivals, count=12, seed=seed)
    seen = observe(race, model(race, car, braking_help=braking_help), limit_s=300)
    own = next(result for result in race.results() if result.index == car)
    return own.position if own.status == "finished" else None, seen.on_road[car]


def main(races):
    print("The keyboard player alone, three laps, no braking help")
    for line in on_all_cores(alone, shipped("circuit")):
        print(line)
    for title, *case in (
        ("Keyboard player, rookies in equal cars", KeyboardPlayer, False, [CAR]),
        ("Beginner, the first race", Beginner, True, None),
        ("Beginner, the first race without braking help", Beginner, False, None),
    ):
        runs = list(on_all_cores(first_race, [(*case, seed) for seed in range(races)]))
        on_road = sum(share for _, share in runs) / races
        print(f"{title}: places {[place for place, _ in runs]}, on the road {on_road:.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
