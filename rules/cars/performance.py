"""How a design goes, stops, turns and drinks, worked out from its parts and its weight."""

import math
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.cars.charge import miles_per_unit
from rules.cars.design import Design
from rules.cars.parts import PARTS, Aerodynamics
from rules.tables import at_least, row_for
from rules.terrain import Tyres
from rules.units import nearest

RULES = PARTS.performance
DRY_MPH = 10 * math.ceil(100 / -RULES.mpg_pct_per_10_mph) * 100 / (100 - RULES.cruise_pct)
"""From this top speed the table leaves no miles a gallon, but for the floor."""


class Performance(Struct, frozen=True):
    tyres: Tyres
    power_factors: float
    acceleration_mph: float
    top_speed_mph: float
    safe_braking_mph: float
    handling_class: int
    fast_handling_class: int
    top_speed_mpg: float
    range_miles: float
    """The range on a full tank or charge at top speed."""
    cruise_range_miles: float
    base_rating: int


@lru_cache(maxsize=4096)
def performance(design: Design, weight_lb: float, tyres: Tyres = Tyres.HARD) -> Performance:
    """`tyres` is the day's compound. A car that is not built for slicks keeps its own tyres."""
    tyres = _fitted_tyres(design, tyres)
    power = _power_factors(design)
    acceleration = _acceleration_mph(design, power / weight_lb)
    top_speed = _top_speed_mph(design, power, weight_lb)
    braking = _safe_braking_mph(design)
    slow, fast = _handling_classes(design, tyres, weight_lb)
    cruise_mpg = base_mpg(design)
    mpg = _electric_mpg(design, 1) if design.electric else mpg_at_top_speed(cruise_mpg, top_speed)
    return Performance(
        tyres=tyres,
        power_factors=power,
        acceleration_mph=acceleration,
        top_speed_mph=top_speed,
        safe_braking_mph=braking,
        handling_class=slow,
        fast_handling_class=fast,
        top_speed_mpg=mpg,
        range_miles=round(mpg * design.fuel_gal, 1),
        cruise_range_miles=round(cruise_mpg * design.fuel_gal, 1),
        base_rating=base_rating(top_speed, acceleration, braking, slow),
    )


def base_rating(
    top_speed_mph: float, acceleration_mph: float, safe_braking_mph: float, handling_class: int
) -> int:
    """The lap chart's measure of a car. A figure below a table takes its lowest row."""
    tables = (
        (PARTS.rating.acceleration, acceleration_mph),
        (PARTS.rating.safe_braking, safe_braking_mph),
        (PARTS.rating.handling_class, handling_class),
    )
    bonus_pct = sum(at_least(table, figure) for table, figure in tables)
    return nearest(top_speed_mph * (100 + bonus_pct) / 100)


def mpg_at_top_speed(base_mpg: float, top_speed_mph: float) -> float:
    above_cruise_mph = top_speed_mph * (100 - RULES.cruise_pct) / 100
    kept_pct = 100 + above_cruise_mph // 10 * RULES.mpg_pct_per_10_mph
    return round(base_mpg * max(kept_pct, RULES.min_mpg_pct) / 100, 3)


def without_mpg_floor(design: Design, figures: Performance) -> Performance:
    """The supplement lets a racing engine's miles a gallon fall to nothing."""
    if PARTS.engine_builds[design.engine.build].f1_only and figures.top_speed_mph >= DRY_MPH:
        return replace(figures, top_speed_mpg=0.0, range_miles=0.0)
    return figures


def _fitted_tyres(design: Design, asked: Tyres) -> Tyres:
    if not design.wheels.racing_axles:
        return Tyres.PLAIN
    return Tyres.HARD if asked is Tyres.PLAIN else asked


def _aerodynamics(design: Design) -> Aerodynamics:
    built_in = design.f1_body and design.aerodynamics == "none"
    return PARTS.aerodynamics["streamlined" if built_in else design.aerodynamics]


def _racing_quad(design: Design) -> str | None:
    """The end with four wheels, if all six tyres are racing tyres."""
    wheels = design.wheels
    if wheels.count != 6 or wheels.racing_axles < 2 or design.kind == "duel":
        return None
    return "front" if wheels.front.count == 4 else "back"


def _power_factors(design: Design) -> float:
    gain_pct = sum(mod.power_pct for mod in design.engine.fitted_mods.values())
    return design.engine.size.power * (100 + gain_pct) / 100


