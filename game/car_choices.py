"""The cars that a person may choose on a map, and what each is good at."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import get_args

from game.profile.settings import RaceChoices
from maps.course import Course
from race.grid.default_cars import cars_of_class, usual_class
from rules.cars.car_class import CarClass
from rules.cars.catalogue import shipped_specs
from rules.cars.ratings import armour_points, firepower, range_miles
from rules.cars.spec import CarSpec, Kind
from rules.terrain import RACING_TYRES, Gear, Surface, Tyres, footing
from rules.wear import shod

GOING = (Surface.MUD, Surface.SNOW, Surface.ICE, Surface.WATER)
"""Where running gears differ."""
CAR_CHOICES = {CarClass.F1: "car", CarClass.OFFROAD: "hex_car", CarClass.DUEL: "duel_car"}
MERITS: dict[str, Callable[[CarSpec], float]] = {
    "speed": lambda car: car.top_speed_mph * car.acceleration_mph,
    "armour": armour_points,
    "firepower": firepower,
    "range": range_miles,
}


def cars_on_offer(course: Course) -> list[CarSpec]:
    return cars_for(usual_class(course))


def cars_for(car_class: CarClass) -> list[CarSpec]:
    """That class first, then every other. Each begins with the car that choosing it gives."""
    classes = {each.value: cars_of_class(each) for each in CarClass}
    others = (car for kind in get_args(Kind) for car in classes.get(kind) or shipped_specs(kind))
    return list(dict.fromkeys([*classes[car_class.value], *others]))


def car_choice(course: Course) -> str:
    """The field of `RaceChoices` that names the car: one for each class that a map is for."""
    return CAR_CHOICES[usual_class(course)]


def chosen_car(choices: RaceChoices, course: Course, cars: Sequence[CarSpec]) -> CarSpec:
    name = getattr(choices, car_choice(course))
    return next((car for car in cars if car.name == name), cars[0])


def tyres_on_offer(car: CarSpec) -> list[Tyres]:
    """One set only, for a car that cannot take racing tyres."""
    return list(dict.fromkeys(shod(car, tyres).tyres for tyres in RACING_TYRES))


def gear_name(car: CarSpec) -> str:
    racing = car.tyres is not Tyres.PLAIN
    return "Racing tyres" if racing else car.running_gear.replace("-", " ").capitalize()


def good_at(car: CarSpec) -> str:
    """From the terrain table: where it is quicker or surer than plain wheels."""
    better = [surface.label for surface in GOING if _beats_wheels(car, surface)]
    if len(better) == len(GOING):
        return "At home on anything"
    if better:
        return f"Good on {' and '.join(better)}"
    return "Good on firm ground" if car.tyres is Tyres.PLAIN else "For pavement only"


def best_for(car: CarSpec, on_offer: Sequence[CarSpec]) -> str:
    """Its own line, or the two things at most in which it is furthest above others of its kind."""
    if car.design and car.design.about:
        return car.design.about
    alike = [each for each in on_offer if each.kind == car.kind] or [car]
    leads = {name: of(car) / (median(map(of, alike)) or 1) for name, of in MERITS.items()}
    best = [name for name in sorted(leads, key=lambda name: -leads[name]) if leads[name] > 1]
    return f"Strong on {' and '.join(best[:2])}" if best else ""


def _beats_wheels(car: CarSpec, surface: Surface) -> bool:
    own = footing(surface, car.running_gear, car.tyres)
    wheels = footing(surface, Gear.WHEELED, Tyres.PLAIN)
    return own.speed_share > wheels.speed_share or own.grip_share > wheels.grip_share
