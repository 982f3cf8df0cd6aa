"""A team's search for better designs: by forecast, by its own beliefs, and by what is winning."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from ai.season.designer import (
    CHANGES,
    Draft,
    alternatives,
    car_of,
    cheapest,
    is_legal,
    plain_cars,
    unbadged,
)
from ai.season.temperament import hunch, temperament
from ai.season.worth import MERIT_SHARE
from rules.cars.design import Design, Engine
from rules.cars.spec import CarSpec
from rules.house import HouseRules
from rules.season.modifying import bill, forbidden
from rules.season.scrutineering import fitted
from rules.season.standings import constructors
from rules.season.state import Career, Regulations, Team, TeamCar
from rules.season.suggestions import flagship


class Prospect(NamedTuple):
    """How a car would do in a year. One point is 1% of a race's time, and fewer are better."""

    times: list[float]
    """For each round of the calendar, on a clear road."""
    guns: float
    armour: float
    """What it loses for want of each."""


Forecaster = Callable[[CarSpec], Prospect]

PASSES = 2
CLIMBS = 4
"""A new car is sought from so many of the most promising engines."""
FAVOURITE_MERIT = 0.25
USELESS_GUNS = 1.0
"""Where nobody may fire, this outweighs any hunch."""
PLATING_STEP = 20
LEARNING_ROUNDS = 5
"""The winter's hunches fade over so many rounds."""
EVIDENCE_ROUNDS = 3
"""Until so many have been raced, it is last year's champion that is copied."""


class _Assessment(NamedTuple):
    times: tuple[float, ...]
    """For each round, how far it is behind par from there to the end of the year.

    Points go to the front, so its good rounds count for more than its bad ones.
    """
    prospect: Prospect
    parts: tuple[str, ...]
    """Those that a manager has hunches about."""


