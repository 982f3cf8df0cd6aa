"""The player's own cars: their files, and the cars that the set-up screens offer."""

from msgspec.structs import replace

from game.profile.designs import DesignStore
from rules.cars.car import Car, build, refusals
from rules.cars.catalogue import cars_folder, shipped_designs
from rules.cars.reading import read_design
from rules.cars.spec import CarSpec
from rules.cars.writing import design_text
from rules.house import RuleSet
from store.folders import user_folder

CARS = DesignStore(
    cars_folder,
    lambda: user_folder() / "drafts",
    read_design,
    design_text,
    lambda: (name for path, design in shipped_designs() for name in (path.stem, design.name)),
)


class OwnCars:
    def __init__(self) -> None:
        self._cars: dict[str, Car] = {}
        for file in CARS.readable():
            name = file.design.name
            if name in self._cars or CARS.is_stock_name(name):
                name = f"{name} ({file.path.name})"
            self._cars[name] = build(replace(file.design, name=name))
        self.specs = [car.spec for car in self._cars.values()]

    def objection(self, car: CarSpec | None, chosen: RuleSet = RuleSet.STANDARD) -> str:
        """Why a car may not be entered, or nothing if it may."""
        own = self._cars.get(car.name) if car else None
        refused = refusals(own.design) if own else {}
        if not (problems := refused.get(chosen)):
            return ""
        takers = [each.label for each in RuleSet if each not in refused]
        way_out = f" Or set Rules to {takers[0]}." if takers else ""
        return f"Illegal: {'; '.join(problems)}.{way_out}"
