"""The shots that an order would give and take, weighed by the race's gunnery with the safety on."""

from copy import deepcopy
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ai.steering import DECISION_S
from physics.fleet import Fleet
from race.orders.order import Order
from race.race import Race
from race.weapons.gunnery import Gunnery
from race.weapons.marking import Gunner, Mark
from race.weapons.targeting import NOBODY
from race.weapons.threats import Threats
from rules.combat.aim import Aim, Hold
from rules.combat.firing import ShotPlan, chance_of
from rules.events import Event


class AimedRoll(NamedTuple):
    """The roll to hit of the surest weapon."""

    weapon: str
    needs: int
    modifiers: dict[str, int]
    guides: bool
    """It is a targeting laser's, and the rockets must then hit too."""


class ShotForecast(NamedTuple):
    target: int
    chance: float
    hold: Hold
    lined_up: float = 0.0
    roll: AimedRoll | None = None


class Incoming(NamedTuple):
    """A shot that is being aimed at the car, and its chance when it is due or the turn ends."""

    firer: int
    chance: float


NO_SHOT = ShotForecast(NOBODY, 0.0, Hold.UNARMED)


class GunneryForecast(Gunnery):
    """Forecasts one car's fight. It aims with a copy of the race's targeting, and never fires."""

    def __init__(self, race: Race, car: int) -> None:
        self._race, self._car = race, car
        entrants = list(race.setup.entrants)
        entrants[car] = replace(entrants[car], level=None)
        setup, state = replace(race.setup, entrants=tuple(entrants)), race.state
        targeting = replace(deepcopy(state.targeting), arsenals=state.targeting.arsenals)
        super().__init__(
            race.course, setup, state, race.fleet, race.damage, race.hazards, targeting
        )
        self._threats = Threats(targeting, self._levels, None)
        self._incoming: dict[int, float] = {}
        self._plan: ShotPlan | None = None
        self._station_m = state.driver_state.station_m

    @property
    def incoming(self) -> tuple[Incoming, ...]:
        """The likeliest first."""
        shots = map(Incoming._make, self._incoming.items())
        return tuple(sorted(shots, key=lambda shot: -shot.chance))

    def is_loaded(self, time_s: float) -> bool:
        armed = self._armed[self._car]
        return armed.condition.driver is None or armed.may_act(armed.condition.driver, time_s)

    def take_up(self, order: Order, fleet: Fleet) -> None:
        """Start from the race as it is, with the cars to be moved by `fleet`."""
        live, targeting, car = self._race.state.targeting, self.targeting, self._car
        targeting.free, targeting.swerves = live.free, deepcopy(live.swerves)
        for name in ("aiming_at", "aiming_until_s", "aiming_chance"):
            setattr(targeting, name, getattr(live, name).copy())
        firers = (live.aiming_at == car).nonzero()[0].tolist()
        for each in (car, *firers):
            targeting.marks[each] = deepcopy(live.marks[each])
        targeting.chosen[car], targeting.aim[car] = order.target, order.aim
        self._incoming = {firer: live.aiming_chance.item(firer) for firer in firers}
        self._fleet, self._station_m = fleet, self._race.state.driver_state.station_m
        self._sights.look_at(fleet)
        self._duties.clear()

    def watch_cars(self) -> None:
        """Call it where the race's drivers would decide: the crews see who is swerving."""
        bodies, self._station_m = self._fleet.state.bodies, self._station_m.copy()
        offset_m = np.zeros(len(self._station_m))
        routes = [self._race.ai_drivers.lanes_of(car)[0].route for car in range(len(offset_m))]
        for route in dict.fromkeys(routes):
            cars = [car for car, each in enumerate(routes) if each is route]
            where = route.locate(bodies.position[cars], self._station_m[cars])
            self._station_m[cars], offset_m[cars] = where
        self.watch_swerves(offset_m, self._race.time_s)

    def follow_incoming(self, time_s: float) -> None:
        """Call it where the race's crews would look: those who aim at the car keep their aim."""
        self._sights.survey(time_s)
        for firer in self._incoming:
            if self._is_due(firer, time_s - DECISION_S) and self._levels[firer]:
                continue
            for member, salvos in self._duties_of(firer).items():
                lock = self.targeting.marks[firer][member]
                if lock.target == self._car:
                    who, aim = Gunner(firer, member, salvos, lock), lock.aim or Aim.BODY
                    plan = self._marking.follow(who, self._car, aim, None).plan
                    self._incoming[firer] = plan.chance if plan else 0.0

    def prospect(self, time_s: float) -> ShotForecast:
        """The chances of the car's own shot at this moment."""
        car, shown = self._car, self.targeting
        if car not in self._cars:
            return NO_SHOT
        self._plan = None
        self._look(car, time_s)
        target, hold = shown.target.item(car), Hold(shown.hold.item(car))
        chance, lined_up = shown.chance.item(car), shown.lined_up.item(car)
        return ShotForecast(target, chance, hold, lined_up, self._surest_roll())

    def next_target(self, order: Order, marked: int) -> int:
        self.take_up(order, self._race.fleet)
        self.targeting.target[self._car] = marked
        self._sights.survey(self._race.time_s)
        self._marking.choose_next(self._car)
        return self.targeting.chosen.item(self._car)

    def _surest_roll(self) -> AimedRoll | None:
        armed, attempts = self._armed[self._car], self._plan.attempts if self._plan else []
        if not attempts:
            return None
        weapon, modifiers, guides = max(attempts, key=partial(chance_of, armed))
        name, needs = armed.design.weapons[weapon].type, armed.types[weapon].to_hit
        return AimedRoll(name, needs, modifiers, bool(guides))

    def _show(self, car: int, mark: Mark, lined_up: float) -> None:
        super()._show(car, mark, lined_up)
        self._plan = mark.plan

    def _fire(self, plan: ShotPlan) -> list[Event]:
        return []
