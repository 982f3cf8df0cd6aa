"""A race's sky."""

from maps.course import Course
from race.setup import Setup
from rules.weather import Sky

USUAL_MPS = {"circuit": 62.0, "hex": 40.0}
"""A race's weather is spread over the time that it takes at this speed, whatever its cars."""


def sky_of(course: Course, setup: Setup) -> Sky:
    return Sky.of(setup.weather, setup.seed, expected_s(course, setup))


def expected_s(course: Course, setup: Setup) -> float:
    return setup.laps * course.road.length_m / USUAL_MPS[course.kind]
