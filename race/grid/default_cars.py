"""Which cars a map offers when nobody chooses."""

from maps.course import Course
from rules.cars.catalogue import shipped_specs
from rules.cars.spec import CarSpec
from rules.terrain import Tyres


def default_cars(course: Course, tyres: Tyres = Tyres.HARD) -> list[CarSpec]:
    """The best-handling car first."""
    return sorted(
        shipped_specs("offroad" if course.kind == "hex" else "f1", tyres),
        key=lambda car: (
            car.fast_handling_class,
            car.safe_braking_mph,
            car.acceleration_mph,
            car.top_speed_mph,
        ),
        reverse=True,
    )
