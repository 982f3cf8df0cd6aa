"""The fuel limit, which has every car stop once in a round whatever the size of its tank.

A round is a tenth of a full race, and a stop is not: one stop more would outweigh any car or driver.
"""

import math
from typing import NamedTuple

from msgspec.structs import replace

from maps.course import Course
from race.estimate import MILE_M, RATION_X
from race.pits.boxes import box_row
from rules.cars.parts import PARTS
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.house import MAX_WEAR
from rules.wear import mpg

TANKFUL_SHARE = 0.75
"""Of the race: well over half and well short of all, since each mode reckons fuel its own way."""
LEAST_LAPS = 4
"""A shorter race needs no stop."""


class FuelLimit(NamedTuple):
    wear: float
    """The multiple at which the smallest tank allowed holds the limit. It is never under 1."""
    miles: float
    """The most that a tank may hold, at the true rate."""


def fuel_limit(course: Course, laps: int) -> FuelLimit:
    stops = laps >= LEAST_LAPS and box_row(course) is not None
    tankful_miles = laps * (TANKFUL_SHARE if stops else RATION_X) * course.road.length_m / MILE_M
    least_miles = PARTS.f1.min_range_miles
    wear = min(max(math.floor(100 * least_miles / tankful_miles) / 100, 1.0), MAX_WEAR)
    return FuelLimit(wear, max(tankful_miles, least_miles))


def limited(car: CarSpec, miles: float) -> CarSpec:
    """With the rest of its tank blanked off. It goes as it was built to."""
    design = design_of(car)
    gallons = min(design.tank.gallons, math.ceil(miles / mpg(car)))
    return replace(car, design=replace(design, tank=replace(design.tank, gallons=gallons)))
