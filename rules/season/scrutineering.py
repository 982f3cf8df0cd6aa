"""A car as it goes to the grid, with the year's restrictor and ballast and its development."""

from functools import lru_cache

from msgspec.structs import replace

from rules.cars.car import Car, build
from rules.cars.design import Design
from rules.cars.performance import base_rating, performance
from rules.season.figures import FIGURES
from rules.season.regulations import ballast_lb, power_share
from rules.season.state import Career, Regulations, Team

STEP = FIGURES.development


def as_raced(career: Career, team: Team, design: Design) -> Car:
    return fitted(build(design, rules=career.options.rules), career.in_force, team.development)


def is_handicapped(career: Career, design: Design) -> bool:
    return bool(fitted(build(design, rules=career.options.rules), career.in_force).fittings)


@lru_cache(maxsize=512)
def fitted(car: Car, regulations: Regulations, development: int = 0) -> Car:
    """Its price and its legality are those of the car as it was built."""
    design, sheet = car.design, car.sheet
    share, ballast = (
        power_share(design, regulations),
        ballast_lb(design, sheet.weight_lb, regulations),
    )
    lines = [f"restricted to {share:.0%} power"] * (share < 1)
    lines += [f"{ballast:,} lb of ballast"] * bool(ballast)
    lines += [gains(development)] * bool(development)
    if not lines:
        return car
    weight_lb = sheet.weight_lb + ballast
    # The tables go by power for each pound, so less power is reckoned as more weight.
    figures, driven = performance(design, weight_lb), performance(design, weight_lb / share)
    top_mph = driven.top_speed_mph + development * STEP.top_speed_mph
    pace = top_mph, driven.acceleration_mph, figures.safe_braking_mph, figures.handling_class
    figures = replace(
        figures,
        power_factors=figures.power_factors * share,
        top_speed_mph=top_mph,
        acceleration_mph=driven.acceleration_mph,
        base_rating=base_rating(*pace),
    )
    sheet = replace(sheet, weight_lb=weight_lb)
    grip_x = 1 + development * STEP.grip_pct / 100
    return replace(car, sheet=sheet, performance=figures, grip_x=grip_x, fittings=tuple(lines))


def gains(steps: int) -> str:
    return f"+{steps * STEP.grip_pct:g}% grip and +{steps * STEP.top_speed_mph:g} mph"
