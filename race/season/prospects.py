"""The forecast that managers design by: a car's time in each round of a career's calendar."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from ai.season.engineer import Forecaster, Prospect
from maps.catalogue import FIRST_MAP, SHIPPED
from maps.course import Course
from race.lapchart.planning import lap_inches
from race.season.forecast import forecast
from race.season.risk import armour_delay, guns_delay, risk_of
from race.season.terms import Terms, terms_of
from race.season.venues import on_calendar
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.lapchart.figures import FIGURES
from rules.lapchart.sheet_figures import base_rating_of
from rules.season.state import Career
from store.errors import FileError

Loader = Callable[[str], Course]
RATING_POINT, SIX_WHEELS, GUNS_X = 0.0008, 0.018, 2.2
"""Places in a close field do not go by time on a clear road alone. As fitted to simulated rounds,
a point of base rating gains this share of a race, six wheels lose this, and guns count more."""
RETIREMENT = 0.08
"""Not finishing costs as much in points and repairs as being slower by this share of a race."""


def forecaster(career: Career, load: Loader = on_calendar) -> Forecaster:
    """The same calendar gives the same object, so that what is worked out from it can be kept."""
    courses = _courses(tuple(each.circuit for each in career.calendar), load)
    rounds = tuple((course, terms_of(career, course, n)) for n, course in enumerate(courses))
    return _forecaster(rounds, career.options.rules.circuit_pace)


@lru_cache(maxsize=2)
def _courses(names: tuple[str, ...], load: Loader) -> list[Course]:
    """A circuit that cannot be raced is reckoned as the first of the shipped ones."""
    found: dict[str, Course] = {}
    for name in set(names):
        with suppress(FileError):
            if (course := load(name)).kind == "circuit":
                found[name] = course
    missing = (name for name in set(names) if name not in found)
    found |= {name: load(str(SHIPPED / f"{FIRST_MAP}.tmx")) for name in missing}
    return [found[name] for name in names]


@lru_cache(maxsize=2)
def _forecaster(rounds: tuple[tuple[Course, Terms], ...], circuit_pace: bool) -> Forecaster:
    distinct = list(dict.fromkeys(rounds))
    places = [distinct.index(each) for each in rounds]
    length = _driven_s if circuit_pace else _charted_laps

    gunfire = rounds[0][1].gunfire

    def prospect(spec: CarSpec) -> Prospect:
        design = design_of(spec)
        each = [100 * math.log(length(course, terms, spec)) for course, terms in distinct]
        frailty = armour_delay(design, gunfire) + RETIREMENT * risk_of(design, gunfire)
        guns = GUNS_X * guns_delay(design, gunfire)
        return Prospect([each[at] for at in places], 100 * guns, 100 * frailty)

    return prospect


def _driven_s(course: Course, terms: Terms, spec: CarSpec) -> float:
    traffic = SIX_WHEELS * (design_of(spec).wheels.count > 4) - RATING_POINT * base_rating_of(spec)
    return forecast(course, terms, spec).race_s * math.exp(traffic)


def _charted_laps(course: Course, terms: Terms, spec: CarSpec) -> float:
    """The time, in laps of a car with no rating, where simulated rounds go by the base rating."""
    inches = lap_inches(course)
    lost = forecast(course, terms, spec).stops * FIGURES.pits.lane
    return (terms.laps * inches + lost) / (inches + base_rating_of(spec) / FIGURES.rating.divisor)
