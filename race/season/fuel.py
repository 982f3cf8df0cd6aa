"""The fuel limit of "capped" rounds, which has every car stop once whatever its tank's size."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from maps.course import Course
from race.pits.boxes import box_row
from race.timing.lap_estimate import RATION_X, wear_to_empty
from rules.cars.parts import PARTS
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.lapchart.sheet_figures import fuel_per_lap_gal, whole_mpg
from rules.lapchart.tanks import with_tank
from rules.units import MILE_M
from rules.wear import mpg

TANKFUL_SHARE = 0.7
"""The share of the race that a tank lasts. Much more, and a Safety Car would save a stop."""
HALF_X = 1.25
"""A tankful lasts at least this many times the longer half, however a mode reckons fuel."""
LEAST_LAPS = 4
"""A shorter race needs no stop."""


class FuelLimit(NamedTuple):
    wear: float
    """The multiple at which the field's shortest range holds the limit. It is never under 1."""
    laps: float
    """The most that a tank may hold."""
    lap_miles: float


def capped_laps(course: Course, laps: int) -> float:
    """The laps that a limited tank lasts."""
    stops = laps >= LEAST_LAPS and box_row(course) is not None
    return max(TANKFUL_SHARE * laps, HALF_X * math.ceil(laps / 2)) if stops else RATION_X * laps


def fuel_limit(course: Course, laps: int, cars: Iterable[CarSpec]) -> FuelLimit:
    """Rounding can leave a legal car with less than the least range on the lap chart."""
    tankful_laps, lap_miles = capped_laps(course, laps), course.road.length_m / MILE_M
    ranges = (design_of(car).fuel_gal * whole_mpg(mpg(car)) for car in cars)
    least_miles = min([PARTS.f1.min_range_miles, *ranges])
    wear = wear_to_empty(least_miles, tankful_laps * lap_miles)
    return FuelLimit(wear, tankful_laps, lap_miles)


def limited(car: CarSpec, limit: FuelLimit) -> CarSpec:
    """The car with the rest of its tank blanked off, by the fuel that a lap takes in each mode."""

    def gallons(lap_gal: float) -> int:
        return min(int(design_of(car).fuel_gal), max(math.ceil(limit.laps * lap_gal), 1))

    driven = gallons(limit.wear * limit.lap_miles / mpg(car))
    charted = gallons(fuel_per_lap_gal(limit.lap_miles, mpg(car), limit.wear))
    return replace(with_tank(car, driven), chart_tank_gal=charted)
