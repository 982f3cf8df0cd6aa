"""How long a career's round is, and how fast it uses fuel and tyres."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from ai.levels import Level
from maps.course import Course
from maps.course_cache import remembered
from race.grid.default_cars import default_cars
from race.pits.boxes import box_row
from race.season.fuel import LEAST_LAPS, fuel_limit
from race.season.risk import gunfire_of
from race.timing.lap_estimate import estimate, scaled_wear, wear_to_empty
from rules.cars.parts import PARTS, Row
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.handling.push import PushRule
from rules.season.state import Career, Options
from rules.tables import load_table
from rules.units import MILE_M
from rules.wear import grip_per_gal

USUAL_KM = 20
FEWEST_LAPS, MOST_LAPS = 4, 12
"""A round of `USUAL_KM` has from so few laps to so many. A longer one may have more."""
SHORTEST_STINT_LAPS = 2
MOST_LAP_PCT = 30
"""However few the laps, none takes more of a set of hard tyres."""
USUAL_TANK_GAL = 25
RESERVE_LAPS = 0.5
"""The smallest tank lasts its stint and this much more, which covers the way from the grid."""


class RoundKind(Row, frozen=True):
    km: float
    fuel_miles: float
    tyres_pct: float
    fuel_stops: int


class _Table(Row, frozen=True):
    order: tuple[str, ...]
    kinds: dict[str, RoundKind]


_TABLE = load_table(__file__, "round_kinds.toml", _Table)
ORDER, KINDS = _TABLE.order, _TABLE.kinds


class Terms(NamedTuple):
    """All that a round asks of a car, the weather aside."""

    kind: str | None
    """A key of `KINDS`, or None where the rounds are alike."""
    laps: int
    wear: float
    tyre_x: float
    """Tyres wear at `wear` times this."""
    capped: bool
    """Every tank is blanked off, as `race.season.fuel` says."""
    level: Level
    push: bool
    """Drivers have a Push gauge."""
    gunfire: float
    """How hard cars are hit, as `race.season.risk` has it."""


def terms_of(career: Career, course: Course, round_: int | None = None) -> Terms:
    """Those of the next round, or of the one with this place in the calendar."""
    place = career.round if round_ is None else round_
    return _terms(course, career.options, ORDER[place % len(ORDER)])


def is_varied(options: Options) -> bool:
    """A rate of wear that the rules give stands in every round."""
    return options.rules.round_wear == "varied" and not options.rules.wear


def fuel_weighed(spec: CarSpec) -> CarSpec:
    """In varied rounds, grip goes by the fuel that is aboard.

    Elsewhere it goes by the fuel that has gone, which makes a big tank quick when it is half empty.
    """
    extra_gal = design_of(spec).fuel_gal - USUAL_TANK_GAL
    return replace(spec, grip_x=spec.grip_x - round(extra_gal * grip_per_gal(spec), 2))


@remembered(16)
def _terms(course: Course, options: Options, name: str) -> Terms:
    rules, kind = options.rules, KINDS[name]
    push, gunfire = PushRule.of(rules) is PushRule.GAUGE, gunfire_of(rules) * options.weapons
    racing = Level(options.level), push, gunfire
    if is_varied(options):
        laps = options.laps or _laps(course, kind.km)
        if laps < LEAST_LAPS or box_row(course) is None:
            name, kind = "sprint", KINDS["sprint"]
        wear, tyre_x = _rates(course, kind, laps)
        return Terms(name, laps, wear, tyre_x, False, *racing)
    laps = options.laps or _laps(course, USUAL_KM)
    capped = rules.round_wear == "capped" and not rules.wear
    wear = fuel_limit(course, laps, ()).wear if capped else rules.wear or scaled_wear(course, laps)
    return Terms(None, laps, wear, 1.0, capped, *racing)


def _laps(course: Course, km: float) -> int:
    most = max(round(MOST_LAPS * km / USUAL_KM), MOST_LAPS)
    return min(max(round(km * 1000 / course.road.length_m), FEWEST_LAPS), most)


def _rates(course: Course, kind: RoundKind, laps: int) -> tuple[float, float]:
    """The wear and the tyres' multiple of it. Neither makes anything last beyond its true life."""
    stints = min(max(laps // SHORTEST_STINT_LAPS, 1), kind.fuel_stops + 1)
    lap_miles = course.road.length_m / MILE_M
    stint_miles = (math.ceil(laps / stints) + RESERVE_LAPS) * lap_miles
    wear = min(
        wear_to_empty(kind.fuel_miles, laps * lap_miles),
        wear_to_empty(PARTS.f1.min_range_miles, stint_miles),
    )
    true_pct = laps * estimate(course, default_cars(course)[0]).use.tyre_percent
    tyres_pct = min(kind.tyres_pct, MOST_LAP_PCT * laps)
    return wear, round(max(tyres_pct / true_pct, 1.0) / wear, 3)
