"""The set-ups in which one car has the track to itself."""

from msgspec.structs import replace

from ai.levels import Level
from maps.course import MAX_LAPS, Course
from race.setup import Seat, Setup, line_up
from rules.cars.spec import CarSpec
from rules.house import DEFAULT
from rules.weather import Weather

TEST_DRIVE_LAPS = 10


def solo_setup(course: Course, car: CarSpec, weather: Weather = Weather.DRY) -> Setup:
    """A time trial has no end, no weapons and no damage."""
    alone = garage_setup(course, car)
    rules = replace(DEFAULT, damage=0.0)
    return replace(alone, laps=MAX_LAPS, weapons=False, rules=rules, weather=weather)


def garage_setup(course: Course, car: CarSpec) -> Setup:
    seats = [Seat(car)]
    return line_up(
        course, [car], [Level.ROOKIE], seed=0, count=1, laps=TEST_DRIVE_LAPS, seats=seats
    )
