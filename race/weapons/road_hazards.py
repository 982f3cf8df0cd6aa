"""What the counters on the road do to the cars that meet them, and to the shots through them."""

from itertools import compress

import numpy as np

from ai.driver_view import Hazards
from ai.dropping import DANGER_S
from ai.traffic import THROUGH_SMOKE_M
from maps.course import MAX_CARS
from physics.controls import TICK_S
from race.damage.damage import Damage
from race.damage.events import DamageSource
from race.frames.frame import NEVER_S, PitPhase
from race.setup import Setup
from race.state import RaceState
from race.weapons.counters import Counters, Touch
from race.weapons.drop_state import Heat, pass_key
from rules.arrays import Flags, Ints
from rules.cars.parts import PARTS
from rules.combat.counter_damage import harm, harm_bystander
from rules.combat.counters import DROPPING, TYPES, Counter, CounterRules, clean_again_s
from rules.combat.figures import TURN_S
from rules.damage.condition import CORNERS
from rules.events import Event, RunOver
from rules.motion import Motion
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M, INCH_M

SMOKE = "smoke"
_DANGERS_S = np.array([DANGER_S.get(kind, 0.0) for kind in Counter])
_TYRES_M = (
    np.array([1, 1, -1, -1]) * 0.35 * CAR_LENGTH_M + np.array([-1j, 1j] * 2) * CAR_WIDTH_M / 2
)
"""Where each of the `CORNERS` is, as ahead + i right."""
_CALLED = PitPhase.CALLED.value


