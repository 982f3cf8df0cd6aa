"""The fuel limit, which has every car stop once in a round whatever the size of its tank.

In so short a race, one stop more than a rival would outweigh any car or driver.
"""

import math
from typing import NamedTuple

from msgspec.structs import replace

from maps.course import Course
from race.estimate import RATION_X, wear_to_empty
from race.pits.boxes import box_row
from rules.cars.parts import PARTS
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.units import MILE_M
from rules.wear import mpg

TANKFUL_SHARE = 0.7
"""Of the race. Much more, and a Safety Car would save some cars their stop."""
HALF_X = 1.25
"""A tankful lasts at least this many times the longer half, however a mode reckons fuel."""
LEAST_LAPS = 4
"""A shorter race needs no stop."""


class FuelLimit(NamedTuple):
    wear: float
    """The multiple at which the smallest tank allowed holds the limit. It is never under 1."""
    miles: float
    """The most that a tank may hold, at the true rate."""


def fuel_limit(course: Course, laps: int) -> FuelLimit:
    stops = laps >= LEAST_LAPS and box_row(course) is not None
    stint_laps = max(TANKFUL_SHARE * laps, HALF_X * math.ceil(laps / 2))
    tankful_miles = (stint_laps if stops else RATION_X * laps) * course.road.length_m / MILE_M
    least_miles = PARTS.f1.min_range_miles
    return FuelLimit(wear_to_empty(least_miles, tankful_miles), max(tankful_miles, least_miles))


def limited(car: CarSpec, miles: float) -> CarSpec:
    """With the rest of its tank blanked off. It goes as it was built to."""
    design = design_of(car)
    gallons = min(design.tank.gallons, math.ceil(miles / mpg(car)))
    return replace(car, design=replace(design, tank=replace(design.tank, gallons=gallons)))
