"""Are simulated qualifying times what the AI really laps? python -m benchmarks.qualifying"""

import statistics

from msgspec.structs import replace

from ai.levels import Level, pace_of
from maps.catalogue import load_course
from maps.course import Course
from race.grid.default_cars import default_cars
from race.race import Race
from race.setup import Setup, line_up
from race.simulate import run
from race.weekend.qualifying import simulated_times
from race.weekend.weekend import Stage, Weekend, rain_before_the_race
from rules.dice import Dice
from rules.weather import Weather

MAPS = ("meadow", "edelweiss", "kestrel", "harbour")
DRAWS = 30


def driven_over_simulated(course: Course, setup: Setup) -> float:
    """For the first entrant: the best lap of a driven session, over the mean simulated time."""
    weekend, rain = Weekend.new(course, setup), rain_before_the_race(course, setup)
    weekend.stage = Stage.QUALIFYING
    race = Race(course, replace(weekend.session(course, 0), laps=2))
    race.state.driver_state.pace[0] = pace_of(
        setup.entrants[0].level or Level.PRO
    )  # The level's mean.
    run(race)
    times = (simulated_times(course, setup, Dice(seed), rain)[0] for seed in range(DRAWS))
    return (race.results()[0].best_lap or 0.0) / statistics.mean(times)


def main() -> None:
    for name in MAPS:
        course = load_course(name)
        for weather in (Weather.DRY, Weather.HEAVY_RAIN):
            figures = []
            for level, car in zip(Level, default_cars(course)[::2], strict=False):
                setup = line_up(course, [car], [level], seed=1, count=1, weather=weather)
                figures.append(f"{level} {driven_over_simulated(course, setup) - 1:+.1%}")
            print(f"{name:10} {weather:11}", *figures)


if __name__ == "__main__":
    main()
