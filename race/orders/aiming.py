"""The shot that an order would give, weighed by the race's own gunnery with the safety on."""

from copy import deepcopy
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from physics.fleet import Fleet
from race.orders.order import Order
from race.race import Race
from race.weapons.gunnery import Gunnery
from race.weapons.targeting import NOBODY
from rules.combat.aim import Hold
from rules.combat.firing import ShotPlan
from rules.events import Event


class ShotForecast(NamedTuple):
    target: int
    chance: float
    hold: Hold


NO_SHOT = ShotForecast(NOBODY, 0.0, Hold.UNARMED)


class GunneryForecast(Gunnery):
    """Forecasts one car's shots. It aims with a copy of the race's targeting, and never fires."""

    def __init__(self, race: Race, car: int) -> None:
        self._race, self._car = race, car
        entrants = list(race.setup.entrants)
        entrants[car] = replace(entrants[car], level=None)
        setup, state = replace(race.setup, entrants=tuple(entrants)), race.state
        targeting = replace(deepcopy(state.targeting), arsenals=state.targeting.arsenals)
        super().__init__(race.course, setup, race.fleet, race.damage, state.timing, targeting)

    def is_loaded(self, time_s: float) -> bool:
        armed = self._armed[self._car]
        return armed.condition.driver is None or armed.may_act(armed.condition.driver, time_s)

    def prospect(self, order: Order, fleet: Fleet, time_s: float) -> ShotForecast:
        """The shot's chances with the cars where `fleet` has them."""
        car = self._car
        if car not in self._cars:
            return NO_SHOT
        self._take_up(order, fleet)
        self._look(car, time_s)
        targeting = self.targeting
        return ShotForecast(
            int(targeting.target[car]), float(targeting.chance[car]), Hold(targeting.hold[car])
        )

    def next_target(self, order: Order, marked: int) -> int:
        self._take_up(order, self._race.fleet)
        self.targeting.target[self._car] = marked
        self._survey(self._race.time_s)
        self._choose_next(self._car)
        return int(self.targeting.chosen[self._car])

    def _take_up(self, order: Order, fleet: Fleet) -> None:
        live, targeting, car = self._race.state.targeting, self.targeting, self._car
        targeting.free, targeting.marks[car] = live.free, deepcopy(live.marks[car])
        targeting.chosen[car], targeting.aim[car] = order.target, order.aim
        self._fleet, self._time_s = fleet, -np.inf
        self._duties.clear()

    def _fire(self, car: int, plan: ShotPlan) -> list[Event]:
        return []
