"""How a car holds itself: where its front wheels point, and how its body leans on its springs."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from race.frames.frame import Frame
from race.setup import Setup
from rules.arrays import Points
from rules.terrain import Gear
from sprites.camera import closed
from sprites.effects.jolts import jumped

FULL_LOCK_DEGREES, MOST_LOCK_DEGREES = 22, 30
SLIDING_LOCK_DEGREES = 4
CATCHES_DEGREES = (7, 18)
"""Between these angles of slip, the wheels go over from steering to opposite lock."""
SPRINGS_LAG_S = 0.11
TRAVEL_M = {"f1": 0.12 + 0.15j, "road": 0.13 + 0.15j, "offroad": 0.16 + 0.18j, "duel": 0.13 + 0.15j}
"""How far the body pitches and rolls at most, seen from above. It is larger than life."""
STIFFNESS_MPS2 = {"f1": 14.0, "road": 9.0, "offroad": 7.0, "duel": 9.0}
"""The acceleration that takes three quarters of that travel."""
LOCK_STEP_DEGREES = 10
HELD_S = 0.04
"""A posture changes by whole pixels, so it need not be worked out for every frame."""


class Posture(NamedTuple):
    lock_degrees: int
    lean_m: complex
    """How far the body is ahead of its wheels, and to their right."""


def lock_degrees(steer: float, slip: float, gear: Gear) -> float:
    """The lock to the right. In a slide the wheels point along the path, and rudders do not."""
    if gear is Gear.HOVER:
        return steer * MOST_LOCK_DEGREES
    slip_deg, (begins, ends) = math.degrees(slip), CATCHES_DEGREES
    sliding = min(max((abs(slip_deg) - begins) / (ends - begins), 0), 1)
    gripping, caught = steer * FULL_LOCK_DEGREES, steer * SLIDING_LOCK_DEGREES - slip_deg
    lock = gripping + (caught - gripping) * sliding
    return min(max(lock, -MOST_LOCK_DEGREES), MOST_LOCK_DEGREES)


class Postures:
    """Each body lags its wheels: it dives under braking, squats under power and rolls outward."""

    def __init__(self, setup: Setup) -> None:
        self._kinds = [entrant.car.kind for entrant in setup.entrants]
        self._gears = [entrant.car.running_gear for entrant in setup.entrants]
        self._held: dict[int, Posture] = {}
        self._time_s = self._held_s = math.inf
        self._lagging: Points = np.zeros(len(self._kinds), np.complex128)
        """Each car's velocity, smoothed. How far it trails the true one is the pull on the body."""
        self._before = self._lagging

    def update(self, frame: Frame) -> None:
        dt_s = frame.time_s - self._time_s
        if jumped(self._time_s, frame.time_s):
            self._lagging = frame.velocity
        elif dt_s:
            share = closed(dt_s, SPRINGS_LAG_S)
            gained = (frame.velocity - self._before) * (share * SPRINGS_LAG_S / dt_s)
            self._lagging = frame.velocity + (self._lagging - self._before) * (1 - share) - gained
        self._time_s, self._before = frame.time_s, frame.velocity
        if not 0 < frame.time_s - self._held_s < HELD_S:
            self._held, self._held_s = {}, frame.time_s

    def of(self, frame: Frame, car: int) -> Posture:
        if car not in self._held:
            degrees = lock_degrees(frame.steer.item(car), frame.slip.item(car), self._gears[car])
            steps = 0 if frame.out[car] else round(degrees / LOCK_STEP_DEGREES)
            self._held[car] = Posture(steps * LOCK_STEP_DEGREES, self._lean_m(frame, car))
        return self._held[car]

    def _lean_m(self, frame: Frame, car: int) -> complex:
        kind, lag_mps = self._kinds[car], self._lagging.item(car) - self._before.item(car)
        pull = lag_mps / cmath.rect(STIFFNESS_MPS2[kind] * SPRINGS_LAG_S, frame.heading.item(car))
        travel = TRAVEL_M[kind]
        return complex(math.tanh(pull.real) * travel.real, math.tanh(pull.imag) * travel.imag)
