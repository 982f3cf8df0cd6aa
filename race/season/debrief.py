"""Why a car finished a round where it did: its gap to the winner, split by cause."""

from typing import NamedTuple

from maps.course import Course
from race.lapchart.state import MODE
from race.season.comparison import Comparison, Contender, Loss, Want, chief
from race.season.risk import guns_delay, is_thinly_armoured
from race.timing.incidents import Incidents
from race.timing.results import Result
from race.weekend.weekend import Weekend
from rules.damage.fresh import design_of
from rules.season.entries import starters
from rules.season.scrutineering import as_raced
from rules.season.state import Career

TELLING_HITS = 3


class Gap(NamedTuple):
    """The four losses add up to the whole. Those of the car and the driver are forecasts."""

    to: Result
    """The winner or, for the winner, the runner-up."""
    car: Loss
    driver: Loss
    stops: Loss
    racing: Loss
    """All the rest: traffic, fights, mistakes, penalties, the weather and the Safety Car."""
    by_hand: bool
    """A person was at the wheel, so the driver's part is in `racing`."""

    @property
    def losses(self) -> list[Loss]:
        return [self.car, self.driver, self.stops, self.racing]

    @property
    def seconds(self) -> float:
        return sum(each.seconds for each in self.losses)


class Debrief(NamedTuple):
    result: Result
    incidents: Incidents
    gap: Gap | None
    """None if it did not finish, or nobody else did."""
    want: Want | None
    range_miles: int | None
    """The range that would have saved it a stop."""


def debriefs(before: Career, course: Course, weekend: Weekend) -> dict[int, Debrief]:
    """By driver's id, for all who started. `before` is the career as the round began."""
    if (outcome := weekend.outcome) is None:
        raise ValueError("the race is not over")
    charted = outcome.summary["mode"] == MODE
    field, cars, drivers = starters(before), [], []
    for car in weekend.starters:
        starter = field[car]
        raced = starter.spare if car in weekend.in_spare and starter.spare else starter.car
        spec = as_raced(before, starter.team, raced.design).spec
        cars.append(Contender(spec, starter.skills.driver))
        drivers.append(starter.driver.id)
    compare = Comparison.of(before, course, cars, charted=charted)
    befell = [outcome.incidents.get(car, Incidents()) for car in range(len(cars))]
    home = [result for result in outcome.results if result.time is not None]

    def debrief(result: Result) -> Debrief:
        own = result.index
        in_fights = _want_in_fights(cars[own], befell[own], compare, out=result not in home)
        other = next((each for each in home if each is not result), None)
        gap, want, by_hand = None, in_fights, not (charted or result.ai)
        if other and result in home:
            gap = _gap(compare, result, other, cars, befell, in_fights, by_hand=by_hand)
            want = chief(gap.losses, result.time or 0.0) if result is not home[0] else None
        return Debrief(result, befell[own], gap, want, compare.range_miles(cars[own]))

    return {drivers[result.index]: debrief(result) for result in outcome.results}


def _gap(
    compare: Comparison,
    result: Result,
    other: Result,
    cars: list[Contender],
    befell: list[Incidents],
    in_fights: Want | None,
    *,
    by_hand: bool,
) -> Gap:
    ours, theirs = cars[result.index], cars[other.index]
    car = compare.car(ours, theirs)
    driver = Loss(0.0) if by_hand else compare.driver(ours, theirs)
    stops = Loss(befell[result.index].pit_s - befell[other.index].pit_s)
    if result.pit_stops > other.pit_stops:
        stops = stops._replace(want=compare.why_more_stops(ours, theirs))
    laps = max(result.laps, other.laps)
    whole_s = _time_for(laps, result, befell) - _time_for(laps, other, befell)
    racing = Loss(whole_s - car.seconds - driver.seconds - stops.seconds, in_fights)
    return Gap(other, car, driver, stops, racing, by_hand)


def _time_for(laps: int, result: Result, befell: list[Incidents]) -> float:
    """A lapped car is given its mean lap for each that it did not drive."""
    time_s = result.time or 0.0
    lap_s = (time_s - befell[result.index].pit_s - result.penalty) / max(result.laps, 1)
    return time_s + (laps - result.laps) * lap_s


def _want_in_fights(
    car: Contender, befell: Incidents, compare: Comparison, *, out: bool
) -> Want | None:
    design, gunfire = design_of(car.spec), compare.terms.gunfire
    if befell.hits_taken < (1 if out else TELLING_HITS):
        return None
    if is_thinly_armoured(design, gunfire):
        return Want.ARMOUR
    outgunned = befell.hits_taken > befell.hits_dealt and guns_delay(design, gunfire)
    return Want.GUNS if outgunned else None
