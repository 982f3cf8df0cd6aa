"""Crash results as they play out. Each changes a body's speed and spin; nothing is teleported."""

import cmath
import math
from typing import Final, Literal

from msgspec import Struct

from physics.controls import TICK_S
from physics.pedals import COAST_MPS2
from rules.handling.crash import (
    SPIN_ENDS_MPH,
    TUMBLING_DEGREES,
    TUMBLING_LOSES_MPH,
    ControlLoss,
    CrashResult,
)
from rules.motion import Motion
from rules.units import GRAVITY_MPS2, INCH_M, MPS_PER_MPH

SKID_S_PER_INCH = 0.6
"""At racing speed an inch passes in a blink, so a skid lasts a time, not a distance."""
SKID_TURN_SHARE = 0.6
"""On the table a skid moves a car wide but still lets it turn. Here it keeps this much."""
SKID_SWING = math.radians(18)
FISHTAIL_S = 0.2
BOGGED_S = 1.5
BOGGED_MPS = 2.0
BOG_MPS2 = 80 * MPS_PER_MPH
ROLL_ENDS_MPS = 12 * MPS_PER_MPH
FLIGHT_S = (0.4, 1.2)
_TUMBLE = math.radians(TUMBLING_DEGREES)
_TUMBLING_MPS2 = TUMBLING_LOSES_MPH * MPS_PER_MPH
_QUARTER = math.pi / 2
_FACES_DOWN: Final = ("underbody", "right", "top", "left")


class CrashMotion(Struct):
    motion: Motion
    side: int = 1
    """The way that the nose swings: 1 is to the right."""
    lasts_s: float = math.inf
    swing: float = 0.0
    """The nose's swing, in radians a second."""
    loses_mps2: float = COAST_MPS2
    turn: float = 0.0
    """The path's turn, in radians a second."""
    then: ControlLoss | None = None
    """A roll on crash table 1 follows."""
    age_s: float = 0.0
    roll: float = 0.0
    began_mph: float = 0.0
    to_hit: int | None = 0
    """The modifier on the crew's shots, or None if they cannot fire."""

    @property
    def faces(self) -> int:
        """How many faces the car has landed on."""
        return math.floor(abs(self.roll) / _QUARTER + 1e-9)

    @property
    def face_down(self) -> Literal["left", "right", "top", "underbody"]:
        return _FACES_DOWN[self.faces * -self.side % 4]

    @property
    def over(self) -> bool:
        return self.age_s >= self.lasts_s

    @property
    def height_m(self) -> float:
        if self.motion is not Motion.VAULT:
            return 0.0
        return max(GRAVITY_MPS2 * self.age_s * (self.lasts_s - self.age_s) / 2, 0.0)

    def play(self, velocity: complex, heading: float, drag_mps2: float) -> tuple[complex, float]:
        """The velocity and yaw rate for the next tick. `drag_mps2` is the surface's, if any."""
        self.age_s += TICK_S
        speed, path = cmath.polar(velocity)
        slowest = min(speed, BOGGED_MPS) if self.motion is Motion.BOGGED else 0.0
        speed = max(speed - max(self.loses_mps2, drag_mps2) * TICK_S, slowest)
        swing = self.swing
        if self.motion is Motion.SPIN and speed <= SPIN_ENDS_MPH * MPS_PER_MPH:
            self.lasts_s = min(self.lasts_s, self.age_s + FISHTAIL_S)
        elif self.motion is Motion.VAULT and self.over:
            self.motion, self.lasts_s, self.loses_mps2 = Motion.ROLL, math.inf, _TUMBLING_MPS2
        elif self.motion is Motion.ROLL:
            broadside = math.remainder(path + self.side * _QUARTER - heading, math.pi)
            swing = broadside * 5 if speed > ROLL_ENDS_MPS else 0.0
            self._tumble(speed)
        return cmath.rect(speed, path + self.turn * TICK_S), swing + self.turn

    def _tumble(self, speed: float) -> None:
        face = math.ceil(abs(self.roll) / _QUARTER - 1e-9)
        self.roll -= self.side * _TUMBLE * TICK_S
        if speed <= ROLL_ENDS_MPS and abs(self.roll) >= face * _QUARTER:
            self.roll = -self.side * face * _QUARTER
            if face % 4:
                self.motion = Motion.OVERTURNED
            else:
                self.lasts_s = 0.0


def bogged() -> CrashMotion:
    return CrashMotion(Motion.BOGGED, lasts_s=BOGGED_S, loses_mps2=BOG_MPS2)


def from_table(
    outcome: CrashResult, loss: ControlLoss, side: int, turn: float, vault_inches: int
) -> CrashMotion:
    """`turn` is how the car's path was turning when control was lost."""
    match outcome.result:
        case "skid":
            lasts_s = outcome.inches * SKID_S_PER_INCH
            loses = max(outcome.loses_mph * MPS_PER_MPH / lasts_s, COAST_MPS2)
            swing = side * SKID_SWING / max(lasts_s, SKID_S_PER_INCH / 2)
            return CrashMotion(Motion.SKID, side, lasts_s, swing, loses, turn * SKID_TURN_SHARE)
        case "fishtail":
            swing = side * math.radians(outcome.degrees) / FISHTAIL_S
            then = loss if outcome.then_table_1 else None
            return CrashMotion(Motion.FISHTAIL, side, FISHTAIL_S, swing, then=then)
        case "spin":
            return CrashMotion(Motion.SPIN, side, swing=side * _TUMBLE, loses_mps2=_TUMBLING_MPS2)
        case "roll":
            return CrashMotion(Motion.ROLL, side, loses_mps2=_TUMBLING_MPS2)
        case "vault":
            flight_s = vault_inches * INCH_M / max(loss.speed_mph * MPS_PER_MPH, 1.0)
            lasts_s = min(max(flight_s, FLIGHT_S[0]), FLIGHT_S[1])
            return CrashMotion(Motion.VAULT, side, lasts_s, side * _QUARTER / lasts_s, 0.0)
