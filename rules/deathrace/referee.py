"""Rolls the dice, moves the pieces and keeps the score while one move is applied."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.deathrace.events import Check, Destroyed, LapDone, Moved
from rules.deathrace.odds import Odds
from rules.deathrace.state import Motion, State, Vehicle
from rules.deathrace.track import Track
from rules.events import Event
from rules.phrases import Phrase

Kind = TypeVar("Kind", bound=Event)
Test = TypeVar("Test", bound=Check)


@dataclass(frozen=True)
class Referee:
    track: Track
    state: State
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: type[Kind], *fields: Any) -> Kind:
        """Note an event of this turn."""
        event = kind(self.state.turn, *fields)
        self.events.append(event)
        return event

    def roll(self) -> tuple[int, ...]:
        return self.state.dice.roll(2)

    def check(self, kind: type[Test], vehicle: Vehicle, odds: Odds, *more: Any) -> Test:
        dice = self.roll()
        result = "passed" if sum(dice) >= odds.needs else "failed"
        rolled = (odds.rule, dice, odds.modifiers, result, odds.skill, odds.needs)
        return self.tell(kind, vehicle.index, *rolled, *more)

    def place(self, vehicle: Vehicle, motion: Motion, how: str) -> None:
        """Put a vehicle one step on, and score its lap if that completes one."""
        start, vehicle.motion = vehicle.cell, motion
        self.tell(Moved, vehicle.index, how, start, motion.cell, motion.facing)
        vehicle.checkpoints += self.track.checkpoints_passed(start, motion.cell)
        if vehicle.completes_lap(motion, self.track.checkpoints):
            vehicle.laps += 1
            self.state.lap_points[vehicle.team] += self.state.lap_worth
            self.tell(LapDone, vehicle.index, vehicle.laps, self.state.lap_worth)

    def carry(self, vehicle: Vehicle, cell: int, how: str) -> None:
        self.place(vehicle, replace(vehicle.motion, cell=cell), how)

    def destroy(self, vehicle: Vehicle, cause: Phrase) -> None:
        vehicle.destroyed_on = self.state.turn
        points = 0
        if vehicle.hurt_by is not None:
            killer, points = self.state.vehicles[vehicle.hurt_by], vehicle.kill_points
            killer.kills += 1
            self.state.kill_points[killer.team] += points
        self.tell(Destroyed, vehicle.index, cause, vehicle.hurt_by, points)
