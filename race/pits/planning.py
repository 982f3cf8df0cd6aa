"""Strategy on a course: the planner's figures from the speed profile, and what cars start with."""

import math

from msgspec.structs import replace

from ai.levels import Level, pace_of
from ai.stints import LapCost, slower_by
from ai.strategy import Strategist
from maps.course import Course
from maps.course_cache import remembered
from race.pits.boxes import box_row, limit_stretch
from race.setup import Entrant, Setup
from race.timing.lap_estimate import at_wear, estimate
from race.weather import sky_of
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of, fresh
from rules.handling.push import PushRule
from rules.pits import LIMIT_MPS
from rules.terrain import Tyres
from rules.wear import shod, worn
from rules.weather import Weather

STRAIGHT_MPS = 80.0
SLOWING_S = 7.5
"""What a stop loses beside the limit and the work: braking, the box, and getting back to speed."""
PACE_STEP = 0.05
RACING_X = 1.04
"""Tyres wear this much faster among other cars than on a clear lap."""


@remembered()
def lane_loss_s(course: Course) -> float:
    """What a stop loses, not counting the work. It is infinite where no car can stop."""
    if course.pit is None or (row := box_row(course)) is None:
        return math.inf
    from_m, to_m = limit_stretch(course.pit, row)
    return (to_m - from_m) * (1 / LIMIT_MPS - 1 / STRAIGHT_MPS) + SLOWING_S


def strategist_of(course: Course, setup: Setup, entrant: Entrant) -> Strategist:
    """A person is planned for as a pro. A chart with circuit pace lives by the plan's figures."""
    pace = pace_of(entrant.level or Level.PRO, entrant.skills.driver)
    wear = setup.rules.wear
    spec = shod(entrant.car, Tyres.HARD) if wear else entrant.car
    push = PushRule.of(setup.rules) is PushRule.GAUGE
    if setup.circuit_pace:
        return _strategist(course, spec, setup.laps, wear, setup.tyre_x * RACING_X, pace, push)
    pace = round(pace / PACE_STEP) * PACE_STEP
    return _strategist(course, spec, setup.laps, wear, setup.tyre_x, pace, push)


def with_openings(course: Course, setup: Setup, *, choose_tyres: bool = True) -> Setup:
    """Every car on its strategist's tyres, and every AI car with its fuel. A person's is full."""
    if not setup.rules.wear and setup.weather is Weather.DRY:
        return setup
    forecast = sky_of(course, setup).forecast(0.0)

    def ready(entrant: Entrant) -> Entrant:
        tyres, fuel_gal = strategist_of(course, setup, entrant).opening(forecast)
        return replace(
            entrant,
            car=shod(entrant.car, tyres) if choose_tyres else entrant.car,
            fuel_gal=fuel_gal if entrant.level and not entrant.bot and box_row(course) else None,
        )

    return replace(setup, entrants=tuple(map(ready, setup.entrants)))


@remembered(64)
def _strategist(
    course: Course, spec: CarSpec, laps: int, wear: float, tyre_x: float, pace: float, push: bool
) -> Strategist:
    usual_s = estimate(course, spec, 0.0, pace).lap_s
    classes = {key: getattr(spec, key) - 1 for key in ("handling_class", "fast_handling_class")}
    class_share = estimate(course, replace(spec, **classes), 0.0, pace).lap_s / usual_s - 1
    empty = worn(spec, replace(fresh(spec), fuel_gal=0.0))
    gallon_s = (usual_s - estimate(course, empty, 0.0, pace).lap_s) / design_of(spec).fuel_gal

    def lap_on(tyres: Tyres, wetness: int) -> LapCost:
        car = shod(spec, tyres)
        lap_s, use = estimate(course, car, float(wetness), pace, push=push)
        points = slower_by(car.fast_handling_class, -1) / slower_by(spec.fast_handling_class, -1)
        use = at_wear(use, wear, course, laps, spec, tyre_x)
        return LapCost(lap_s, use, lap_s * class_share * points, gallon_s * use.fuel_gal)

    return Strategist(spec, laps, lap_on, lane_loss_s(course), wear)
