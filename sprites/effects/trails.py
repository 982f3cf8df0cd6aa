"""Turns frames and events into marks and particles."""

import math
import random
from collections.abc import Iterable

import numpy as np

from maps.course import Deck
from race.frame import Frame
from rules.arrays import Flags, Points
from rules.events import Contact, Event
from rules.motion import SLIDING, Motion
from rules.terrain import Surface
from sprites.effects.looks import FLASH, SCRUB, SLIDE, SMOKE, SPARK, WAKES, Wake
from sprites.effects.pools import Marks, Particles, Spray

SHED_EVERY_S = 0.045
REAR_WHEELS_M = np.array([-1.4 - 0.88j, -1.4 + 0.88j])
SLOWEST_MPS = 2.0
SHORTEST_MARK_M = 0.9
"""A slow car sheds less often."""
LONGEST_MARK_M = 14.0
"""A longer step is a car being put back, or a replay skipping."""
LIMIT_GRIP = 0.97
LAUNCH_MPS = 11.0
SPARKS_PER_MPH = 0.5
FEWEST_SPARKS, MOST_SPARKS = 5, 26
HARD_HIT_MPH = 20
SMOKING = (*SLIDING, Motion.BOGGED)
TUMBLING = (Motion.ROLL, Motion.OVERTURNED)


def on_bridge(frame: Frame) -> Flags:
    """The cars that are drawn over the bridge: those on it, or on its ramps."""
    return (frame.deck & Deck.BRIDGE.value).astype(np.bool_)


class Trails:
    def __init__(self, seed: int) -> None:
        self.marks = Marks()
        self.particles = Particles()
        self._chance = random.Random(seed)
        self._shed_s = math.inf
        self._wheels: Points = np.zeros((0, 2), np.complex128)

    def update(self, frame: Frame, events: Iterable[Event]) -> None:
        if frame.time_s < self._shed_s:
            self.marks.clear()
            self.particles.clear()
            self._shed_s, self._wheels = frame.time_s, _rear_wheels(frame)
        for event in events:
            if isinstance(event, Contact):
                self._strike(frame, event)
        if frame.time_s - self._shed_s >= SHED_EVERY_S:
            self._shed(frame)

    def _strike(self, frame: Frame, contact: Contact) -> None:
        point = complex(contact.x_m, contact.y_m)
        sparks = min(FEWEST_SPARKS + round(contact.closing_mph * SPARKS_PER_MPH), MOST_SPARKS)
        burst = [FLASH, SMOKE, SMOKE] if contact.closing_mph >= HARD_HIT_MPH else []
        for spray in burst + [SPARK] * sparks:
            self._throw(spray, frame, contact.car, point)

    def _shed(self, frame: Frame) -> None:
        wheels, raised = _rear_wheels(frame), on_bridge(frame)
        moving = (np.abs(frame.velocity) > SLOWEST_MPS) | (frame.motion == Motion.BOGGED)
        short = moving & (np.abs(wheels - self._wheels).max(axis=1) < SHORTEST_MARK_M)
        short &= frame.motion != Motion.BOGGED
        wheels[short], moving = self._wheels[short], moving & ~short
        for car in np.flatnonzero(moving & (frame.height_m <= 0) & ~frame.cleared).tolist():
            if Motion(frame.motion[car]) in TUMBLING:
                for spray in (SPARK, SPARK, SMOKE):
                    self._throw(spray, frame, car, frame.position[car])
            elif wake := _wake(frame, car):
                for start, end in zip(self._wheels[car], wheels[car], strict=True):
                    if abs(end - start) < LONGEST_MARK_M:
                        self.marks.add(wake.track, frame.time_s, start, end, raised=raised[car])
                        for spray in wake.sprays:
                            point = start + (end - start) * self._chance.random()
                            self._throw(spray, frame, car, point)
        self._shed_s, self._wheels = frame.time_s, wheels

    def _throw(self, spray: Spray, frame: Frame, car: int, point: complex) -> None:
        velocity = spray.thrown(frame.velocity[car], self._chance)
        self.particles.add(spray, frame.time_s, point, velocity, raised=on_bridge(frame)[car])


def _rear_wheels(frame: Frame) -> Points:
    offsets: Points = np.outer(np.exp(1j * frame.heading), REAR_WHEELS_M)
    return frame.position[:, None] + offsets


def _wake(frame: Frame, car: int) -> Wake | None:
    surface = Surface(frame.surface[car])
    if surface is not Surface.PAVEMENT:
        return WAKES.get(surface)
    if Motion(frame.motion[car]) in SMOKING:
        return SLIDE
    launching = frame.throttle[car] > 0.9 and abs(frame.velocity[car]) < LAUNCH_MPS
    at_limit = frame.grip_used[car] > LIMIT_GRIP or frame.handling_left[car] < 0
    return SCRUB if launching or at_limit else None
