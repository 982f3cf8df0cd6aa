"""What a lap takes, in time and in wear, worked out with no race."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ai.push_plan import cues_for, plan_push
from ai.pushing import share_of_plan
from ai.quickest_line import quickest_line
from ai.speed_profile import SpeedProfile
from maps.course import Course
from maps.course_cache import remembered
from maps.geometry.lap_samples import blurred
from maps.road.route import Route
from physics.envelope import envelope
from physics.limits import Limits
from physics.pedals import COAST_MPS2
from race.grid.default_cars import default_cars
from race.pits.boxes import box_row
from race.setup import Setup
from rules.arrays import Floats, Ints
from rules.cars.parts import PARTS
from rules.cars.spec import CarSpec, Livery, Look
from rules.damage.fresh import design_of
from rules.house import MAX_WEAR
from rules.units import MILE_M, MPS_PER_MPH
from rules.wear import LapUse, mpg, tyre_work, use_of
from rules.weather import in_the_wet

STINTS = 3
"""A full race is two stops on the smallest tank allowed."""
SHORTEST_STINT_LAPS = 3
RESERVE_LAPS = 0.4
"""A scaled tank lasts its stint and this much more: the grid and the pits are not on the line."""
RATION_X = 1.3
"""A full tank lasts at least this many laps or, where no car can stop, times the race."""
_COARSE = 2
_SEARCHES = 6
_ANY_CAR = {
    "name": "",
    "weight_lb": 0,
    "look": Look(Livery((0, 0, 0), (0, 0, 0))),
    "design": None,
    "chart_tank_gal": None,
}
"""What makes no difference to a speed profile, so that cars which go alike share one."""


class LapEstimate(NamedTuple):
    lap_s: float
    use: LapUse
    """What the lap uses at the true rate of wear."""


class _RacingLine(NamedTuple):
    """Each array has one row."""

    curvature: Floats
    length_m: Floats
    surfaces: Ints


@remembered(1024)
def estimate(
    course: Course, spec: CarSpec, wetness: float = 0.0, pace: float = 1.0, *, push: bool = False
) -> LapEstimate:
    """A flying lap on a clear road, by a driver who asks `pace` of the car's best speed.

    With `push`, the driver uses the gauge as much as the AI does at that pace.
    """
    car = replace(in_the_wet(spec, wetness), **_ANY_CAR)
    lap_s, miles, work, braked_mph2 = _flying_lap(course, course.ground.route_for(spec), car, pace)
    if push and (share := min(share_of_plan(np.array(pace), np.array(0.0)).item(), 1.0)):
        saved_s, more_work = _push_effect(course, round(wetness))
        lap_s, work = lap_s * (1 - saved_s * share), work * (1 + more_work * share)
    return LapEstimate(lap_s, use_of(spec, miles, work, braked_mph2, wetness))


@remembered(4)
def _push_effect(course: Course, wetness: int) -> tuple[float, float]:
    """The shares by which Push shortens a lap and adds to the tyres' work, in the usual car."""
    car = in_the_wet(default_cars(course)[0], wetness)
    line = _line(course, course.ground.route_for(car))
    profile = SpeedProfile(car, *line)
    skid = cues_for(plan_push(profile), profile).pushed
    plain = _lap(line, profile.limits, profile.flying_mps)
    pushed = _lap(line, profile.limits, profile.pushed_flying_mps(skid), skid.astype(float))
    return 1 - pushed[0] / plain[0], pushed[2] / plain[2] - 1


@remembered(2048)
def _flying_lap(
    course: Course, route: Route, car: CarSpec, pace: float
) -> tuple[float, float, float, float]:
    best_mps, limits = _at_best(course, route, car)
    return _lap(_line(course, route), limits, best_mps * pace)


def _lap(
    line: _RacingLine, limits: Limits, speed_mps: Floats, skid: Floats | float = 0.0
) -> tuple[float, float, float, float]:
    """Its seconds, its miles, the tyres' work and the brakes'."""
    seconds, miles = line.length_m / speed_mps, line.length_m / MILE_M
    bend = np.abs(blurred(line.curvature[0], 2))  # A car's path is smoother than the line.
    grip_used = speed_mps**2 * bend / envelope(limits, speed_mps).grip_mps2
    next_mps = np.roll(speed_mps, -1, axis=1)
    braking, braked_mph2 = braking_done(limits, speed_mps, next_mps, seconds)
    work = tyre_work(speed_mps / MPS_PER_MPH, np.minimum(grip_used, 1.0), braking, skid)
    tyre_miles = (miles * work).sum().item()
    return seconds.sum().item(), miles.sum().item(), tyre_miles, braked_mph2.sum().item()