def _acceleration_mph(design: Design, power_per_lb: float) -> float:
    table = RULES.acceleration + (RULES.f1_acceleration if design.f1_body else ())
    mph = row_for(power_per_lb, table, 0.0)
    if not mph:
        return 0
    mph += sum(mod.acceleration_mph for mod in design.engine.fitted_mods.values())
    if _racing_quad(design) == "back":
        mph += RULES.four_driven_acceleration_mph
    return min(mph, _aerodynamics(design).max_acceleration_mph)


def _top_speed_mph(design: Design, power: float, weight_lb: float) -> float:
    step, share, kept_pct = RULES.speed_step_mph, power / (power + weight_lb), _speed_pct(design)
    if design.electric:
        return (
            math.floor(round(PARTS.electric.top_speed_mph * share * kept_pct / 100 / step, 6))
            * step
        )
    bare_steps = math.floor(nearest(RULES.top_speed_mph * power / (power + weight_lb)) / step)
    return nearest(bare_steps * kept_pct / 100) * step


def _speed_pct(design: Design) -> float:
    """Its top speed, as a percentage of what its power and weight alone would give."""
    pct = 100 + _aerodynamics(design).speed_pct + PARTS.running_gear[design.running_gear].speed_pct
    mounts = {weapon.mount for weapon in design.weapons}
    if mounts & {"turret", "platform"} and design.kind != "duel":
        pct += RULES.turret_speed_pct
    pct += RULES.pod_speed_pct * (("roof-pod" in mounts) + bool(mounts & {"left-pod", "right-pod"}))
    if design.wheels.front.tread_type.compact:
        pct += RULES.compact_front_speed_pct
    if _racing_quad(design) == "back":
        pct += RULES.four_driven_speed_pct
    return pct


def _safe_braking_mph(design: Design) -> float:
    """The weaker axle sets it, except that four wheels keep up with a pair one grade better."""
    safe = {end: PARTS.brakes[axle.brakes].safe_mph for end, axle in design.wheels.axles.items()}
    if quad := _racing_quad(design):
        safe[quad] += RULES.six_wheel_braking_mph
    return min(safe.values())


def _tyre_handling(design: Design, tyres: Tyres) -> int:
    wheels = design.wheels
    if wheels.racing_axles:
        return PARTS.compounds[tyres] * wheels.racing_axles // 2
    return min(axle.tread_type.handling_class for axle in wheels.axles.values())


def _handling_classes(design: Design, tyres: Tyres, weight_lb: float) -> tuple[int, int]:
    """The class at 60 mph or less, and above. A wing over four wheels works at any speed."""
    body = PARTS.bodies[design.body]
    bare = (
        body.handling_class
        + RULES.unwieldy_handling_class * (weight_lb > (body.unwieldy_over_lb or math.inf))
        + RULES.front_wheelguard_handling_class * bool(design.wheels.front.wheelguards)
        + PARTS.suspensions[design.suspension].handling_class
        + PARTS.running_gear[design.running_gear].handling_class
        + sum(part.handling_class for part in dict(design.fitted_accessories).values())
        + _tyre_handling(design, tyres)
    )
    wings, quad = design.wings, _racing_quad(design)
    fast = bare + (RULES.wing_handling_class if wings.spoiler or wings.airdam else 0)
    planted = (quad == "front" and wings.airdam) or (quad == "back" and wings.spoiler)
    return (fast if planted else bare), fast


def base_mpg(design: Design) -> float:
    """The miles a gallon at cruising speed or less."""
    if design.engine.cid is None:
        return _electric_mpg(design, RULES.cruise_pct / 100)
    mpg = PARTS.engines[design.engine.cid].mpg + PARTS.engine_builds[design.engine.build].mpg
    return mpg * (100 + _aerodynamics(design).mpg_pct) / 100


def braking_difficulty(design: Design | None, *slippery: float) -> float:
    """The D of the ground to a car's brakes. Of several, such as oil on ice, the worst counts."""
    eased = RULES.abs_difficulty if design and "abs" in design.accessories else 0
    return max(max(slippery) + eased, 0)


def _electric_mpg(design: Design, share_of_top_speed: float) -> float:
    return miles_per_unit(design.engine, share_of_top_speed) * PARTS.electric.units_per_gallon
