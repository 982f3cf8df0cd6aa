"""An electric plant's charge, in power units: what driving, pushing and lasers take of it.

A race holds the charge as `Condition.fuel_gal`, so that gauges, strategy and pit stops serve gas
and electric cars alike.
"""

from rules.cars.design import Design, Engine
from rules.cars.parts import PARTS

ELECTRIC = PARTS.electric


def units_in(fuel_gal: float) -> float:
    return fuel_gal * ELECTRIC.units_per_gallon


def gallons_for(units: float) -> float:
    return units / ELECTRIC.units_per_gallon


def miles_per_unit(plant: Engine, share_of_top_speed: float) -> float:
    """Extra cells add charge, and leave this as it was."""
    own_units = plant.size.spaces * ELECTRIC.units_per_space
    return ELECTRIC.flat_out_miles / (own_units * share_of_top_speed)


def steps_over(speed_mph: float, top_speed_mph: float) -> int:
    """Pushing the plant costs this many units a turn, and adds as much to its roll for damage."""
    return max(int((speed_mph - top_speed_mph) // ELECTRIC.pushing.step_mph), 0)


def spare_units(design: Design, fuel_gal: float) -> int:
    """What lasers may draw from the plant. A gas engine gives them nothing."""
    if not design.electric:
        return 0
    reserve = design.engine.full_charge * ELECTRIC.laser_reserve_pct / 100
    return max(int(round(units_in(fuel_gal) - reserve, 6)), 0)
