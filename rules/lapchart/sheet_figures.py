"""The figures at the head of a car's sheet, and what a stop or the wrong tyres cost."""

from functools import lru_cache

from rules.cars.performance import base_rating
from rules.cars.spec import CarSpec
from rules.lapchart.figures import FIGURES
from rules.terrain import Tyres
from rules.units import nearest


@lru_cache(maxsize=1024)
def base_rating_of(car: CarSpec) -> int:
    figures = car.top_speed_mph, car.acceleration_mph, car.safe_braking_mph, car.handling_class
    return base_rating(*figures)


def final_rating(base: int, driver_skill: int) -> int:
    return nearest(base / FIGURES.rating.divisor) + driver_skill


def handling_penalty(built: CarSpec, now: CarSpec) -> int:
    """What a final rating loses for harm that is below the foot of the base rating's table."""
    foot = min(built.handling_class, FIGURES.rating.lowest_class)
    return max(foot - now.handling_class, 0) * FIGURES.rating.lost_class


def lap_inches(lap_miles: float) -> int:
    return nearest(lap_miles * FIGURES.inches_per_mile)


def whole_mpg(top_speed_mpg: float) -> int:
    """The chart reckons miles a gallon as a whole number."""
    return max(nearest(top_speed_mpg), 1)


def fuel_per_lap_gal(lap_miles: float, top_speed_mpg: float, wear: float = 1.0) -> float:
    """The fuel for a lap, rounded to tenths of a gallon."""
    return nearest(10 * wear * lap_miles / whole_mpg(top_speed_mpg)) / 10


def pit_loss(stop_s: float) -> int:
    return nearest(stop_s * FIGURES.pits.per_second) + FIGURES.pits.lane


@lru_cache(maxsize=64)
def tyre_loss(tyres: Tyres, wetness: float, lap: float) -> int:
    """What a lap of this many inches loses for being on the wrong tyres."""
    if tyres is Tyres.RAIN:
        return nearest(lap * FIGURES.wet.rain_tyres * max(1 - wetness, 0))
    return 0 if tyres is Tyres.PLAIN else nearest(lap * FIGURES.wet.slicks * wetness)
