"""Which cars a map offers when nobody chooses."""

from enum import StrEnum

from maps.course import Course
from rules.cars.catalogue import shipped_specs
from rules.cars.spec import CarSpec
from rules.terrain import Tyres


class CarClass(StrEnum):
    """The kinds of car of which there are enough to fill a grid."""

    F1 = "f1"
    DUEL = "duel"
    OFFROAD = "offroad"


def usual_class(course: Course) -> CarClass:
    return CarClass.OFFROAD if course.kind == "hex" else CarClass.F1


def class_against(car: CarSpec, course: Course) -> CarClass:
    """A duellist races duellists anywhere. Any other car meets those that the map is made for."""
    return CarClass.DUEL if car.kind == "duel" else usual_class(course)


def default_cars(
    course: Course, tyres: Tyres = Tyres.HARD, car_class: CarClass | None = None
) -> list[CarSpec]:
    """The best-handling car first."""
    return sorted(
        shipped_specs((car_class or usual_class(course)).value, tyres),
        key=lambda car: (
            car.fast_handling_class,
            car.safe_braking_mph,
            car.acceleration_mph,
            car.top_speed_mph,
        ),
        reverse=True,
    )
