"""Finds cars: the shipped designs, and the player's own in the user folder."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from rules.cars.car import build
from rules.cars.design import Design
from rules.cars.reading import read_design
from rules.cars.spec import CarSpec, Kind
from rules.house import DEFAULT, HouseRules
from rules.terrain import Tyres
from store.errors import FileError
from store.folders import user_folder
from store.names import find, first_claims

SHIPPED_FOLDER = Path(__file__).with_name("designs")


def load_spec(car: str, tyres: Tyres = Tyres.HARD, rules: HouseRules = DEFAULT) -> CarSpec:
    """The car at a path or with a name, ready to race. A broken or illegal one is a FileError."""
    path = find_car(car)
    built = build(read_design(path), tyres, rules)
    if built.problems:
        raise FileError(path, f"this design is illegal: {'; '.join(built.problems)}")
    return built.spec


def shipped_specs(kind: Kind, tyres: Tyres = Tyres.HARD) -> list[CarSpec]:
    """The cars come best rating first, on these tyres where there is a choice."""
    cars = [build(design, tyres) for _, design in shipped_designs() if design.kind == kind]
    return [car.spec for car in sorted(cars, key=lambda car: -car.performance.base_rating)]


@cache
def shipped_designs() -> tuple[tuple[Path, Design], ...]:
    return tuple((path, read_design(path)) for path in _design_files(SHIPPED_FOLDER))


def cars_folder() -> Path:
    return user_folder() / "cars"


def user_files() -> list[Path]:
    return _design_files(cars_folder())


def find_car(car: str) -> Path:
    return find(car, known_cars(), "car")


def known_cars() -> dict[str, Path]:
    """Each design by its file's name and by its own. The first to claim a name keeps it."""
    claims = [(n, path) for path, design in shipped_designs() for n in (path.stem, design.name)]
    own = user_files()
    claims += [(path.stem, path) for path in own]
    for path in own:
        with suppress(FileError):  # It is still found by its file's name, and reports itself then.
            claims.append((read_design(path).name, path))
    return first_claims(claims)


def _design_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))
