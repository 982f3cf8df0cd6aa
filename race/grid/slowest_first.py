"""The grid of a quick race, on which the quicker cars have the slower ones to pass."""

from collections.abc import Sequence
from itertools import cycle, islice

from maps.course import Course
from race.timing.lap_estimate import estimate
from rules.cars.spec import CarSpec


def slowest_first(course: Course, cars: Sequence[CarSpec], count: int) -> list[CarSpec]:
    """`count` cars, taken in turn from `cars`, in the order of their dry laps of this course."""
    return sorted(islice(cycle(cars), count), key=lambda car: -estimate(course, car).lap_s)
