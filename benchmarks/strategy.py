"""Is the AI's plan a good one, and does its fuel last? Both in real-time races.

python -m benchmarks.strategy plans [MAP] [--car mclaren ...] [--laps N] [--weather dry]
python -m benchmarks.strategy fuel [MAP ...] [--races 50] [--first 0] [--cars 12] [--no-weapons]

With no --laps, a race is 190 miles at true wear. With it, wear is scaled.
"""

import argparse
import math
from functools import partial

from msgspec.structs import replace

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from race.estimate import MILE_M, with_scaled_wear
from race.field import default_cars
from race.frame import Out
from race.pits.planning import strategist_of, with_openings
from race.race import Race
from race.setup import line_up
from rules.house import DEFAULT
from rules.pits import Service
from rules.weather import Weather
from tests.race.scenes import course_named, spec_named

FULL_MILES = 190
SPARE_LAPS = 0.5


def entered(course, cars, levels, laps, **terms):
    full = math.ceil(FULL_MILES * MILE_M / course.road.length_m)
    rules = replace(DEFAULT, wear=1)
    setup = line_up(course, cars, levels, laps=laps or full, rules=rules, **terms)
    return with_openings(course, with_scaled_wear(course, setup) if laps else setup)


def run(race):
    """The laps on which each car stopped, and the cars that ever leaked fuel."""
    stops, leaked = [[] for _ in race.setup.entrants], set()
    while not race.over:
        for event in race.step({}):
            if event.kind == "pit_stop":
                laps = race.state.timing.station_m[event.car] / race.course.road.length_m
                stops[event.car].append(round(laps))
            elif event.kind in ("hit", "damage") and race.harm.scars.leaking[event.car]:
                leaked.add(event.car)
    return stops, leaked


def by_rota(course, setup, count):
    """Evenly spaced stops, for the same tyres, the stint's fuel, and brakes once half worn."""
    race, entrant = Race(course, setup), setup.entrants[0]
    lap_gal = strategist_of(course, setup, entrant).lap_on(entrant.car.tyres, 0.0).use.fuel_gal
    due = {round(setup.laps * (stop + 1) / (count + 1)) for stop in range(count)}
    stint_gal = (math.ceil(setup.laps / (count + 1)) + 2 * SPARE_LAPS) * lap_gal

    def advice(car):
        condition = race.state.harm.conditions[car]
        if round(race.state.timing.station_m[car] / course.road.length_m) not in due:
            return None
        fuel_gal = stint_gal - condition.fuel_gal
        return Service(entrant.car.tyres, condition.brake_wear > 50, fuel_gal)

    race.pits.advice = advice
    return race


def compare(course, car, laps, weather):
    terms = {"seed": 1, "count": 1, "weapons": False, "weather": weather}
    setup = entered(course, [spec_named(car)], [Level.PRO], laps, **terms)
    entrant = setup.entrants[0]
    lap_gal = strategist_of(course, setup, entrant).lap_on(entrant.car.tyres, 0.0).use.fuel_gal
    fewest = math.ceil(setup.laps / int(entrant.car.design.tank.gallons / lap_gal - 0.2)) - 1
    print(f"{course.name}, {car}, {setup.laps} laps, wear {setup.rules.wear}, {entrant.car.tyres}")
    own = timed("the AI's plan", Race(course, setup))
    timed("as seldom as it can", by_rota(course, setup, fewest))
    timed("twice as often", by_rota(course, setup, min(max(2 * own, 1), setup.laps - 1)))


def timed(name, race):
    (stops,), _ = run(race)
    result = race.results()[0]
    print(f"  {name:20} {result.time or result.reason}  stops on laps {stops}", flush=True)
    return len(stops)


def fuel_race(maps, cars, laps, weapons, seed):
    course = course_named(maps[seed % len(maps)])
    weather = Weather.CHANGING if seed % 3 == 2 else Weather.DRY
    terms = {
        "seed": seed,
        "count": cars,
        "weather": weather,
        "grand_prix": True,
        "weapons": weapons,
    }
    race = Race(course, entered(course, default_cars(course), list(Level), laps, **terms))
    stops, leaked = run(race)
    dry = set((race.state.wrecks.out == Out.FUEL).nonzero()[0].tolist())
    home = [result for result in race.results() if result.status == "finished"]
    mclarens = [len(stops[result.index]) for result in home if "McLaren" in result.car]
    line = f"seed {seed:2} {course.name:10} {weather:8} finished {len(home):2}"
    line += f"  stops {sum(map(len, stops)):3}  McLarens' {mclarens}"
    return line, len(dry - leaked), len(dry & leaked)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("plans", "fuel"))
    parser.add_argument("maps", nargs="*")
    parser.add_argument("--car", action="append")
    parser.add_argument("--laps", type=int)
    parser.add_argument("--weather", type=Weather, default=Weather.DRY)
    parser.add_argument("--races", type=int, default=50)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--cars", type=int, default=12)
    parser.add_argument("--weapons", action=argparse.BooleanOptionalAction, default=True)
    asked = parser.parse_args()
    if asked.what == "plans":
        for name in asked.maps or ["kestrel"]:
            for car in asked.car or ["mclaren", "bar", "jordan"]:
                compare(course_named(name), car, asked.laps, asked.weather)
        return
    work = partial(
        fuel_race, asked.maps or shipped("circuit"), asked.cars, asked.laps, asked.weapons
    )
    dry = leaked = 0
    for line, more, holed in on_all_cores(work, range(asked.first, asked.first + asked.races)):
        dry, leaked = dry + more, leaked + holed
        print(f"{line}  ran dry {more}, after a leak {holed}", flush=True)
    print(f"{asked.races} races: {dry} ran dry, and {leaked} more after a leak")


if __name__ == "__main__":
    main()
