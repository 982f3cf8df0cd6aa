"""Damage in a race: what the cars meet goes through the rules, and changes how they drive."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct

from physics.fleet import Fleet
from race.damage import debris
from race.damage.debris import Debris
from race.damage.events import DamageSource, account, put_out, shot_lands
from race.damage.visible import VisibleDamage, why_out
from race.damage.wrecks import Wrecks
from race.frames.frame import NEVER_S, Out
from race.setup import Setup
from rules.arrays import Floats
from rules.bounded import CarIndex
from rules.cars.spec import CarSpec
from rules.combat.arcs import ENDS, Pose, arc_of, seen_from
from rules.combat.dodging import force_of
from rules.combat.figures import UNSETTLED
from rules.combat.to_hit import Spot
from rules.damage import gunfire, rams, turn, upsets
from rules.damage.blow import Victim
from rules.damage.condition import Condition
from rules.damage.effects import ability
from rules.damage.figures import FIGURES
from rules.damage.fresh import fresh
from rules.damage.report import DamageReport
from rules.dice import Dice
from rules.events import (
    Cause,
    Contact,
    Crash,
    Event,
    HardBraking,
    Landing,
    Ram,
    Shot,
    Side,
    TouchDown,
    Unsettled,
)
from rules.phrases import phrase
from rules.terrain import Surface

DUELS = FIGURES.duels
CREDIT_S = 8.0
"""A car that crashes out this soon after a hit is put down to whoever hit it."""
TRIPPED_S = 5.0
"""A crash this soon after a car met a counter or a ramplate is put down to that."""


class DamageState(Struct):
    conditions: list[Condition]
    litter: list[Debris]
    blame: dict[CarIndex, tuple[Cause, CarIndex | None]]
    """What began a car's fire, leak or engine trouble, and who did it. Else what last harmed it."""
    unsettled_s: Floats
    """The time when a weapon last unsettled each car."""
    unsettled_by: dict[CarIndex, CarIndex] = {}
    tripped: dict[CarIndex, tuple[Cause, CarIndex, float]] = {}
    """The dropped weapon or ram that last caught each car: whose it was, and when."""

    @staticmethod
    def new(cars: Sequence[CarSpec], fuel_gal: Sequence[float | None]) -> "DamageState":
        conditions = list(map(fresh, cars, fuel_gal))
        return DamageState(conditions, [], {}, np.full(len(cars), NEVER_S))


