"""How a worn and damaged car drives."""

from msgspec import Struct
from msgspec.structs import replace

from rules.cars.design import Design
from rules.cars.parts import PARTS
from rules.cars.performance import performance
from rules.cars.spec import CarSpec
from rules.damage.condition import Condition
from rules.damage.figures import FIGURES
from rules.damage.fresh import design_of
from rules.damage.pods import without_ejected
from rules.handling.control import WORST_STATUS
from rules.handling.difficulty import DRIVER_SKILL
from rules.house import TABLETOP, HouseRules
from rules.phrases import Phrase, phrase
from rules.wear import worn

DRIVING = FIGURES.driving
CRAWL_MPH = 5
"""The least top speed, so that nothing divides by nought. `Ability` says if there is no power."""


class Ability(Struct, frozen=True):
    has_power: bool
    has_controls: bool
    """The steering and brakes answer."""
    driver_skill: int
    coast_mph: float
    """What it loses each second with no power, or above its top speed."""
    out: Phrase | None
    """Why its race is over, if it is."""


def ability(
    condition: Condition, rules: HouseRules = TABLETOP, skill: int = DRIVER_SKILL
) -> Ability:
    """`skill` is the driver's when unhurt."""
    driver, uncontrolled = condition.driver, _why_no_controls(condition)
    out = condition.written_off or uncontrolled or _why_no_power(condition)
    return Ability(
        has_power=out is None,
        has_controls=uncontrolled is None,
        driver_skill=skill if driver is None else present_skill(condition, driver, skill),
        coast_mph=_coast_mph(condition, rules),
        out=out,
    )


def present_skill(condition: Condition, member: int, skill: int) -> int:
    """A wound lowers any skill of any crew member."""
    return skill + (FIGURES.crew.wounded_skill if condition.wounded(member) else 0)


def impaired(spec: CarSpec, condition: Condition) -> CarSpec:
    """The figures that the car drives with now, wear included. `spec` is as it was built."""
    spec = worn(spec, condition)
    design, parts = design_of(spec), condition.parts
    wings = {
        w: f"wing.{w}" in parts and condition.works(f"wing.{w}") for w in ("airdam", "spoiler")
    }
    fitted = replace(design.wings, **wings)
    bare_ends = {tyre.place.split("-")[0] for tyre in condition.of_kind("tyre") if not tyre.left}
    quad_broken = any(design.wheels.axles[end].count == 4 for end in bare_ends)
    whole = handling = running = performance(design, spec.weight_lb, spec.tyres)
    if bare_ends or fitted != design.wings:
        stripped = replace(design, wings=fitted)
        as_it_is = _as_four_wheeler(stripped) if bare_ends else stripped
        handling = performance(as_it_is, spec.weight_lb, spec.tyres)
    if (lighter := without_ejected(design, condition)) is not design or quad_broken:
        as_it_runs = _as_four_wheeler(lighter) if quad_broken else lighter
        running = performance(as_it_runs, spec.weight_lb, spec.tyres)
    change = _class_change(condition)
    if (
        PARTS.tyres[design.wheels.front.tyres].rubber_dp
        or PARTS.tyres[design.wheels.back.tyres].rubber_dp
    ):
        change += DRIVING.stripped_class * any(tyre.stripped for tyre in condition.of_kind("tyre"))
    slow = spec.handling_class + change + handling.handling_class - whole.handling_class
    fast = (
        spec.fast_handling_class + change + handling.fast_handling_class - whole.fast_handling_class
    )
    top_mph = spec.top_speed_mph + running.top_speed_mph - whole.top_speed_mph
    least_mph = min(spec.acceleration_mph, FIGURES.engine.least_acceleration_mph)
    return replace(
        spec,
        acceleration_mph=max(spec.acceleration_mph - condition.acceleration_loss_mph, least_mph),
        top_speed_mph=max(top_mph - condition.top_speed_loss_mph, CRAWL_MPH),
        safe_braking_mph=spec.safe_braking_mph + running.safe_braking_mph - whole.safe_braking_mph,
        handling_class=max(slow, WORST_STATUS + 1),
        fast_handling_class=max(fast, WORST_STATUS + 1),
        look=replace(spec.look, **wings),
    )


def ran_dry(condition: Condition) -> Phrase:
    return phrase("out.no_fuel" if "tank" in condition.parts else "out.no_charge")


def _as_four_wheeler(design: Design) -> Design:
    pairs = {end: replace(axle, count=2) for end, axle in design.wheels.axles.items()}
    return replace(design, wheels=replace(design.wheels, **pairs))


def _class_change(condition: Condition) -> int:
    bare, driver = condition.bare_corners(), condition.driver
    lost = condition.lost_corners() if bare else []
    corners = sum(
        DRIVING.lost_corner_class if corner in lost else DRIVING.bare_corner_class
        for corner in bare
    )
    wound = DRIVING.wounded_class if driver is not None and condition.wounded(driver) else 0
    return corners + wound - condition.suspension_loss


def _why_no_controls(condition: Condition) -> Phrase | None:
    driver = condition.driver
    if condition.confetti:
        return condition.written_off
    if driver is None:
        return phrase("out.no_driver")
    if not condition.conscious(driver):
        return phrase(
            "out.driver_killed" if condition.crew[driver].dead else "out.driver_unconscious"
        )
    if len(condition.lost_corners()) > 1:
        return phrase("out.wheels_gone")
    return phrase("out.beached") if condition.beached else None


def _why_no_power(condition: Condition) -> Phrase | None:
    if not condition.works("engine"):
        return phrase("out.engine_destroyed")
    if "tank" in condition.parts and not condition.works("tank"):
        return phrase("out.tank_destroyed")
    return condition.engine_stopped or (None if condition.fuel_gal > 0 else ran_dry(condition))


def _coast_mph(condition: Condition, rules: HouseRules) -> float:
    if condition.confetti or len(condition.lost_corners()) > 1:
        return DRIVING.no_wheels_mph
    drags = "failing" in condition.criticals or "wrecked" in condition.criticals
    return DRIVING.engine_drag_mph if drags and not rules.steady_power_loss else DRIVING.coast_mph
