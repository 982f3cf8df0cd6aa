"""When a damaged car is no longer worth driving, in a race that has spare cars."""

from maps.course import Course
from race.timing.lap_estimate import estimate
from rules.cars.spec import CarSpec
from rules.damage.condition import Condition
from rules.damage.effects import impaired
from rules.damage.spares import COSTS_S, spare_for

CLEARLY = 1.15


def is_crippled(course: Course, built: CarSpec, condition: Condition, laps_left: float) -> bool:
    """The spare would clearly reach the flag sooner. So nobody gains by finishing a car off."""
    damaged, whole = impaired(built, condition), impaired(built, spare_for(built, condition))
    if damaged == whole:
        return False
    lost_s = estimate(course, damaged).lap_s - estimate(course, whole).lap_s
    return lost_s * laps_left > COSTS_S * CLEARLY
