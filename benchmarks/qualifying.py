"""Are simulated qualifying times what the AI really laps? python -m benchmarks.qualifying"""

from ai.levels import Level
from maps.catalogue import load_course
from race.grid.default_cars import default_cars
from race.setup import line_up
from rules.weather import Weather
from tests.race.weekend.qualifying_laps import driven_over_simulated

MAPS = ("meadow", "edelweiss", "kestrel", "harbour")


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