class Damage:
    def __init__(
        self,
        setup: Setup,
        state: DamageState,
        dice: Dice,
        fleet: Fleet,
        wrecks: Wrecks,
        refit: Callable[[int], None],
    ) -> None:
        """`refit` is told of a car whose figures may have changed."""
        self.state, self.dice = state, dice
        self.visible = VisibleDamage(len(state.conditions))
        self.losses = [0] * len(state.conditions)
        """Goes up whenever a car loses a part or a crew member is hurt."""
        self._rules, self._fleet, self._wrecks, self._refit = setup.rules, fleet, wrecks, refit
        self.victims = [
            Victim(entrant.car, condition, dice, setup.rules)
            for entrant, condition in zip(setup.entrants, state.conditions, strict=True)
        ]
        for car, condition in enumerate(state.conditions):
            self.visible.show(car, condition)
        fleet.world.strew(state.litter)
        fleet.worst_landing = DUELS.worst_landing if setup.rules.racing_duels else None

    def renew(self, car: int) -> None:
        """A stop or a spare has changed the `Condition`: its limits, look and weapons follow."""
        self.visible.show(car, self.state.conditions[car])
        self._impair(car)

    def suffer(self, events: Sequence[Event]) -> list[Event]:
        """The damage that the physics' events do."""
        caused: list[Event] = []
        for event in events if self._rules.damage else ():
            if isinstance(event, Contact):
                caused += self._collide(event)
            elif isinstance(event, TouchDown) and self._is_exposed(event.car):
                report = upsets.touch_down(self.victims[event.car])
                caused += self.apply(
                    event.car, report, DamageSource(event.time_s, "strain", "tyres")
                )
            elif isinstance(event, Crash | Landing | HardBraking) and self._is_exposed(event.car):
                caused += self._upset(event)
        return caused

    def shoot(self, shot: Shot, spot: Spot, count: int, added: dict[str, int]) -> list[Event]:
        report, source = shot_lands(self.victims[shot.target], shot, spot, count, added)
        return self.apply(shot.target, report, source._replace(force=force_of(shot.modifiers)))

    def unsettle(self, car: int, by: int | None, time_s: float, force: float = 1.0) -> list[Event]:
        """Any weapon that meets a car calls this, or `apply` with its name, which does.

        Under `dodging` the car is slowed, and then protected for a while: until that is over,
        nothing happens here, and the weapon must add no hazard. Ask `is_protected` first.
        """
        if not self._rules.dodging or self.is_protected(car, time_s):
            return []
        self.state.unsettled_s[car] = time_s
        self.state.unsettled_by[car] = car if by is None else by
        self._fleet.slow(car, time_s, force)
        return [Unsettled(time_s, car, by, force)]

    def trip(self, car: int, by: int, time_s: float, cause: Cause = "dropped") -> None:
        self.state.tripped[car] = cause, by, time_s

    def is_protected(self, car: int, time_s: float) -> bool:
        """Weapons still damage the car, but none slows it or shakes it."""
        return time_s - self.state.unsettled_s.item(car) < UNSETTLED.protected_s

    def blame_for(
        self, car: int, time_s: float, source: DamageSource | None = None
    ) -> tuple[Cause, int | None]:
        """What has put a car out, and who. With no `source`, it is the damage that it has."""
        state = self.state
        cause, by = state.blame.get(car, ("crash", None))
        if source and source.cause != "fire":
            cause, by = self._traced(car, source)
        if by is None and time_s - state.unsettled_s.item(car) < CREDIT_S:
            by = state.unsettled_by.get(car)
        return cause, None if by == car else by

    def sweep(self, time_s: float) -> list[Event]:
        """Call it at each decision: cars run over the litter, and the marshals take the oldest."""
        if not self.state.litter:
            return []
        events: list[Event] = []
        for car, piece in debris.driven_over(self.state.litter, self._fleet.state):
            thing = upsets.run_over(self.victims[car], "obstacle" if piece.obstacle else "debris")
            events += self.apply(car, thing, DamageSource(time_s, "debris", "tyres"))
        self._strew([p for p in self.state.litter if time_s - p.fell_s < debris.SWEPT_AFTER_S])
        return events

    def end_turn(self, time_s: float) -> list[Event]:
        events: list[Event] = []
        for car in sorted(self.state.blame):
            if turn.smoulders(self.state.conditions[car]) and self._is_exposed(car):
                report = turn.end_turn(self.victims[car])
                events += self.apply(car, report, DamageSource(time_s, "fire", "top"))
        return events

    def apply(self, car: int, report: DamageReport, source: DamageSource) -> list[Event]:
        """All that follows from a report: hazards, litter, new limits, and perhaps the end."""
        fleet, time_s, condition = self._fleet, source.time_s, self.state.conditions[car]
        events = account(car, report, source)
        hazards = report.hazards
        if source.weapon:
            hazards = [] if self.is_protected(car, time_s) else hazards
            events += self.unsettle(car, source.by, time_s, source.force)
        for hazard in hazards:
            fleet.shake(car, hazard.difficulty, to_worst=hazard.worst_status)
        if not self._rules.damage:
            return events
        if car not in self.state.blame or _takes_the_blame(source, report, condition):
            self.state.blame[car] = self._traced(car, source)
        fallen = [debris.dropped(shed, car, fleet.state, self.dice, time_s) for shed in report.shed]
        self._strew(self.state.litter + fallen)
        self.visible.show(car, condition)
        if report.news or report.written_off or source.cause in ("fire", "crash"):
            self._impair(car)
            events += self._retire(car, report, source)
        if report.crashes:
            crashes = fleet.lose_control(car, time_s)
            events += [*crashes, *self.suffer(crashes)]
        return events + (self._blast(car, time_s) if report.exploded else [])

    def _traced(self, car: int, source: DamageSource) -> tuple[Cause, int | None]:
        """A car that another hits while it is under control was not wrecked by what tripped it."""
        cause, by, since_s = self.state.tripped.get(car, (source.cause, None, NEVER_S))
        its_own = source.by is None or car in self._fleet.state.control_checks.crashes
        if (
            source.cause in ("crash", "collision")
            and its_own
            and source.time_s - since_s < TRIPPED_S
        ):
            return cause, by
        return source.cause, source.by

    def _strew(self, litter: list[Debris]) -> None:
        """`litter` is what there was, with some pieces added or else some taken away."""
        if len(litter) != len(self.state.litter):
            self.state.litter = litter
            self._fleet.world.strew(litter)

    def _is_exposed(self, car: int) -> bool:
        return not self._wrecks.beyond_harm(car)

    def _collide(self, contact: Contact) -> list[Event]:
        sideswipe = contact.side not in ENDS and contact.other_side not in ENDS
        rolled = rams.roll_ram(self.dice, contact.closing_mph, sideswipe=sideswipe)
        events: list[Event] = []
        ends = (contact.car, contact.side), (contact.other, contact.other_side)
        plated = [
            n for n, end in ends if n is not None and rams.leads_with_ramplate(self.victims[n], end)
        ]
        for car, side, other, weight_lb in (
            (contact.car, contact.side, contact.other, contact.other_weight_lb),
            (contact.other, contact.other_side, contact.car, contact.weight_lb),
        ):
            if car is None or not side or not self._is_exposed(car):
                continue
            if other is not None and other in plated and contact.closing_mph >= DUELS.rams_from_mph:
                events += self._ram(contact, car, side, other, rolled)
            elif rolled.dice:
                report = rams.collide(
                    self.victims[car],
                    side,
                    rolled,
                    weight_lb,
                    contact.material,
                    by_ramplate=other in plated,
                )
                events += self.apply(
                    car, report, DamageSource(contact.time_s, "collision", side, other)
                )
        return events

    def _ram(
        self, contact: Contact, car: int, side: Side, by: int, rolled: rams.Ram
    ) -> list[Event]:
        """A car that is still protected from its last hit takes only what is printed."""
        time_s, events = contact.time_s, list[Event]()
        if by in self._fleet.rammers and not self.is_protected(car, time_s):
            rolled = rams.roll_ram(self.dice, rams.racing_mph(contact.closing_mph))
            events += self.unsettle(car, by, time_s)
        weight_lb = self._fleet.spec(by).weight_lb
        report = rams.collide(self.victims[car], side, rolled, weight_lb, by_ramplate=True)
        self.trip(car, by, time_s, "ram")
        events += self.apply(car, report, DamageSource(time_s, "ram", side, by))
        return [Ram(time_s, by, car, report.dealt), *events]

    def _upset(self, event: Crash | Landing | HardBraking) -> list[Event]:
        car, source = self.victims[event.car], DamageSource(event.time_s, "crash", "tyres")
        if isinstance(event, Crash):
            report = upsets.lose_control(car, event)
        elif isinstance(event, HardBraking):
            report = upsets.brake_hard(car, event.beyond_safe_mph)
            source = source._replace(cause="braking")
        else:
            source = source._replace(face=event.face)
            off_road = bool(self._fleet.state.surface[event.car] != Surface.PAVEMENT)
            report = (
                upsets.roll_onto(car, event.face, off_road=off_road)
                if event.vault_mph is None
                else upsets.land(car, event.vault_mph)
            )
        return self.apply(event.car, report, source) if report.dealt or report.rolls else []

    def _blast(self, centre: int, time_s: float) -> list[Event]:
        state, bodies = self._fleet.state, self._fleet.state.bodies
        near = (np.abs(bodies.position - bodies.position[centre]) < turn.BLAST_M) & ~state.ghost
        events: list[Event] = []
        for car in (near & (state.deck & state.deck[centre] > 0)).nonzero()[0].tolist():
            pose = Pose(bodies.position[car], bodies.velocity[car], bodies.heading[car])
            face = arc_of(seen_from(pose, bodies.position[centre]))
            report = gunfire.blast(self.victims[car], face)
            events += self.apply(car, report, DamageSource(time_s, "fire", face, centre))
        return events

    def _impair(self, car: int) -> None:
        self.losses[car] += 1
        self._refit(car)

    def _retire(self, car: int, report: DamageReport, source: DamageSource) -> list[Event]:
        condition = self.state.conditions[car]
        able = ability(condition, self._rules)
        if not able.out:
            return []
        blame = self.blame_for(car, source.time_s, source)
        retirement = put_out(source.time_s, car, condition, able.out, blame)
        why = Out.EXPLODED if report.exploded else why_out(condition)
        events = self._wrecks.retire(retirement, why, steerable=able.has_controls)
        if condition.confetti:
            self._wrecks.clear(car)
        return events


def _takes_the_blame(source: DamageSource, report: DamageReport, condition: Condition) -> bool:
    """A scratch is not blamed for trouble that the car had already."""
    if source.cause == "fire":
        return False
    deep = any(step.lost and step.id in ("engine", "tank") for step in report.steps)
    heated = source.cause in ("gunfire", "dropped") and condition.heat > 0
    ignited = phrase("news.on_fire") in report.news
    return deep or heated or ignited or not turn.smoulders(condition)
