"""How a car would do in a dry round, in a few microseconds, so that designs can be searched.

Laps are worked out at a few top speeds for each kind of running gear, and read off between them.
Stints are taken to be equal. The crew's own plan, which is the strategist's, may differ by a stop
where two plans are about as quick.
"""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ai.levels import pace_of
from ai.stints import points_lost
from ai.strategy import FUEL_X, GRID_LAPS, PLANNED_SPARE_LAPS
from maps.course import Course
from maps.course_cache import remembered
from race.grid.default_cars import default_cars
from race.pits.planning import RACING_X, lane_loss_s
from race.season.fuel import capped_laps
from race.season.risk import armour_delay, guns_delay, risk_of
from race.season.terms import Terms, fuel_weighed
from race.timing.lap_estimate import estimate
from rules.cars.parts import PARTS
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.handling.difficulty import DRIVER_SKILL
from rules.pits import Service, standing_s
from rules.terrain import Tyres
from rules.units import MILE_M
from rules.wear import TYRES, WORN_OUT, class_change, grip_per_gal, mpg, tyre_rate

STEP_MPH = 15
GRIP_STEP = 0.05
MOST_EXTRA_STOPS = 3
"""So many more than the fuel needs are tried."""


class Forecast(NamedTuple):
    lap_s: float
    """The mean of its laps, stops aside."""
    stops: int
    tyres: Tyres
    race_s: float
    """The whole race on a clear road, stops included."""
    fights_s: float
    """What fights add to that, for want of guns and armour."""
    risk: float
    """The chance of not finishing."""

    @property
    def total_s(self) -> float:
        return self.race_s + self.fights_s


class _Car(NamedTuple):
    """What a forecast needs of a car, on any circuit."""

    gear: tuple[float, float, int, int]
    """Its acceleration, braking and two handling classes."""
    top_speed_mph: float
    grip_x: float
    mpg: float
    tank_gal: float
    grip_per_gal: float
    """The grip that each gallon less gives."""
    tyre_rate: float
    fights_share: float
    risk: float


class _Circuit(NamedTuple):
    class_share: float
    """What a point less of handling class adds to the usual car's lap."""
    grip_share: float
    """What a share more of grip takes off it."""


def forecast(course: Course, terms: Terms, spec: CarSpec, skill: int = DRIVER_SKILL) -> Forecast:
    """`spec` is as it is built. A driver of more `skill` may ease off, to spare the tyres."""
    car = _figures(spec, terms.gunfire, varied=terms.kind is not None)
    fewest, skills = _fuel_stops(course, terms, car), range(min(skill, DRIVER_SKILL), skill + 1)
    plans = (_quickest(course, terms, car, each, fewest) for each in skills)
    return min(plans, key=lambda plan: plan.race_s)


def range_to_save_a_stop(course: Course, terms: Terms, spec: CarSpec) -> int | None:
    """In miles. None if more fuel would not help, as the tyres need that stop too."""
    car = _figures(spec, terms.gunfire, varied=terms.kind is not None)
    stops = _fuel_stops(course, terms, car)
    if terms.capped or not stops:
        return None
    if _quickest(course, terms, car, DRIVER_SKILL, stops - 1).stops >= stops:
        return None
    return range_for(course, terms, math.ceil(terms.laps / stops))


def range_for(course: Course, terms: Terms, laps: int) -> int:
    """The miles of range that a stint takes, with a little in hand."""
    return math.ceil((laps + GRID_LAPS) * _lap_miles(course, terms))


def _lap_miles(course: Course, terms: Terms) -> float:
    """The range that a lap takes."""
    return FUEL_X * terms.wear * course.road.length_m / MILE_M


def _fuel_stops(course: Course, terms: Terms, car: _Car) -> int:
    if lane_loss_s(course) == math.inf:
        return 0
    tankful = car.tank_gal * car.mpg / _lap_miles(course, terms) - PLANNED_SPARE_LAPS
    tankful = min(tankful, capped_laps(course, terms.laps)) if terms.capped else tankful
    return math.ceil(terms.laps / max(int(tankful), 1)) - 1


