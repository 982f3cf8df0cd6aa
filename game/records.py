"""Personal bests: the quickest lap of each circuit in each car."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Annotated

import msgspec
import numpy as np
import shapely
from msgspec import Meta, Struct

from maps.course import Course
from rules.arrays import Floats, Points
from rules.cars.design import Paint
from rules.cars.spec import CarSpec
from rules.terrain import Tyres
from rules.wear import shod
from rules.weather import Weather
from store.folders import user_folder
from store.user_file import UserFile

VERSION = 1
_LONGEST_LAP_S = 1e6
_UNKEYED = ("look", "chart_tank_gal", "grip_x", "rain_d")
"""No driven lap depends on the first two, and the last two change only during a race."""
_STEPS_PER_M = 10
"""Shapes are compared to the decimetre."""


class Best(Struct, frozen=True):
    map: str
    car: str
    """Both names are for whoever reads the file; the key says what the lap was driven on."""
    seconds: Annotated[float, Meta(gt=0, le=_LONGEST_LAP_S)]


class Records(Struct, frozen=True):
    laps: dict[str, Best] = {}

    def best_s(self, key: str) -> float | None:
        return self.laps[key].seconds if key in self.laps else None

    def with_lap(self, key: str, lap: Best) -> "Records":
        best_s = self.best_s(key)
        return Records({**self.laps, key: lap}) if not best_s or lap.seconds < best_s else self


def records_file(tell: Callable[[str], None]) -> UserFile[Records]:
    return UserFile(user_folder() / "records.json", Records, VERSION, tell, checksum=True)


def record_key(
    course: Course, car: CarSpec, weather: Weather = Weather.DRY, *, wear: bool = False
) -> str:
    """Changes with the circuit's shape and surfaces or the car's figures, not with their paint.

    Each weather has records of its own, and so have races with wear. In those the choice of
    tyres is part of the race, so they do not count as the car's.
    """
    if special := wear or weather is not Weather.DRY:
        car = shod(car, Tyres.HARD)
    digest = hashlib.sha256()
    for figures in _geometry(course):
        digest.update(
            np.rint(np.append(figures.real, figures.imag) * _STEPS_PER_M).astype("<i8").tobytes()
        )
    figures_of_car = {k: v for k, v in msgspec.structs.asdict(car).items() if k not in _UNKEYED}
    if car.design:
        figures_of_car["design"] = msgspec.structs.replace(car.design, livery=Paint())
    digest.update(msgspec.json.encode(figures_of_car))
    if special:
        digest.update(f"{weather} {wear}".encode())
    return digest.hexdigest()[:24]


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
