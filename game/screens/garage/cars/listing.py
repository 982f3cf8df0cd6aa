"""Cars, as the garage lists them."""

from functools import cache
from pathlib import Path

from game.destinations import Place
from game.profile.own_cars import CARS
from game.screens.garage.cars.editor import CarEditor
from game.screens.garage.cars.panels import draw_car
from game.screens.garage.editor import DesignKind
from rules.cars.car import build
from rules.cars.catalogue import shipped_designs
from rules.cars.design import Design
from rules.cars.reading import read_design
from rules.cars.spec import colour_of

HEADINGS = {
    "f1": "Stock F1 cars",
    "duel": "Duelling cars",
    "offroad": "Stock off-road cars",
    "road": "Stock road cars",
}


def _stock() -> dict[str, list[Design]]:
    return {
        heading: [design for _, design in shipped_designs() if design.kind == kind]
        for kind, heading in HEADINGS.items()
    }


@cache
def _starters() -> dict[str, tuple[str, Design]]:
    design = read_design(Path(__file__).with_name("new_duellist.toml"))
    return {HEADINGS["duel"]: ("New duellist", design)}


def _price(design: Design) -> str | None:
    car = build(design)
    return None if car.problems else f"${car.sheet.cost:,}"


CAR_KIND = DesignKind[Design](
    CARS,
    CarEditor,
    subtitle="Choose a car to work on",
    stock=_stock,
    stock_hint="Build a car of your own, starting from this one. The stock car stays as it is.",
    summary=_price,
    draw=draw_car,
    colours=lambda design: (colour_of(design.livery.body), colour_of(design.livery.trim)),
    starters=_starters,
    link=("Death Race teams", Place.DEATH_RACE_GARAGE),
)
