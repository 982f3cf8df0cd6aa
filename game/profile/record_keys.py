"""What a personal best and its ghost are filed under: a digest of the circuit and the car.

People hold records under these keys, so a key that has been released must never change.
"""

import hashlib
from collections.abc import Iterator
from itertools import product
from typing import Any

import msgspec
import numpy as np
import shapely

from maps.course import Course
from rules.arrays import Floats, Points
from rules.cars import design
from rules.cars.spec import CarSpec
from rules.terrain import Tyres
from rules.wear import shod
from rules.weather import Weather

_STEPS_PER_M = 10
"""Shapes are compared to the decimetre."""
_FIGURES = (
    "name kind weight_lb acceleration_mph top_speed_mph safe_braking_mph handling_class"
    " fast_handling_class running_gear tyres design"
)
"""No other field of a `CarSpec` counts. Whatever follows from its parts is keyed by its design."""
_FIRST_FIELDS: dict[type, str] = {
    design.Design: (
        "version name kind body frame chassis suspension aerodynamics running_gear extinguisher"
        " accessories livery engine tank wheels crew weapons wings armour inner_armour"
        " component_armour unlisted"
    ),
    design.Engine: "cid build mods",
    design.Tank: "type gallons",
    design.Wheels: "front back shocks hub_guard_material",
    design.Axle: "tyres count tread steelbelted fireproof brakes hub_guards",
    design.CrewMember: "role kit safety_seat computer computer_mount",
    design.Weapon: "type mount compensator pulse guided link unarmoured",
    design.Wings: "spoiler airdam material",
    design.Armour: "material front back left right top underbody",
    design.ComponentArmour: "around points material",
    design.Unlisted: "cost weight_lb",
}
"""Never add to these. Any later field of a design counts, but only where it is not its default."""
_ANY_DESIGN = {"version": 1, "livery": {"body": "#d8dce2", "trim": "#2a6fdb"}}


def record_keys(
    course: Course, car: CarSpec, weather: Weather = Weather.DRY, *, wear: bool = False
) -> tuple[str, ...]:
    """A new best goes under the first, and one that is already held may be under any.

    They change with the circuit's shape and surfaces or the car's figures, not with their paint,
    nor with the pit lane of a painted map, which makes no lap quicker.
    Each weather has records of its own, and so have races with wear. In those the choice of
    tyres is part of the race, so they do not count as the car's.
    """
    terms = b""
    if wear or weather is not Weather.DRY:
        car, terms = shod(car, Tyres.HARD), f"{weather} {wear}".encode()
    circuit = b"".join(
        np.rint(np.append(figures.real, figures.imag) * _STEPS_PER_M).astype("<i8").tobytes()
        for figures in _geometry(course.as_painted)
    )
    digests = (hashlib.sha256(circuit + spelt + terms) for spelt in _spellings(car))
    return tuple(dict.fromkeys(digest.hexdigest()[:24] for digest in digests))


def _spellings(car: CarSpec) -> Iterator[bytes]:
    """Up to 0.2.0, a weight was keyed as 2548 or as 2548.0, by where the car had been read from."""
    figures = {name: _plain(getattr(car, name)) for name in _FIGURES.split()}
    unlisted_lb = car.design.unlisted.weight_lb if car.design else 0
    weights = round(car.weight_lb), float(car.weight_lb)
    for figures["weight_lb"], extra_lb in product(weights, (unlisted_lb or 0, float(unlisted_lb))):
        if car.design:
            figures["design"] |= _ANY_DESIGN
            figures["design"].pop("about", None)
            figures["design"]["unlisted"]["weight_lb"] = extra_lb
        yield msgspec.json.encode(figures)


def _plain(part: object) -> Any:
    if isinstance(part, tuple):
        return list(map(_plain, part))
    if not isinstance(part, msgspec.Struct):
        return part
    first = " ".join(names for kind, names in _FIRST_FIELDS.items() if isinstance(part, kind))
    fields = msgspec.structs.fields(part)
    chosen = sorted(each.name for each in fields if getattr(part, each.name) != each.default)
    return {name: _plain(getattr(part, name)) for name in (*first.split(), *chosen)}


def _geometry(course: Course) -> Iterator[Floats | Points]:
    road = course.road
    yield from (road.points, road.left_m, road.right_m)
    yield from (wall.points for wall in course.walls)
    for patch in course.patches:
        yield np.append(shapely.get_coordinates(patch.shape), patch.surface)
    station_m = np.arange(len(road), dtype=np.float64) * road.step_m
    for across in (-1.5, -0.9, -0.45, 0.0, 0.45, 0.9, 1.5):
        offset_m = across * (road.left_m if across < 0 else road.right_m)
        yield course.ground.surface_at(road.beside(offset_m), station_m, offset_m).astype(float)
