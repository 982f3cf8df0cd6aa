"""How whole Grands Prix go in real time: who finishes, who runs dry, and the Safety Car.

python -m benchmarks.grands_prix [MAP...] [--races 20] [--first 0] [--cars 12] [--length short]
                                 [--no-weapons]

The races go round the circuits in turn, and every third has changing weather.
"""

import argparse
from collections import Counter
from functools import partial

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from race.frames.frame import Out
from race.grid.default_cars import default_cars
from race.pits.planning import with_openings
from race.race import Race
from race.setup import line_up
from race.timing.lap_estimate import with_scaled_wear
from race.weekend.length import RaceLength
from rules.weather import Weather
from tests.race.scenes import course_named


def one_race(maps, cars, length, weapons, seed):
    course = course_named(maps[seed % len(maps)])
    weather = Weather.CHANGING if seed % 3 == 2 else Weather.DRY
    terms = {"seed": seed, "count": cars, "weather": weather, "weapons": weapons}
    terms |= {"laps": length.laps(course), "grand_prix": True}
    setup = with_scaled_wear(course, line_up(course, default_cars(course), list(Level), **terms))
    race, called, leaked = Race(course, with_openings(course, setup)), False, set()
    while not race.over:
        if race.step({}):
            called |= race.control.neutral
            leaked.update(race.damage.visible.leaking.nonzero()[0].tolist())
    dry = set((race.state.wrecks.out == Out.FUEL).nonzero()[0].tolist())
    home = [result for result in race.results() if result.status == "finished"]
    counts = {"finished": len(home), "ran dry": len(dry - leaked), "leaked dry": len(dry & leaked)}
    counts |= {"stops": int(race.state.pits.stops.sum()), "with a Safety Car": int(called)}
    mclarens = [result.pit_stops for result in home if "McLaren" in result.car]
    print(f"seed {seed:2} {course.name:10} {weather:8}", counts, "McLarens' stops", mclarens)
    return Counter(counts)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*")
    parser.add_argument("--races", type=int, default=20)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--cars", type=int, default=12)
    parser.add_argument("--length", type=RaceLength, default=RaceLength.SHORT)
    parser.add_argument("--weapons", action=argparse.BooleanOptionalAction, default=True)
    asked = parser.parse_args()
    maps, seeds = asked.maps or shipped("circuit"), range(asked.first, asked.first + asked.races)
    work = partial(one_race, maps, asked.cars, asked.length, asked.weapons)
    counts = sum(on_all_cores(work, seeds), Counter())
    print(f"{asked.races} races of {asked.cars} cars:", dict(counts))


if __name__ == "__main__":
    main()
