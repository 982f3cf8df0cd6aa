"""Draws up legal F1 cars: a plain one of each layout, and the changes that any design allows."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.cars.car import Car, measure
from rules.cars.design import (
    FACES,
    VERSION,
    Armour,
    CrewMember,
    Design,
    Engine,
    Paint,
    Tank,
    Unlisted,
    Weapon,
    Wheels,
    Wings,
)
from rules.cars.legality import problems
from rules.cars.parts import PARTS
from rules.cars.sheet_power import GALLONS_PER_SPACE, tank_spaces
from rules.house import HouseRules
from rules.tables import load_table
from rules.terrain import Tyres

SMALL_TANK = Tank("heavy-duty", 5)
RANGE_SLACK = 1.15
"""A change of parts keeps the car's tank, unless it moves the range by more than this multiple."""
FITTINGS = 3
"""Fuel is weight, and weight changes the thirst, so a tank may take this many tries to fit."""


class Tuning(Struct, frozen=True):
    build: str
    mods: tuple[str, ...] = ()


class Armament(Struct, frozen=True):
    odds: int = 0
    crew: tuple[CrewMember, ...] = (CrewMember("driver"),)
    weapons: tuple[Weapon, ...] = ()
    accessories: tuple[str, ...] = ()


class _DesignTable(Struct, frozen=True):
    engines: tuple[Tuning, ...]
    bodies: tuple[tuple[str, str], ...]
    """Each is a body and its aerodynamics."""
    faces: dict[str, int]
    plain_armour: int
    armour_steps: tuple[int, ...]
    materials: tuple[str, ...]
    tyres: tuple[str, ...]
    tanks: tuple[str, ...]
    ranges: tuple[int, ...]
    wheels: tuple[Wheels, ...]
    armaments: tuple[Armament, ...]


DESIGN_PARTS = load_table(__file__, "design_parts.toml", _DesignTable)
Change = Callable[[Car], Iterator[Design]]


class Draft(NamedTuple):
    design: Design
    cost: int
    """The price of building it, or of making the modification."""


@lru_cache(maxsize=4096)
def car_of(design: Design, rules: HouseRules) -> Car:
    """Its figures, with no list of problems. Few of the cars in a search need `is_legal`."""
    return Car(design, *measure(design, Tyres.HARD, rules), ())


@lru_cache(maxsize=4096)
def is_legal(design: Design, rules: HouseRules) -> bool:
    car = car_of(design, rules)
    return _fits(car) and not problems(design, car.sheet, car.performance, rules)


def _fits(car: Car) -> bool:
    roomy = car.sheet.spaces <= car.sheet.max_spaces
    return roomy and car.performance.range_miles >= PARTS.f1.min_range_miles


@lru_cache(maxsize=512)
def unbadged(design: Design) -> Design:
    """Teams with the same parts then share all that is worked out about them."""
    return replace(design, name="Draft", livery=Paint())


def cheapest(rules: HouseRules) -> Draft:
    """The least that gets one driver to the grid."""
    return plain_cars(rules)[0]


@lru_cache(maxsize=4)
def plain_cars(rules: HouseRules) -> list[Draft]:
    """An unarmed car of each engine and aerodynamics, in the smallest body, cheapest first."""
    cars: dict[tuple[str, Engine], Draft] = {}
    parts = product(DESIGN_PARTS.bodies, PARTS.engines, DESIGN_PARTS.engines)
    for (body, aerodynamics), cid, tuning in parts:
        engine = Engine(cid, tuning.build, tuning.mods)
        if (key := (aerodynamics, engine)) in cars:
            continue
        dry = Design(
            version=VERSION,
            name="Draft",
            body=body,
            chassis="light",
            aerodynamics=aerodynamics,
            extinguisher="racing",
            engine=engine,
            tank=SMALL_TANK,
            wheels=DESIGN_PARTS.wheels[0],
            wings=Wings(spoiler=True, airdam=True),
            armour=_armour("plastic", DESIGN_PARTS.plain_armour),
        )
        car = _fuelled(dry, PARTS.f1.min_range_miles, rules)
        if is_legal(car.design, rules):
            cars[key] = Draft(car.design, car.sheet.cost)
    return sorted(cars.values(), key=lambda draft: draft.cost)