def _quickest(course: Course, terms: Terms, car: _Car, skill: int, fewest: int) -> Forecast:
    """The best plan that has at least `fewest` stops."""
    circuit, laps, lane_s = _circuit(course), terms.laps, lane_loss_s(course)
    step, above = divmod(car.top_speed_mph / STEP_MPH, 1)
    slow_s, slow_pct = _lap(course, car.gear, step)
    fast_s, fast_pct = _lap(course, car.gear, step + 1) if above else (slow_s, slow_pct)
    time_x, wear_x = _driver(course, pace_of(terms.level, skill), terms.push)
    lap_s = (slow_s + (fast_s - slow_s) * above) * time_x
    lap_s *= 1 - circuit.grip_share * (car.grip_x - 1)
    percent = (slow_pct + (fast_pct - slow_pct) * above) * wear_x * car.tyre_rate
    percent *= terms.wear * terms.tyre_x * RACING_X
    lap_gal = _lap_miles(course, terms) / car.mpg
    most = min(fewest + MOST_EXTRA_STOPS, laps - 1) if lane_s < math.inf else 0
    best = math.inf, 0.0, 0, Tyres.HARD
    for stops in range(fewest, most + 1):
        tyres, lost = _on_tyres(car.gear[-1], round(percent * 2) / 2, laps, stops)
        stint_gal = lap_gal * laps / (stops + 1)
        lighter = car.grip_per_gal * max(car.tank_gal - stint_gal / 2, 0)
        pit_s = stops and stops * (lane_s + _standing_s(round(stint_gal), terms.wear))
        race_s = lap_s * (laps * (1 - circuit.grip_share * lighter) + circuit.class_share * lost)
        if race_s + pit_s < best[0]:
            best = race_s + pit_s, pit_s, stops, tyres
        elif stops > best[2] + 1:
            break
    race_s, pit_s, stops, tyres = best
    fights_s = race_s * car.fights_share
    return Forecast((race_s - pit_s) / laps, stops, tyres, race_s, fights_s, car.risk)


@lru_cache(maxsize=4096)
def _figures(spec: CarSpec, gunfire: float, *, varied: bool) -> _Car:
    design = design_of(spec)
    handling = spec.handling_class, spec.fast_handling_class
    return _Car(
        (spec.acceleration_mph, spec.safe_braking_mph, *handling),
        spec.top_speed_mph,
        (fuel_weighed(spec) if varied else spec).grip_x,
        mpg(spec),
        design.fuel_gal,
        grip_per_gal(spec),
        tyre_rate(design),
        armour_delay(design, gunfire) + guns_delay(design, gunfire),
        risk_of(design, gunfire),
    )


@remembered()
def _circuit(course: Course) -> _Circuit:
    car = default_cars(course)[0]
    usual_s = estimate(course, car).lap_s
    worse = replace(
        car, handling_class=car.handling_class - 1, fast_handling_class=car.fast_handling_class - 1
    )
    gripping_s = estimate(course, replace(car, grip_x=1 + GRIP_STEP)).lap_s
    return _Circuit(
        estimate(course, worse).lap_s / usual_s - 1, (1 - gripping_s / usual_s) / GRIP_STEP
    )


@remembered(2048)
def _lap(course: Course, gear: tuple[float, float, int, int], step: float) -> tuple[float, float]:
    """Its seconds, and the wear of full-sized hard tyres at the true rate."""
    usual = default_cars(course)[0]
    car = replace(
        usual,
        acceleration_mph=gear[0],
        safe_braking_mph=gear[1],
        handling_class=gear[2],
        fast_handling_class=gear[3],
        top_speed_mph=max(step, 1) * STEP_MPH,
    )
    lap_s, use = estimate(course, car)
    return lap_s, use.tyre_percent / tyre_rate(design_of(usual))


@remembered(64)
def _driver(course: Course, pace: float, push: bool) -> tuple[float, float]:
    """What driving at this pace multiplies a lap's time by, and the wear of the tyres."""
    car = default_cars(course)[0]
    ideal, driven = estimate(course, car), estimate(course, car, 0.0, pace, push=push)
    return driven.lap_s / ideal.lap_s, driven.use.tyre_percent / ideal.use.tyre_percent


@lru_cache(maxsize=8192)
def _on_tyres(handling_class: int, percent: float, laps: int, stops: int) -> tuple[Tyres, float]:
    """The better compound, and its `points_lost` over all laps. Hard tyres wear `percent` a lap."""
    short, longer = divmod(laps, stops + 1)

    def lost(tyres: Tyres) -> float:
        better = PARTS.compounds[tyres] - PARTS.compounds[Tyres.HARD]
        worn = percent * TYRES.miles[Tyres.HARD][0] / TYRES.miles[tyres][0]
        by_lap = [
            points_lost(
                handling_class, better + class_change(tyres, min(worn * (n + 0.5), WORN_OUT))
            )
            for n in range(short + 1)
        ]
        return sum(by_lap[:-1]) * (stops + 1) + by_lap[-1] * longer

    return min(((tyres, lost(tyres)) for tyres in (Tyres.HARD, Tyres.SOFT)), key=lambda its: its[1])


@cache
def _standing_s(fuel_gal: int, wear: float) -> float:
    return standing_s(Service(Tyres.HARD, fuel_gal=fuel_gal), wear)
