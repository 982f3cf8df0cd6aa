"""Who stays on the road in the rain: a field of AI drivers, and a beginner who trusts the aids.

python -m benchmarks.wet_driving [MAP...]
"""

import sys

from ai.levels import Level
from race.grid.default_cars import default_cars
from race.race import Race
from race.setup import Seat, line_up
from rules.terrain import Tyres
from rules.weather import Weather
from tests.race.measures import observe
from tests.race.players import Beginner
from tests.race.scenes import DRIVING_ONLY, course_named

CASES = (
    (Weather.DRY, Tyres.HARD),
    (Weather.HEAVY_RAIN, Tyres.RAIN),
    (Weather.STORM, Tyres.HARD),
    (Weather.CHANGING, Tyres.HARD),
)
FIELD = 9
TERMS = DRIVING_ONLY | {"seed": 1, "laps": 2}


def field(course, weather, tyres):
    cars = default_cars(course, tyres)
    seen = observe(
        Race(course, line_up(course, cars, list(Level), count=FIELD, weather=weather, **TERMS))
    )
    counts = ", ".join(f"{seen.events[kind]} {kind}" for kind in ("contact", "crash", "recovery"))
    return f"AI on the road {seen.on_road.mean():6.1%} ({counts})"


def beginner(course, weather, tyres):
    seats = [Seat(default_cars(course, tyres)[0])]
    race = Race(course, line_up(course, [], [], count=1, seats=seats, weather=weather, **TERMS))
    seen = observe(race, Beginner(race, 0, braking_help=True), limit_s=400)
    return f"beginner {seen.on_road[0]:6.1%}, {race.time_s:.0f} s"


def main(names):
    for name in names:
        for weather, tyres in CASES:
            case = course_named(name), weather, tyres
            print(f"{name:10} {weather:10} {tyres:5} {beginner(*case)}; {field(*case)}")


if __name__ == "__main__":
    main(sys.argv[1:] or ["meadow", "harbour", "kestrel", "redrock"])
