"""The set-up and the map, as replays and saved races both hold them."""

from collections.abc import Sequence

import msgspec

from maps.course import MAX_CARS, MAX_LAPS, Course
from maps.packing.bundle import LIMIT_MB, pack_map, unpack_map
from maps.packing.stored_course import course_from_bytes, course_to_bytes
from maps.tiled.document import Document
from race.replay import format as fmt
from race.setup import Entrant, Setup
from rules.cars.spec import CarSpec
from rules.skills import Skills
from store.blocks import BlockFile
from store.growing import Blocks
from store.vetting import blaming, require, vet

SEEDS = (-(2**63), 2**64)
_COLOUR = (0, 255)
_BOUNDS = {
    "seed": SEEDS,
    "laps": (1, MAX_LAPS),
    "number": (0, 999),
    "body": _COLOUR,
    "trim": _COLOUR,
    "front_wheels": (0, 4),
    "rear_wheels": (0, 4),
    "weight_lb": (0, 1e6),
    "acceleration_mph": (0, 200),
    "top_speed_mph": (1, 2000),
    "safe_braking_mph": (1, 500),
    "handling_class": (-20, 50),
    "fast_handling_class": (-20, 50),
    "chart_tank_gal": (1, 500),
    "grip_x": (0.1, 10),
    "rain_d": (0, 10),
    **dict.fromkeys(Skills.__struct_fields__, (0, 50)),
}


def venue_blocks(course: Course, setup: Setup) -> Blocks:
    return [
        (fmt.SETUP, msgspec.msgpack.encode(setup)),
        (fmt.MAP_FILES, pack_map(course.document)),
        (fmt.COURSE, course_to_bytes(course)),
    ]


def read_setup(file: BlockFile) -> Setup:
    with blaming(file.path, "the set-up"):
        setup = msgspec.msgpack.decode(file.needed(fmt.SETUP), type=Setup)
        require(1 <= len(setup.entrants) <= MAX_CARS, f"a race has 1 to {MAX_CARS} cars")
        vet_entrants(setup, setup.entrants)
    return setup


def vet_entrants(holder: object, entrants: Sequence[Entrant]) -> None:
    """Check all of a record that holds these entrants."""
    vet(holder, bounds=_BOUNDS)
    require(all(each.car.weight_lb >= 1 for each in entrants), "a car has no weight")


def vet_cars(cars: tuple[CarSpec, ...]) -> None:
    vet(cars, bounds=_BOUNDS)
    require(all(car.weight_lb >= 1 for car in cars), "a car has no weight")


def read_document(file: BlockFile) -> Document:
    """The map's own files, unpacked into the cache."""
    with blaming(file.path, "the map"):
        return unpack_map(file.needed(fmt.MAP_FILES, LIMIT_MB))


def read_course(file: BlockFile) -> Course:
    document = read_document(file)
    with blaming(file.path, "the course"):
        return course_from_bytes(file.needed(fmt.COURSE, LIMIT_MB), document)
