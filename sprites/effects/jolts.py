"""How hard an event jars a car, which the camera and the pad both pass on."""

import cmath
import math
from collections.abc import Iterable

from race.frames.frame import Frame
from rules.events import (
    Boost,
    Contact,
    Crash,
    Event,
    Explosion,
    Hit,
    PartLost,
    Ram,
    Shot,
    TouchDown,
)

FULL_JOLT_MPH = 60.0
FULL_JOLT_POINTS = 16
FELT_BLAST_M = 45.0
PER_DIFFICULTY = 0.2
RECOIL = 0.12
SHAKE_PX = 7.0
"""The hardest jolt shakes the picture this far, at 720p."""
SHAKE_S = 0.4
LONGEST_STEP_S = 0.5


def jumped(from_s: float, to_s: float) -> bool:
    """Whether the race was restarted or a replay has skipped, so that passing effects must end."""
    return not 0 <= to_s - from_s <= LONGEST_STEP_S


def jolt(events: Iterable[Event], frame: Frame, car: int) -> float:
    """The hardest jolt of these events, from 0 to 1."""
    return min(max((_jolt(event, frame, car) for event in events), default=0.0), 1.0)


def _jolt(event: Event, frame: Frame, car: int) -> float:
    match event:
        case Contact() if car in (event.car, event.other):
            return abs(event.closing_mph) / FULL_JOLT_MPH
        case Ram() if car in (event.car, event.other):
            return 1.0
        case Boost() | TouchDown() if event.car == car:
            return PER_DIFFICULTY * event.difficulty
        case Explosion():
            return 1 - float(abs(frame.position[event.car] - frame.position[car])) / FELT_BLAST_M
        case Hit() if event.car == car:
            return 0.3 + event.points / FULL_JOLT_POINTS
        case PartLost() | Crash() if event.car == car:
            return 0.6
        case Shot() if event.car == car and event.family != "targeting":
            return RECOIL
    return 0.0


class Shake:
    def __init__(self) -> None:
        self._strength, self._since_s = 0.0, -math.inf

    def add(self, strength: float, time_s: float) -> None:
        if strength > self._left(time_s):
            self._strength, self._since_s = strength, time_s

    def offset_px(self, time_s: float) -> complex:
        return cmath.rect(SHAKE_PX * self._left(time_s), 71 * time_s + 2 * math.sin(43 * time_s))

    def _left(self, time_s: float) -> float:
        age = (time_s - self._since_s) / SHAKE_S
        return self._strength * (1 - age) ** 2 if 0 <= age < 1 else 0.0