@lru_cache(maxsize=4096)
def alternatives(design: Design, change: Change, rules: HouseRules) -> tuple[Draft, ...]:
    """What one kind of change makes of a design, with about the same range. Not all are legal."""
    now = car_of(design, rules)
    miles = now.performance.range_miles
    cars = (
        car_of(new, rules) if new.tank != design.tank else _fuelled(new, miles, rules)
        for new in dict.fromkeys(change(now))
        if new != design
    )
    return tuple(Draft(car.design, car.sheet.cost) for car in cars if _fits(car))


def armed(design: Design, armament: Armament) -> Design:
    parts = {"crew": armament.crew, "weapons": armament.weapons}
    return replace(design, **parts, accessories=armament.accessories, component_armour=())


def _guns(car: Car) -> Iterator[Design]:
    design = car.design
    return (armed(design, each) for each in DESIGN_PARTS.armaments)


def _wheels(car: Car) -> Iterator[Design]:
    design = car.design
    tyres = design.wheels.front.tyres
    return (replace(design, wheels=_shod(wheels, tyres)) for wheels in DESIGN_PARTS.wheels)


def _tyres(car: Car) -> Iterator[Design]:
    design = car.design
    return (replace(design, wheels=_shod(design.wheels, tyres)) for tyres in DESIGN_PARTS.tyres)


def _plating(car: Car) -> Iterator[Design]:
    design = car.design
    now = design.armour
    for step in DESIGN_PARTS.armour_steps:
        yield replace(design, armour=_armour(now.material, max(now.points + step, 0)))
    for material in DESIGN_PARTS.materials:
        yield replace(design, armour=replace(now, material=material))
    yield replace(design, unlisted=Unlisted())


def _tanks(car: Car) -> Iterator[Design]:
    design = car.design
    tank, mpg = design.tank or SMALL_TANK, car.performance.top_speed_mpg
    for miles in DESIGN_PARTS.ranges:
        yield replace(design, tank=replace(tank, gallons=math.ceil(miles / mpg)))
    fullest = tank_spaces(tank) * GALLONS_PER_SPACE + SMALL_TANK.gallons
    for gallons in (fullest, fullest + GALLONS_PER_SPACE):
        yield replace(design, tank=replace(tank, gallons=gallons))
    for kind in DESIGN_PARTS.tanks:
        yield replace(design, tank=replace(tank, type=kind))


def _engines(car: Car) -> Iterator[Design]:
    """Each tuning of its own size, and any size with the tuning that it has."""
    design = car.design
    now = design.engine
    for tuning in DESIGN_PARTS.engines:
        yield replace(design, engine=Engine(now.cid, tuning.build, tuning.mods))
    for cid in PARTS.engines:
        yield replace(design, engine=replace(now, cid=cid))


def _bodies(car: Car) -> Iterator[Design]:
    design = car.design
    return (replace(design, body=body, aerodynamics=aero) for body, aero in DESIGN_PARTS.bodies)


CHANGES: tuple[Change, ...] = (_guns, _tanks, _plating, _wheels, _tyres, _bodies, _engines)


def _shod(wheels: Wheels, tyres: str) -> Wheels:
    return replace(
        wheels, **{end: replace(axle, tyres=tyres) for end, axle in wheels.axles.items()}
    )


def _armour(material: str, points: int) -> Armour:
    return Armour(material, **{f: round(points * DESIGN_PARTS.faces[f] / 100) for f in FACES})


def _fuelled(design: Design, miles: float, rules: HouseRules) -> Car:
    """The car with a tank for about so many miles, or the largest that there is room for."""
    car, least = car_of(design, rules), PARTS.f1.min_range_miles
    for _ in range(FITTINGS):
        tank, sheet, figures = car.design.tank or SMALL_TANK, car.sheet, car.performance
        spaces = tank_spaces(tank) + math.floor(sheet.max_spaces - sheet.spaces)
        room = SMALL_TANK.gallons + GALLONS_PER_SPACE * spaces
        near = max(miles / RANGE_SLACK, least) <= figures.range_miles <= miles * RANGE_SLACK
        if (near and tank.gallons <= room) or spaces < 0 or not figures.top_speed_mpg:
            break
        gallons = min(math.ceil(miles / figures.top_speed_mpg), room)
        car = car_of(replace(design, tank=replace(tank, gallons=gallons)), rules)
    return car
