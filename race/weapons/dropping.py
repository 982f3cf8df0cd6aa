"""Dropped weapons at work: the equipment that lays counters behind, beside and beneath a car."""

import cmath
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ai import dropping
from ai.levels import Level
from maps.course import Course
from physics.fleet import Fleet
from race.frames.frame import PitPhase
from race.setup import Setup
from race.state import RaceState
from race.weapons.road_hazards import RoadHazards
from race.weapons.targeting import NOBODY
from rules.cars.design import Weapon
from rules.combat.arsenal import Armed
from rules.combat.counters import DROPPING, Counter, CounterRules, counter_of
from rules.combat.figures import TO_HIT
from rules.combat.usables import Usable
from rules.damage.fresh import design_of
from rules.events import Drop, Event, Shot
from rules.units import MPS_PER_MPH

LOOK_EVERY = 3
"""An AI driver looks in the mirrors at one in this many tenths of a second."""
MIRRORS_M = 250.0
CHASING_MPS = 8.0
CORNERING_MPS2 = 5.0
_SLACK_S = 1e-6


class Placing(NamedTuple):
    kind: Counter
    position: complex
    heading: float


def placing(weapon: Weapon, rules: CounterRules, position: complex, heading: float) -> Placing:
    """What a weapon would lay, and where, from a car that is here."""
    kind = counter_of(weapon)
    return Placing(
        kind, position + rules.place_m(kind, weapon.mount) * cmath.rect(1, heading), heading
    )


def interval_s(speed_mps: float) -> float:
    """The least time between two drops from one weapon."""
    return DROPPING.every_s[speed_mps < TO_HIT.stopped_under_mph * MPS_PER_MPH]


class Droppers:
    """An `Equipment`."""

    def __init__(
        self,
        course: Course,
        setup: Setup,
        state: RaceState,
        fleet: Fleet,
        hazards: RoadHazards,
        is_live: Callable[[int], bool],
    ) -> None:
        """`is_live` says whether a car may fire and be fired at."""
        self._setup, self._state, self._fleet, self._hazards = setup, state, fleet, hazards
        self._is_live, self._rules = is_live, hazards.counters.rules
        self._lap_m, self._restraint = course.road.length_m, setup.restraint(course)
        cars = zip(setup.entrants, state.damage.conditions, state.targeting.arsenals, strict=True)
        self._armed = [
            Armed(design_of(each.car), parts, loads, setup.rules) for each, parts, loads in cars
        ]

    def left(self, car: int, thing: Usable) -> int:
        return max(map(self._armed[car].shots_in, thing.parts))

    def shots_in(self, car: int, weapon: int) -> int:
        return self._armed[car].shots_in(weapon)

    def is_ready(self, car: int, thing: Usable) -> bool:
        racing = self._is_live(car) and self._state.pits.phase.item(car) <= PitPhase.CALLED
        return racing and self._fleet.can_fire(car)

    def use(self, car: int, thing: Usable, time_s: float, *, held: bool) -> list[Event]:
        """On automatic it needs nobody's firing action."""
        weapons = self._cycled(car, thing.parts, time_s)
        if weapons and self._rules.takes_action and not held and not self._act(car, time_s):
            return []
        return [self._drop(car, weapon, time_s) for weapon in weapons]

    def follow(self, events: Iterable[Event]) -> list[Event]:
        """A dropped weapon that is linked to a gun drops as that fires."""
        drops: list[Event] = []
        for shot in (event for event in events if isinstance(event, Shot)):
            car, fitted = shot.car, self._armed[shot.car].design.weapons
            guns = zip(fitted, self._state.targeting.arsenals[car].guns, strict=True)
            fired = (w for w, gun in guns if gun.fired_s == shot.time_s and not w.dropped)
            links = {link for weapon in fired for link in weapon.links}
            linked = [n for n, each in enumerate(fitted) if each.dropped and links & {*each.links}]
            drops += [
                self._drop(car, n, shot.time_s) for n in self._cycled(car, linked, shot.time_s)
            ]
        return drops

    def is_wanted(
        self, car: int, thing: Usable, level: Level, time_s: float, *, held: bool
    ) -> bool:
        began_s, character = self._hazards.state.burst_s, self._setup.entrants[car].character
        since_s = time_s - began_s.item(car)
        if held:
            return since_s < dropping.burst_s(character)
        looks = (round(time_s * 10) + car) % LOOK_EVERY == 0
        if wanted := looks and self._is_worth_it(car, thing, level, since_s):
            began_s[car] = time_s
        return wanted

    def is_advised(self, car: int, thing: Usable, level: Level, time_s: float) -> bool:
        """Whether an AI driver who looked in a person's mirrors now would drop the thing."""
        armed = self._armed[car]
        guns = zip(armed.design.weapons, armed.arsenal.guns, strict=True)
        dropped_s = max(gun.fired_s for weapon, gun in guns if weapon.dropped)
        return self._is_worth_it(car, thing, level, time_s - dropped_s)

    def _is_worth_it(self, car: int, thing: Usable, level: Level, since_s: float) -> bool:
        character = self._setup.entrants[car].character
        waits = since_s / (dropping.wait_s(level, character) * self._restraint)
        if waits < 1 or not (self.left(car, thing) and self.is_ready(car, thing)):
            return False
        chasers, bodies = list(self._chasers(car)), self._state.fleet.bodies
        cornering = abs(bodies.velocity.item(car) * bodies.yaw_rate.item(car)) > CORNERING_MPS2
        for kind in map(Counter.named, thing.names):
            ready_s = self._rules.ready_s.item(kind)
            if dropping.is_worth_dropping(
                kind, level, chasers, ready_s, waits, cornering=cornering
            ):
                return True
        return False

    def _chasers(self, car: int) -> Iterator[dropping.Chaser]:
        state = self._state
        behind_m = (state.timing.station_m[car] - state.timing.station_m) % self._lap_m
        for other in (behind_m < MIRRORS_M).nonzero()[0].tolist():
            speed_mps = abs(state.fleet.bodies.velocity.item(other))
            if other != car and speed_mps > CHASING_MPS and self._is_live(other):
                aiming = state.targeting.target.item(other) == car
                yield dropping.Chaser(behind_m.item(other) / speed_mps, aiming)

    def _cycled(self, car: int, weapons: Iterable[int], time_s: float) -> list[int]:
        """Those that can drop now."""
        guns = self._state.targeting.arsenals[car].guns
        due_s = time_s - interval_s(abs(self._state.fleet.bodies.velocity.item(car))) + _SLACK_S
        return [n for n in weapons if guns[n].fired_s <= due_s and self.shots_in(car, n)]

    def _act(self, car: int, time_s: float) -> bool:
        """Spend a firing action, if any of the crew has one."""
        armed = self._armed[car]
        for member in range(len(armed.design.crew)):
            if armed.condition.conscious(member) and armed.may_act(member, time_s):
                armed.arsenal.acted_s[member] = time_s
                return True
        return False

    def _drop(self, car: int, weapon: int, time_s: float) -> Drop:
        armed, bodies = self._armed[car], self._state.fleet.bodies
        armed.spend(weapon, NOBODY, time_s, self._state.dice)
        fitted, rounds = armed.design.weapons[weapon], armed.arsenal.guns[weapon].last_round
        laid = placing(fitted, self._rules, bodies.position.item(car), bodies.heading.item(car))
        self._hazards.lay(car, *laid, rounds, time_s)
        return Drop(time_s, car, laid.kind.label, fitted.type, fitted.mount)