class RoadHazards:
    """A race has one only if a car in it has a dropped weapon."""

    def __init__(self, setup: Setup, race: RaceState, damage: Damage) -> None:
        self.state, self._race, self._damage = race.drops, race, damage
        self.counters = Counters(race.drops.counters, CounterRules.of(setup.rules))
        self._seen: tuple[Ints, Hazards] | None = None

    def live_decks(self) -> Ints:
        """Each car's deck, or 0 for one that no counter can touch."""
        race = self._race
        live = race.timing.racing & ~race.fleet.ghost & race.targeting.free & (race.wrecks.out == 0)
        decks: Ints = race.fleet.deck * (live & (race.pits.phase <= _CALLED))
        for car, crash in race.fleet.control_checks.crashes.items():
            decks[car] *= crash.motion is not Motion.VAULT
        decks[list(race.fleet.hops)] = 0
        return decks

    def lay(
        self, car: int, kind: Counter, position: complex, heading: float, rounds: str, time_s: float
    ) -> None:
        """The car that lays it counts as having passed it."""
        race, state = self._race, self.state
        slot = self.counters.lay(kind, car, position, heading, race.fleet.deck.item(car), time_s)
        behind_m = abs(position - race.fleet.bodies.position.item(car))
        state.counters.station_m[slot] = race.driver_state.station_m[car] - behind_m
        state.counters.per_die[slot] = PARTS.rounds[rounds].damage_per_die
        state.passes = {key: at for key, at in state.passes.items() if key // MAX_CARS != slot}
        state.passes[pass_key(slot, car)] = time_s

    def patrol(self, time_s: float, since_s: float, *, cold: bool) -> list[Event]:
        """Cars meet counters. While the race is `cold`, the marshals sweep them all up."""
        state, counters = self.state, self.counters
        if cold and len(counters.slots):
            counters.remove(counters.slots)
        counters.expire(time_s)
        before, state.passes, events = state.passes, {}, list[Event]()
        if not len(counters.slots):
            return events
        for touch in counters.touches(self._race.fleet.bodies, self.live_decks(), since_s):
            key, kind = pass_key(touch.slot, touch.car), state.counters.kind.item(touch.slot)
            state.passes[key] = acted_s = before.get(key, time_s)
            if kind and counters.is_ready(touch.slot, time_s):
                again = TYPES[kind].burns and time_s - acted_s > TURN_S - TICK_S / 2
                if afresh := again or key not in before:
                    state.passes[key] = time_s
                events += self._meet(touch, time_s, afresh=afresh)
        return events

    def begin_turn(self) -> None:
        """The heat of flames lingers. A wreck's heat and paint do not pass to its spare."""
        state, out = self.state, self._race.wrecks.out
        state.painted_s[out > 0] = NEVER_S
        state.lingering = [heat for heat in state.lingering if heat.turns and not out[heat.car]]
        for heat in state.lingering:
            self._race.damage.conditions[heat.car].heat += heat.modifier
            heat.turns -= 1

    def seen(self, time_s: float) -> Hazards | None:
        """The counters as a driver sees them. None if the road is clear."""
        if not len(slots := self.counters.slots):
            return None
        counters, rules = self.state.counters, self.counters.rules
        if self._seen is None or self._seen[0] is not slots:
            kind = counters.kind[slots]
            hazards = Hazards(
                counters.position[slots],
                counters.station_m[slots],
                rules.half_m[kind] + rules.near_m[kind] * (1 + 1j),
                _DANGERS_S[kind],
                np.zeros(len(slots)),
                counters.deck[slots],
            )
            self._seen = slots, hazards
        return self._seen[1]._replace(age_s=time_s - counters.laid_s[slots])

    def hidden(self) -> Flags | None:
        """The cars that are in smoke. None if there is none."""
        return self.counters.in_smoke(self._race.fleet.bodies.position, self._race.fleet.deck)

    def hides(self, target: int, range_m: float) -> bool:
        """Whether smoke keeps a car from being seen from so far off."""
        hidden = self.hidden() if range_m >= THROUGH_SMOKE_M else None
        return hidden is not None and bool(hidden[target])

    def to_hit(self, car: int, start: complex, end: complex, time_s: float) -> dict[str, int]:
        """The modifiers of a car's shot along this line. `SMOKE` also stops a laser."""
        through_m = self.counters.obscured_m(start, end, self._race.fleet.deck.item(car), time_s)
        painted = self.state.painted_s.item(car) > time_s
        modifiers = {
            SMOKE: self.counters.rules.obscured(through_m),
            "paint on the car": DROPPING.painted_to_hit * painted,
        }
        return {name: value for name, value in modifiers.items() if value}

    def _meet(self, touch: Touch, time_s: float, *, afresh: bool) -> list[Event]:
        """What a ready counter does to a car: its oil all the time, and the rest only `afresh`."""
        slot, car, _ = touch
        kind, slicks = Counter(self.state.counters.kind.item(slot)), self.state.slicks
        figures, slips = TYPES[kind], False
        spared = self._damage.is_protected(car, time_s) and not slicks.has(car, time_s)
        if (surface := figures.underfoot) is not None and not spared:
            slips = slicks.meet(car, surface, time_s, self.counters.rules.clings_s)
        if not afresh:
            return []
        if figures.tyres[0]:
            return self._strike(touch, time_s)
        if kind is Counter.PAINT and self._damage.victims[car].design.takes_paint:
            clean = self.state.painted_s.item(car) <= time_s
            self.state.painted_s[car] = clean_again_s(time_s)
            return [self._roll(touch, time_s)] if clean else []
        if not slips:
            return []
        met = self._roll(touch, time_s)
        self._damage.trip(car, met.by, time_s)
        return [met, *self._damage.unsettle(car, met.by, time_s)]

    def _strike(self, touch: Touch, time_s: float) -> list[Event]:
        """Mines, spikes or flames."""
        counters, (slot, car, _) = self.state.counters, touch
        if time_s - self.state.struck_s.item(car) < self.counters.rules.spared_s:
            return []
        if (met := self._roll(touch, time_s)).result == "missed":
            return [met]
        self.state.struck_s[car] = time_s
        kind, victim = Counter(counters.kind.item(slot)), self._damage.victims[car]
        figures, heat = TYPES[kind], victim.condition.heat
        face = figures.faces[0] if figures.faces else "tyres"
        source = DamageSource(time_s, "dropped", face, met.by, kind.label)
        report = harm(victim, kind, counters.per_die.item(slot))
        if victim.condition.heat > heat:
            self.state.lingering.append(Heat(car, figures.fire_modifier, figures.lingers))
        self._damage.trip(car, met.by, time_s)
        events = [met, *self._damage.apply(car, report, source)]
        if figures.once:
            if self.counters.rules.harms_bystanders:
                events += self._blast(touch, source._replace(face="tyres"))
            self.counters.remove(slot)
        return events

    def _blast(self, touch: Touch, source: DamageSource) -> list[Event]:
        """A mine reaches the tyres of the other cars that are close to it."""
        counters, bodies, events = self.state.counters, self._race.fleet.bodies, list[Event]()
        kind = Counter(counters.kind.item(touch.slot))
        reach_m = self.counters.rules.half_m[kind].real + DROPPING.blast_inches * INCH_M
        tyres = bodies.position[:, None] + np.exp(1j * bodies.heading)[:, None] * _TYRES_M
        close = abs(tyres - counters.position[touch.slot]) < reach_m
        exposed = close.any(axis=1) & (self.live_decks() & counters.deck[touch.slot] > 0)
        for car in exposed.nonzero()[0].tolist():
            if car != touch.car:
                corners = list(compress(CORNERS, close[car]))
                report = harm_bystander(self._damage.victims[car], kind, corners)
                events += self._damage.apply(car, report, source) if report.dealt else []
        return events

    def _roll(self, touch: Touch, time_s: float) -> RunOver:
        """Throws the counter's die, if it has one."""
        counters, (slot, car, crosses) = self.state.counters, touch
        kind, at = Counter(counters.kind.item(slot)), counters.position.item(slot)
        up_to = goes_off[not crosses] if (goes_off := TYPES[kind].goes_off) else None
        dice = self._damage.dice.roll(1) if up_to else ()
        result, by = "missed" if up_to and dice[0] > up_to else "hit", counters.car.item(slot)
        return RunOver(time_s, car, kind.label, dice, {}, result, by, up_to, at.real, at.imag)
