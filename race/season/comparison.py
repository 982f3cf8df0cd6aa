"""Where one car and its driver lose a round's time to another, and what would win it back."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from maps.course import Course
from race.grid.default_cars import default_cars
from race.lapchart.planning import lap_inches
from race.season.forecast import Forecast, forecast, range_to_save_a_stop
from race.season.risk import armour_delay, gunfire_among, guns_delay, is_thinly_armoured
from race.season.terms import Terms, terms_of
from race.timing.lap_estimate import estimate
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.lapchart.figures import FIGURES, Pace
from rules.lapchart.sheet_figures import base_rating_of, final_rating
from rules.season.state import Career
from rules.wear import tyre_rate

TELLING_SHARE = 0.003
"""A want that costs less of a race than this is not worth naming."""
RETIRING_SHARE = 0.2
"""To retire is as bad as to lose this share of the race's time."""


class Want(Enum):
    """What a team can buy more of."""

    TOP_SPEED = auto()
    ACCELERATION = auto()
    BRAKING = auto()
    GRIP = auto()
    DEVELOPMENT = auto()
    RATING = auto()
    TYRE_LIFE = auto()
    RANGE = auto()
    DRIVER = auto()
    ARMOUR = auto()
    GUNS = auto()


_FIGURES = {
    Want.TOP_SPEED: ("top_speed_mph",),
    Want.ACCELERATION: ("acceleration_mph",),
    Want.BRAKING: ("safe_braking_mph",),
    Want.GRIP: ("handling_class", "fast_handling_class"),
    Want.DEVELOPMENT: ("grip_x",),
}


class Contender(NamedTuple):
    spec: CarSpec
    """As it goes to the grid, on the tyres that it was built with."""
    skill: int


class Loss(NamedTuple):
    seconds: float
    """A gain is below 0."""
    want: Want | None = None


class Comparison(NamedTuple):
    course: Course
    terms: Terms
    by_rating: bool
    """The round is on a chart that goes by ratings."""

    @staticmethod
    def of(
        career: Career, course: Course, field: Iterable[Contender], *, charted: bool
    ) -> "Comparison":
        """For the next round, under fire from this field."""
        terms = terms_of(career, course)
        gunfire = gunfire_among(terms.gunfire, (design_of(car.spec) for car in field))
        by_rating = charted and not career.options.rules.circuit_pace
        return Comparison(course, terms._replace(gunfire=gunfire), by_rating)

    def forecast(self, car: Contender) -> Forecast:
        return forecast(self.course, self.terms, *car)

    def race_s(self, car: Contender) -> float:
        """With its stops and its fights."""
        ahead = self.forecast(car)
        return ahead.total_s - ahead.lap_s * self.terms.laps + self._laps_s(car)

    def merit(self, car: Contender) -> float:
        """The higher the better, by its time and its risk."""
        return -self.race_s(car) * (1 + RETIRING_SHARE * self.forecast(car).risk)

    def car(self, ours: Contender, theirs: Contender) -> Loss:
        """What our car loses on the road, with our driver in both."""
        own_s = self._laps_s(ours)
        lost_s = own_s - self._laps_s(Contender(theirs.spec, ours.skill))
        if self.by_rating:
            return Loss(lost_s, Want.RATING)
        gains, race_s = {}, self.race_s(ours)
        for want, names in _FIGURES.items():
            spec = replace(ours.spec, **{name: getattr(theirs.spec, name) for name in names})
            gains[want] = race_s - self.race_s(Contender(spec, ours.skill))
        if _wears_faster(ours, theirs):
            gains[Want.TYRE_LIFE] = lost_s - sum(gains.values())
        want = max(gains, key=gains.__getitem__)
        return Loss(lost_s, want if gains[want] > 0 else None)

    def driver(self, ours: Contender, theirs: Contender) -> Loss:
        """What our driver loses, with both in their car."""
        lost_s = self._laps_s(Contender(theirs.spec, ours.skill)) - self._laps_s(theirs)
        return Loss(lost_s, Want.DRIVER)

    def why_more_stops(self, ours: Contender, theirs: Contender) -> Want | None:
        """None if it is not for anything in our design."""
        if self.forecast(ours).stops <= self.forecast(theirs).stops:
            return None
        if self.range_miles(ours):
            return Want.RANGE
        return Want.TYRE_LIFE if _wears_faster(ours, theirs) else None

    def range_miles(self, car: Contender) -> int | None:
        """The range that would save it a stop."""
        return range_to_save_a_stop(self.course, self.terms, car.spec)

    def chief_want(self, ours: Contender, theirs: Contender | None) -> Want | None:
        """What would gain most on that car before the race, or on any if it is None."""
        own, design, gunfire = self.forecast(ours), design_of(ours.spec), self.terms.gunfire
        pit_s = own.race_s - own.lap_s * self.terms.laps
        losses = [Loss(pit_s / own.stops, Want.RANGE)] if self.range_miles(ours) else []
        if is_thinly_armoured(design, gunfire):
            delay = armour_delay(design, gunfire) + RETIRING_SHARE * own.risk
            losses += [Loss(own.race_s * delay, Want.ARMOUR)]
        if theirs:
            other = self.forecast(theirs)
            stops_s = pit_s - (other.race_s - other.lap_s * self.terms.laps)
            unarmed = guns_delay(design, gunfire) - guns_delay(design_of(theirs.spec), gunfire)
            losses += [self.car(ours, theirs), self.driver(ours, theirs)]
            losses += [Loss(stops_s, self.why_more_stops(ours, theirs))]
            losses += [Loss(own.race_s * unarmed, Want.GUNS)]
        return chief(losses, own.race_s)

    def _laps_s(self, car: Contender) -> float:
        """The time on the road. By ratings, only the differences between cars mean anything."""
        if not self.by_rating:
            return self.forecast(car).lap_s * self.terms.laps
        inches = lap_inches(self.course)
        gain = final_rating(base_rating_of(car.spec), car.skill) * FIGURES.paces[Pace.PUSH].times
        usual_s = estimate(self.course, default_cars(self.course)[0]).lap_s
        return self.terms.laps * usual_s * (1 - gain / inches)


def chief(losses: list[Loss], race_s: float) -> Want | None:
    """The want behind the greatest loss that has one."""
    telling = (each for each in losses if each.want and each.seconds > TELLING_SHARE * race_s)
    return max(telling, key=lambda each: each.seconds, default=Loss(0.0)).want


def _wears_faster(ours: Contender, theirs: Contender) -> bool:
    return tyre_rate(design_of(ours.spec)) > tyre_rate(design_of(theirs.spec))
