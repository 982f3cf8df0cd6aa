"""Keeping control beyond what is safe: hazards, when a driver rolls, and what a failure starts."""

import math
from typing import Literal

import numpy as np
from msgspec import Struct, field

from physics.controls import TICK_S
from physics.crashes import CrashMotion, from_table
from physics.drive import Response
from rules.arrays import ZERO, Floats, any_of
from rules.bounded import CarIndex
from rules.combat.to_hit import of_crash
from rules.dice import Dice
from rules.events import Event
from rules.handling.control import band_at, control_roll
from rules.handling.crash import ControlLoss, crash_roll
from rules.handling.difficulty import DRIVER_SKILL, hazard_fade_s
from rules.units import MPS_PER_MPH, nearest

ROLL_EVERY_S = 1.0


class Hazard(Struct):
    difficulty: float
    fades_per_s: float
    side: int
    """The way that it would swing the nose, or 0 for either."""
    in_crash: int | None = None
    """Its D on the crash table, if that is not what it takes off the status."""


class LastRoll(Struct):
    points: int
    """How far past safe the last roll was made."""
    time_s: float


class Slowed(Struct):
    """A car is brought down to a speed, and kept under it for a time."""

    most_mps: float
    until_s: float


class ControlChecks(Struct):
    """Only the cars that are in some trouble have entries."""

    hazards: dict[CarIndex, Hazard] = {}
    rolled: dict[CarIndex, LastRoll] = {}
    crashes: dict[CarIndex, CrashMotion] = field(default_factory=dict, name="mishaps")
    skills: dict[int, int] = {}
    slowed: dict[CarIndex, Slowed] = {}

    def skill(self, car: int) -> int:
        return self.skills.get(car, DRIVER_SKILL)

    def add_hazard(self, car: int, difficulty: int, side: int = 0) -> None:
        if difficulty:
            total = difficulty + (self.hazards[car].difficulty if car in self.hazards else 0.0)
            self.hazards[car] = Hazard(total, total / hazard_fade_s(self.skill(car)), side)

    def fade_hazards(self) -> None:
        for car, hazard in list(self.hazards.items()):
            hazard.difficulty -= hazard.fades_per_s * TICK_S
            if hazard.difficulty <= 0:
                del self.hazards[car]

    def margin(self, response: Response) -> Floats:
        """The D that each car has left, hazards included."""
        margin = response.margin
        for car, hazard in self.hazards.items():
            margin[car] -= hazard.difficulty
        return margin

    def check(
        self, response: Response, speed_mps: Floats, dice: Dice, time_s: float
    ) -> list[Event]:
        """Roll on crossing the safe limit, for each further point lost, and each second there."""
        if response.past_grip is None and not self._may_roll(response, time_s):
            return []
        margin = self.margin(response)
        events: list[Event] = []
        for car in (margin < ZERO).nonzero()[0].tolist():
            points = math.ceil(-margin[car])
            if self._is_due(car, points, time_s):
                self.rolled[car] = LastRoll(points, time_s)
                speed_mph = abs(float(speed_mps[car])) / MPS_PER_MPH
                events += self._roll(car, points, speed_mph, response, dice, time_s)
        return events

    def crash(
        self,
        car: int,
        loss: ControlLoss,
        table: Literal[1, 2],
        side: int,
        dice: Dice,
        time_s: float,
        turn: float = 0.0,
    ) -> Event:
        event, outcome = crash_roll(dice, time_s, car, loss, table)
        inches = dice.die() if outcome.result == "vault" else 0
        self.crashes[car] = from_table(outcome, loss, side or dice.die() % 2 * 2 - 1, turn, inches)
        self.crashes[car].began_mph, self.crashes[car].to_hit = loss.speed_mph, of_crash(outcome)
        return event

    def forget(self, car: int) -> None:
        for troubles in (self.hazards, self.rolled, self.crashes, self.slowed):
            troubles.pop(car, None)

    def _is_due(self, car: int, points: int, time_s: float) -> bool:
        last = self.rolled.get(car)
        due = last is None or points > last.points or time_s - last.time_s >= ROLL_EVERY_S
        return due and car not in self.crashes

    def _may_roll(self, response: Response, time_s: float) -> bool:
        """Whether anyone could be due a roll. Pedals are trimmed: only a hazard or turn can be."""
        turning = response.after_turn < ZERO
        cars = {*self.hazards, *turning.nonzero()[0].tolist()} if any_of(turning) else self.hazards
        for car in cars:
            hazard = self.hazards.get(car)
            past_safe = (hazard.difficulty if hazard else 0.0) - response.least_margin(car)
            if past_safe > 0 and self._is_due(car, math.ceil(past_safe), time_s):
                return True
        return False

    def _roll(
        self, car: int, points: int, speed_mph: float, response: Response, dice: Dice, time_s: float
    ) -> list[Event]:
        hazard, skill = self.hazards.get(car), self.skill(car)
        turn_d, pedal_d = nearest(response.turn_d[car]), nearest(response.pedal_d[car])
        skidding = response.past_grip is not None and response.past_grip[car]
        overdrawn = response.overdrawn is not None and response.overdrawn[car]
        causes = {
            "handling class": int(response.envelope.handling_class[car]),
            "turning": -turn_d,
            "push" if overdrawn and not skidding else "pedals": -pedal_d,
            "hazard": -nearest(hazard.difficulty) if hazard else 0,
        }
        status = band_at(speed_mph).rolls_from + 1 - points
        causes["push" if skidding else "rounding"] = status - sum(causes.values())
        roll = control_roll(
            dice, time_s, car, speed_mph, status, {name: d for name, d in causes.items() if d}
        )
        if roll.result == "kept":
            return [roll]
        if hazard and points > math.ceil(-response.margin[car]):
            loss = ControlLoss(
                speed_mph, hazard.in_crash or max(nearest(hazard.difficulty), 1), skill
            )
            return [roll, self.crash(car, loss, 2, hazard.side, dice, time_s)]
        loss = ControlLoss(speed_mph, max(turn_d, pedal_d), skill)
        turn = float(response.turn[car])
        side = int(np.sign(turn)) if turn_d else 0
        return [roll, self.crash(car, loss, 1, side, dice, time_s, turn)]
