"""What a lap on the chart takes from a car, and the strategist who plans by those figures."""

import math
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ai.stints import LapCost
from ai.strategy import Strategist
from maps.course import Course
from race.lapchart.state import DrivenLapWork
from race.pits.planning import lane_loss_s
from race.timing.lap_estimate import RATION_X, at_wear, estimate
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.lapchart import sheet_figures
from rules.lapchart.figures import FIGURES
from rules.terrain import Tyres
from rules.units import MILE_M
from rules.wear import LapUse, mpg, shod, use_of

WETNESS_STEP = 0.5
"""Laps are estimated at multiples of this."""
CLASS_INCHES = 2.0
"""About what a point of handling class adds to a rating."""


class LapCosts(NamedTuple):
    course: Course
    laps: int
    wear: float
    measured: DrivenLapWork | None
    tyre_x: float = 1.0


def stepped(wetness: float) -> float:
    return round(wetness / WETNESS_STEP) * WETNESS_STEP


def lap_miles(course: Course) -> float:
    return course.road.length_m / MILE_M


def lap_inches(course: Course) -> int:
    return max(sheet_figures.lap_inches(lap_miles(course)), 1)


def has_pits(course: Course) -> bool:
    return lane_loss_s(course) < math.inf


@lru_cache(maxsize=4096)
def lap_use(costs: LapCosts, built: CarSpec, tyres: Tyres, wetness: float) -> LapUse:
    """What a lap uses, at the race's rate of wear. Fuel is rationed as it is in real time."""
    course, laps, wear, measured, tyre_x = costs
    if not wear:
        return LapUse(0.0, 0.0, 0.0)
    spec, miles = shod(built, tyres), lap_miles(course)
    if measured:
        lap = use_of(spec, miles, measured.tyre_miles, measured.braked_mph2, wetness)
    else:
        lap = estimate(course, spec, wetness).use
    lap = at_wear(lap, wear, course, laps, built, tyre_x)
    ration_gal = design_of(built).fuel_gal / RATION_X if has_pits(course) else lap.fuel_gal
    return replace(
        lap, fuel_gal=min(sheet_figures.fuel_per_lap_gal(miles, mpg(built), wear), ration_gal)
    )


@lru_cache(maxsize=256)
def strategist(costs: LapCosts, built: CarSpec) -> Strategist:
    course = costs.course
    inches, dry_s = (
        lap_inches(course),
        estimate(course, built).lap_s,
    )
    inch_s = dry_s / inches

    def lap_on(tyres: Tyres, wetness: int) -> LapCost:
        better = sheet_figures.base_rating_of(shod(built, tyres)) - sheet_figures.base_rating_of(
            built
        )
        lost = sheet_figures.tyre_loss(tyres, wetness, inches) - better / FIGURES.rating.divisor
        par_s = (
            estimate(course, shod(built, Tyres.RAIN), float(wetness)).lap_s if wetness else dry_s
        )
        use = lap_use(costs, built, tyres, float(wetness))
        return LapCost(par_s + lost * inch_s, use, CLASS_INCHES * inch_s)

    lane_s = FIGURES.pits.lane * inch_s if has_pits(course) else math.inf
    return Strategist(built, costs.laps, lap_on, lane_s, costs.wear)
