"""Which tyre wins where, what rain tyres gain, and how true the lap estimate is.

python -m benchmarks.tyres
"""

import numpy as np
from msgspec.structs import replace

from ai.levels import Level, pace_of
from benchmarks.common import shipped
from race.pits.planning import lane_loss_s
from race.timing.lap_estimate import at_wear, estimate, scaled_wear
from rules.damage.effects import impaired
from rules.damage.fresh import fresh
from rules.house import DEFAULT
from rules.pits import Service, standing_s
from rules.skills import STANDARD
from rules.terrain import RACING_TYRES, Tyres
from rules.units import MILE_M
from rules.wear import shod, use
from rules.weather import Weather
from tests.race.scenes import course_named, spec_named
from tests.race.wearing import flying_lap

PACE = pace_of(Level.PRO, STANDARD.driver)
RACES = (
    ("10 miles", 10, False, 0),
    ("20 miles, scaled", 20, True, 0),
    ("190 miles", 190, False, 0),
    ("190 miles, light rain", 190, False, 1),
)


def stints(course, spec, laps, wear, wetness):
    """The seconds and the gallons of a stint of 1, 2... laps, from a full tank until it is dry."""
    condition, seconds = fresh(spec), 0.0
    for _ in range(laps):
        lap_s, lap = estimate(course, impaired(spec, condition), wetness, PACE)
        lap = replace(lap, fuel_gal=estimate(course, spec).use.fuel_gal, brake_percent=0)
        use(condition, spec.design, at_wear(lap, wear, course, laps, spec))
        if not condition.fuel_gal:
            return
        seconds += lap_s
        yield seconds, spec.design.tank.gallons - condition.fuel_gal


def best_race(course, spec, laps, wear=1.0, wetness=0):
    """The least time on this tyre alone, and its stops. Brakes are changed while fuel goes in."""
    runs, best = list(stints(course, spec, laps, wear, wetness)), [(0.0, -1)]
    for done in range(1, laps + 1):
        ways = []
        for length, (seconds, gallons) in enumerate(runs[:done], 1):
            stop_s = standing_s(Service(spec.tyres, fuel_gal=gallons), wear) + lane_loss_s(course)
            before_s, stops = best[done - length]
            ways.append((before_s + seconds + stop_s * (length < done), stops + 1))
        best.append(min(ways))
    return best[-1]


def winners(car):
    print(f"{car}: the best tyre, its stops, and its lead over the next best")
    print(" " * 10 + "".join(f"{title:>26}" for title, *_ in RACES))
    for course in map(course_named, shipped("circuit")):
        cells = []
        for _, miles, scaled, wetness in RACES:
            laps = round(miles * MILE_M / course.road.length_m)
            terms = laps, scaled_wear(course, laps) if scaled else 1.0, wetness
            first, second, *_ = sorted(
                (*best_race(course, shod(spec_named(car), tyres), *terms), tyres)
                for tyres in RACING_TYRES
            )
            cells.append(f"{first[2]} {first[1]} {second[0] - first[0]:+6.1f} s")
        print(f"{course.name:10}" + "".join(f"{cell:>26}" for cell in cells))


def driven():
    print("An ace's flying lap in the McLaren. In heavy rain, the gain of rain tyres over softs;")
    print("and the estimate's largest error in those laps and a dry one: time, fuel, tyres, brakes")
    rules = replace(DEFAULT, damage=0, wear=0.01)
    cases = (
        (Tyres.SOFT, Weather.HEAVY_RAIN, 2),
        (Tyres.RAIN, Weather.HEAVY_RAIN, 2),
        (Tyres.HARD, Weather.DRY, 0),
    )
    for course in map(course_named, shipped("circuit")):
        laps, errors = [], []
        for tyres, weather, wetness in cases:
            spec = shod(spec_named("mclaren"), tyres)
            laps.append(lap := flying_lap(course, spec, rules, weather))
            lap_s, used = estimate(course, spec, wetness, push=True)
            guess = lap_s, used.fuel_gal, used.tyre_percent, used.brake_percent
            errors.append(np.abs(np.divide(guess, lap) - 1))
        worst = "".join(f"{error:7.1%}" for error in np.max(errors, axis=0))
        print(f"{course.name:10}{1 - laps[1][0] / laps[0][0]:7.1%}   {worst}")


if __name__ == "__main__":
    winners("mclaren")
    winners("ford")
    driven()
