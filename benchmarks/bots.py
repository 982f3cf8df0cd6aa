"""The example bot alone on every shipped map, for a lap from the grid, beside a rookie.

python -m benchmarks.bots
"""

from ai.levels import Level
from benchmarks.common import on_all_cores
from game.commands.bot import EXAMPLE, driver_names, load_roster
from maps.catalogue import known_maps
from race.grid.default_cars import default_cars
from race.race import Race
from race.setup import line_up
from race.simulate import run
from tests.race.scenes import course_named


def lap(course, driver):
    setup = line_up(course, default_cars(course), driver_names([driver]), seed=1, count=1, laps=1)
    counts = run(race := Race(course, setup, roster=load_roster([driver])))
    return race.results()[0].time, counts["contact"] + counts["crash"] + counts["recovery"]


def measure(name):
    course = course_named(name)
    (bot_s, incidents), (rookie_s, _) = lap(course, f"{EXAMPLE}:Steady"), lap(course, Level.ROOKIE)
    return f"{name:12} bot {bot_s} s  rookie {rookie_s} s  the bot's incidents: {incidents}"


if __name__ == "__main__":
    for line in on_all_cores(measure, list(known_maps())):
        print(line)