@remembered(32)
def _at_best(course: Course, route: Route, car: CarSpec) -> tuple[Floats, Limits]:
    """The speed and the limits along the line, which serve every pace."""
    profile = SpeedProfile(car, *_line(course, route))
    return profile.flying_mps, profile.limits


def braking_done(
    limits: Limits, before_mps: Floats, after_mps: Floats, seconds: Floats | float
) -> tuple[Floats, Floats]:
    """The share of full braking, and what it took off the square of the speed in mph.

    What coasting would have lost is not the brakes' work, and nor is a collision.
    """
    lost_mps2 = np.minimum((before_mps - after_mps) / seconds, limits.full_brake_mps2)
    braked_mps2 = np.maximum(lost_mps2 - COAST_MPS2, 0.0)
    squares = braked_mps2 * (before_mps + after_mps) * (seconds / MPS_PER_MPH**2)
    return braked_mps2 / limits.full_brake_mps2, squares


def scaled_wear(course: Course, laps: int, cars: Iterable[CarSpec] = ()) -> float:
    """The multiple at which a short race needs stops as a full one does. It is never under 1.

    The smallest tank allowed, or that of any of `cars` if smaller, lasts a third of the race, but
    never under three laps. With no pit lane it lasts the race. On a hex map only `cars` count, as
    off-road tanks go so much further that nobody would stop.
    """
    ranges = [*map(_range_miles, cars)]
    own_tanks = course.kind == "hex" and ranges and box_row(course)
    tank_miles = min(ranges if own_tanks else [PARTS.f1.min_range_miles, *ranges])
    if box_row(course) is None:
        lasts_laps = laps * RATION_X
    else:
        lasts_laps = max(math.ceil(laps / STINTS), SHORTEST_STINT_LAPS) + RESERVE_LAPS
    return wear_to_empty(tank_miles, lasts_laps * course.road.length_m / MILE_M)


def wear_to_empty(tank_miles: float, lasts_miles: float) -> float:
    """The multiple at which a tank with that range lasts only so far. It is never under 1."""
    return min(max(math.floor(tank_miles / lasts_miles * 100) / 100, 1.0), MAX_WEAR)


def with_scaled_wear(course: Course, setup: Setup) -> Setup:
    wear = scaled_wear(course, setup.laps, (entrant.car for entrant in setup.entrants))
    return replace(setup, rules=replace(setup.rules, wear=wear))


def at_wear(
    lap: LapUse, wear: float, course: Course, laps: int, spec: CarSpec, tyre_x: float = 1.0
) -> LapUse:
    """A use at the true rate, as a race of `laps` takes it. Fuel is rationed to last."""
    lap = lap.times(wear)
    if not wear:
        return lap
    unfuelled_laps = 1 if box_row(course) else laps
    needs_miles = wear * unfuelled_laps * RATION_X * course.road.length_m / MILE_M
    fuel_gal = lap.fuel_gal * min(_range_miles(spec) / needs_miles, 1.0)
    return LapUse(fuel_gal, lap.tyre_percent * tyre_x, lap.brake_percent)


def _range_miles(spec: CarSpec) -> float:
    return mpg(spec) * design_of(spec).fuel_gal


@remembered(16)
def _line(course: Course, route: Route) -> _RacingLine:
    offset_m, _ = quickest_line(route, painted=course.painted)
    road, points = course.road, route.beside(offset_m)[::_COARSE]
    ahead = np.roll(points, -1) - points
    behind = np.roll(ahead, 1)
    length_m = (np.abs(ahead) + np.abs(behind)) / 2
    station_m = np.linspace(0, road.length_m, len(points), endpoint=False)
    for _ in range(_SEARCHES):
        station_m, offset_m = road.locate(points, station_m)
    surfaces = course.ground.surface_at(points, station_m, offset_m).astype(np.intp)
    curvature = np.angle(ahead * behind.conj()) / length_m
    return _RacingLine(curvature[None], length_m[None], surfaces[None])