class Engineer:
    """Merit is in hundredths of a race's time. A `rate` is the dollars that a point is worth."""

    def __init__(self, career: Career, team: Team, forecast: Forecaster) -> None:
        self.career, self.team, self._forecast = career, team, forecast
        self._rules, self._beliefs = career.options.rules, temperament(career, team).beliefs
        self._round = min(career.round, len(career.calendar) - 1)
        self._doubt = max(1 - career.round / LEARNING_ROUNDS, 0)
        self._merits: dict[Design, float] = {}

    @cached_property
    def garage(self) -> list[TeamCar]:
        """The cars that may ever race, best first."""
        cars = (car for car in self.team.cars if not car.barred)
        return sorted(cars, key=self.merit_of, reverse=True)

    def merit_of(self, car: TeamCar) -> float:
        return self.merit(unbadged(car.design))

    def merit(self, design: Design) -> float:
        if (merit := self._merits.get(design)) is None:
            beliefs, (admired, admiration) = self._beliefs, self._admired
            known = _assess(design, self._rules, self.career.in_force, self._forecast)
            merit = -known.times[self._round] - beliefs.care * known.prospect.armour
            merit -= beliefs.aggression * known.prospect.guns
            if self.career.options.weapons:
                merit += FAVOURITE_MERIT * (design.weapons == beliefs.armament.weapons)
            elif design.weapons:
                merit -= USELESS_GUNS
            if self._doubt:
                merit += self._doubt * sum(hunch(self.career, self.team, p) for p in known.parts)
            self._merits[design] = merit = merit + admiration * (design == admired)
        return merit

    def new_car(self, budget: float, rate: float) -> Draft:
        """The best value within the budget, or the cheapest car there is if that buys none."""

        def profit(draft: Draft) -> float:
            return self.merit(draft.design) * rate - draft.cost

        seen = [unbadged(car.design) for car in self.garage[:1]] + self._to_copy
        drafts = [Draft(design, car_of(design, self._rules).sheet.cost) for design in seen]
        starts: dict[Engine, Draft] = {}
        for draft in sorted((*drafts, *plain_cars(self._rules)), key=profit, reverse=True):
            if draft.cost <= budget and len(starts) < CLIMBS:
                starts.setdefault(draft.design.engine, draft)

        def priced(draft: Draft, best: Draft) -> Draft | None:
            return draft if draft.cost <= budget else None

        found = (self._climb(start, priced, rate) for start in starts.values())
        return max(found, key=profit, default=cheapest(self._rules))

    def modification(self, car: TeamCar, budget: float, rate: float) -> Draft | None:
        """The best value among the changes that the car allows, if any is worth its parts."""
        old = unbadged(car.design)

        def priced(draft: Draft, best: Draft) -> Draft | None:
            new = draft.design
            if self.merit(new) <= self.merit(best.design) or forbidden(old, new):
                return None
            cost = sum(amount for _, amount in bill(old, new))
            return Draft(new, cost) if cost <= budget else None

        # Any change pays for the work on the body, so it does not count against the first one.
        unchanged = Draft(old, sum(amount for _, amount in bill(old, old)))
        copies = (priced(Draft(design, 0), unchanged) for design in self._to_copy)
        found = [self._climb(unchanged, priced, rate), *filter(None, copies)]
        best = max(found, key=lambda draft: self.merit(draft.design) * rate - draft.cost)
        return None if best.design == old else best

    def _climb(
        self, best: Draft, priced: Callable[[Draft, Draft], Draft | None], rate: float
    ) -> Draft:
        """Try one kind of change after another, keeping each that is worth its price."""
        for _ in range(PASSES):
            before = best
            for change in CHANGES:
                for each in alternatives(best.design, change, self._rules):
                    if draft := priced(each, best):
                        gain = self.merit(draft.design) - self.merit(best.design)
                        pays = gain * rate > draft.cost - best.cost
                        best = draft if pays and is_legal(draft.design, self._rules) else best
            if best is before:
                break
        return best

    @property
    def _to_copy(self) -> list[Design]:
        return [design] if (design := self._admired[0]) else []

    @cached_property
    def _admired(self) -> tuple[Design | None, float]:
        """The leading team's car, and the merit that it is credited with for outscoring ours."""
        career = self.career
        last_year = career.history[-1].teams if career.history else ()
        table = constructors(career) if career.round >= EVIDENCE_ROUNDS else last_year
        if not (table and table[0].points and (design := flagship(career, table[0].id))):
            return None, 0.0
        ours = sum(row.points for row in table if row.id == self.team.id)
        return unbadged(design), self._beliefs.imitation * (1 - ours / table[0].points)


@lru_cache(maxsize=8192)
def _assess(
    design: Design, rules: HouseRules, regulations: Regulations, forecast: Forecaster
) -> _Assessment:
    """Development is left out, since it adds alike to any design."""
    prospect = forecast(fitted(car_of(design, rules), regulations).spec)
    rounds = zip(prospect.times, _par(rules, regulations, forecast), strict=True)
    scores = [math.exp(MERIT_SHARE * (par - time)) for time, par in rounds]
    totals = enumerate(accumulate(reversed(scores)), 1)
    means = [-math.log(total / count) / MERIT_SHARE for count, total in totals]
    return _Assessment(tuple(means[::-1]), prospect, _parts(design))


@lru_cache(maxsize=8)
def _par(rules: HouseRules, regulations: Regulations, forecast: Forecaster) -> list[float]:
    """The best time of any plain car in each round."""
    cars = (fitted(car_of(draft.design, rules), regulations) for draft in plain_cars(rules))
    return [min(times) for times in zip(*(forecast(car.spec).times for car in cars), strict=True)]


def _parts(design: Design) -> tuple[str, ...]:
    return (
        f"{design.engine.cid} cid",
        f"{design.wheels.count} wheels",
        f"{design.wheels.front.tyres} tyres",
        f"{design.tank and design.tank.type} tank",
        f"{design.armour.material} armour",
        f"{design.armour.points // PLATING_STEP} steps of armour",
        " ".join(f"{each.type} {each.mount}" for each in design.weapons),
    )
