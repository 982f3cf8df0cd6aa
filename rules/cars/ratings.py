"""What a car has besides speed, as one figure each for whoever is choosing among cars."""

from rules.cars.design import Design, Weapon
from rules.cars.parts import PARTS
from rules.cars.performance import performance
from rules.cars.spec import CarSpec
from rules.combat.figures import LASERS

_MEAN_DIE = 3.5


def armour_points(car: CarSpec) -> int:
    """The armour on all six faces, and round the parts inside."""
    if car.design is None:
        return 0
    inside = sum(shell.points for shell in car.design.component_armour)
    return inside + sum(layer.points for layer in car.design.armour_layers)


def mean_damage(weapon: Weapon) -> float:
    dice, added = PARTS.weapons[weapon.type].damage
    return dice * _MEAN_DIE + added + dice * LASERS.pulse_per_die * weapon.pulse


def guns_of(design: Design) -> list[Weapon]:
    """The weapons that are aimed at a car to harm it."""
    harmless = "targeting", "dropped"
    return [each for each in design.weapons if PARTS.weapons[each.type].family not in harmless]


def firepower(car: CarSpec) -> float:
    """The mean damage of its strongest weapon, or of those that are linked to fire as one."""
    salvos: dict[int, float] = {}
    for n, weapon in enumerate(car.design.weapons if car.design else ()):
        for link in weapon.links or (-n,):
            salvos[link] = salvos.get(link, 0.0) + mean_damage(weapon)
    return max(salvos.values(), default=0.0)


def range_miles(car: CarSpec) -> float:
    """The range on a full tank at top speed."""
    return performance(car.design, car.weight_lb).range_miles if car.design else 0.0
