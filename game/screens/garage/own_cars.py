"""The player's own cars, as the set-up screen offers them."""

from msgspec.structs import replace
from pygame import FRect

from game.screens.garage import design_files
from game.ui.page import Page
from rules.cars.car import Car, build
from rules.cars.spec import CarSpec
from sprites.palette import NIGHT, RED, TEXT, WHITE, mix


class OwnCars:
    def __init__(self) -> None:
        self._cars: dict[str, Car] = {}
        for filed in design_files.own_cars():
            if isinstance(filed, design_files.Filed):
                name = filed.design.name
                if name in self._cars or design_files.is_stock_name(name):
                    name = f"{name} ({filed.path.name})"
                self._cars[name] = build(replace(filed.design, name=name))
        self.specs = [car.spec for car in self._cars.values()]

    def objection(self, car: CarSpec | None) -> str:
        """Why a car may not be entered, or nothing if it may."""
        own = self._cars.get(car.name) if car else None
        return f"Illegal: {'; '.join(own.problems)}." if own and own.problems else ""


def draw_objection(page: Page, area: FRect, objection: str) -> None:
    page.panel(area, mix(NIGHT, RED, 0.2))
    inside = area.inflate(-44, -28)
    title = "This car cannot be entered. Mend it in the garage."
    page.text(title, (inside.x, inside.y + 12), 20, mix(RED, WHITE, 0.3), bold=True, width=inside.w)
    page.paragraph(objection, (inside.x, inside.y + 30, inside.w, inside.h - 28), 16, TEXT)
