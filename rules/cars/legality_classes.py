"""The construction rules of each class of racing: F1 and duelling."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from rules.cars.design import Design
from rules.cars.pace import pace_mph
from rules.cars.parts import PARTS
from rules.cars.performance import DRY_MPH, Performance, performance
from rules.cars.sheet import Sheet, armour_lines, itemise
from rules.house import HouseRules

F1, DUEL = PARTS.f1, PARTS.duel


def class_problems(
    design: Design, sheet: Sheet, figures: Performance, rules: HouseRules
) -> Iterator[str]:
    if design.kind == "f1":
        yield from _f1_limits(design, sheet, figures, rules)
        yield from _f1_equipment(design)
    elif design.kind == "duel":
        yield from _duel_limits(design, sheet, figures, rules)


def range_cure(design: Design, miles: float, rules: HouseRules) -> str:
    """What would give the car that range, by its class's measure, and the room it must find."""
    while True:
        sheet = itemise(design, rules)
        figures = performance(design, sheet.weight_lb)
        has = figures.range_miles if design.kind == "f1" else figures.cruise_range_miles
        if has >= miles:
            break
        if design.tank and not design.electric:
            design = replace(design, tank=replace(design.tank, gallons=design.tank.gallons + 1))
        else:
            cells = design.engine.extra_cells + 1
            design = replace(design, engine=replace(design.engine, extra_cells=cells))
    cells = design.engine.extra_cells
    needs = f"extra cells ({cells} in all)" if design.electric else f"{design.fuel_gal:g} gallons"
    if (over_lb := sheet.weight_lb - sheet.max_load_lb) > 0:
        needs += f", and {over_lb:,} lb less of other parts"
    if (over := math.ceil(sheet.spaces - sheet.max_spaces)) > 0:
        needs += f", and {over} more free space{'s' * (over > 1)}"
    return f"it needs {needs}"


def _duel_limits(
    design: Design, sheet: Sheet, figures: Performance, rules: HouseRules
) -> Iterator[str]:
    if sheet.cost > DUEL.max_cost:
        yield f"its cost of ${sheet.cost:,} is over the duelling class's limit, ${DUEL.max_cost:,}"
    if (pace := pace_mph(design, sheet.weight_lb)) > DUEL.max_pace_mph:
        yield (
            f"its pace of {pace:g} mph is over the duelling class's limit, {DUEL.max_pace_mph:g} "
            "mph; it needs more weight, or less handling, power or boost"
        )
    if rules.closed_to_gas and not design.electric:
        yield "the house rules close duels to gas engines; it needs an electric plant"
    if design.wheels.racing_axles:
        yield "a duelling car runs on road tyres, not slicks"
    if design.aerodynamics == "enhanced":
        yield "a duelling car may be streamlined, but cannot have enhanced aerodynamics"
    if figures.cruise_range_miles < DUEL.min_range_miles:
        yield (
            f"its range is {figures.cruise_range_miles:g} miles at cruising speed; duels require "
            f"{DUEL.min_range_miles:g}, so {range_cure(design, DUEL.min_range_miles, rules)}"
        )


def _f1_limits(
    design: Design, sheet: Sheet, figures: Performance, rules: HouseRules
) -> Iterator[str]:
    if sheet.weight_lb < (least_lb := F1.min_weight_lb):
        yield f"its weight of {sheet.weight_lb:,} lb is below the minimum, {least_lb:,g} lb"
    armour_lb = sum(line.weight_lb for line in armour_lines(design))
    if armour_lb > (most_lb := sheet.max_load_lb * F1.max_armour_pct / 100):
        yield (
            f"its armour weighs {armour_lb:,g} lb; F1 allows {F1.max_armour_pct:g}% "
            f"of the maximum weight, {most_lb:,g} lb"
        )
    if not F1.min_cid <= (design.engine.cid or 0) <= F1.max_cid:
        yield f"an F1 engine burns gas, and is from {F1.min_cid} to {F1.max_cid} cid"
    if not figures.top_speed_mpg:
        yield (
            f"as printed, a racing engine has no range at {figures.top_speed_mph:g} mph, though "
            f"Standard gives it some; it must be slower than {DRY_MPH:g} mph"
        )
    elif figures.range_miles < F1.min_range_miles:
        cure = range_cure(design, F1.min_range_miles, rules)
        yield (
            f"its fuel tank gives a range of {figures.range_miles:g} miles at top speed; "
            f"F1 requires {F1.min_range_miles:g}, so {cure}"
        )


def _f1_equipment(design: Design) -> Iterator[str]:
    if design.sloped and design.aerodynamics == "enhanced":
        yield "an F1 car cannot have sloped armour with enhanced aerodynamics"
    if not design.extinguisher:
        yield "an F1 car must have a fire extinguisher"
    if design.wheels.racing_axles < 2:
        yield "an F1 car must have racing tyres (slick or compact-slick) on every wheel"
    if design.crew_as("passenger") or len(design.crew_as("gunner")) > 1:
        yield "an F1 car seats a driver and one gunner at most, and no passenger"
    for member in design.crew:
        if PARTS.kits[member.kit].weight_lb < F1.min_kit_lb:
            yield f"the {member.role} must wear body armour and a fireproof suit (a kit)"
