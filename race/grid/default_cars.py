"""Which cars a map offers when nobody chooses."""

from maps.course import Course, class_for
from rules.cars.car_class import CarClass
from rules.cars.catalogue import shipped_specs
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.house import HouseRules
from rules.terrain import Tyres


def usual_class(course: Course) -> CarClass:
    return class_for(course.kind, course.car_class)


def class_against(car: CarSpec, course: Course) -> CarClass:
    """A duellist races duellists anywhere. Any other car meets those that the map is made for."""
    return CarClass.DUEL if car.kind == "duel" else usual_class(course)


def default_cars(
    course: Course, tyres: Tyres = Tyres.HARD, car_class: CarClass | None = None
) -> list[CarSpec]:
    return cars_of_class(car_class or usual_class(course), tyres)


def cars_of_class(car_class: CarClass, tyres: Tyres = Tyres.HARD) -> list[CarSpec]:
    """The best-handling car first."""
    return sorted(
        shipped_specs(car_class.value, tyres),
        key=lambda car: (
            car.fast_handling_class,
            car.safe_braking_mph,
            car.acceleration_mph,
            car.top_speed_mph,
        ),
        reverse=True,
    )


def admitted(cars: list[CarSpec], rules: HouseRules) -> list[CarSpec]:
    """The stock cars that these rules let start: a duel may be closed to gas engines."""
    if not rules.closed_to_gas:
        return cars
    return [car for car in cars if car.kind != "duel" or design_of(car).electric]
