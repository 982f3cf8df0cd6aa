"""What a driver feels through the pad: jolts, and under them the road."""

import math
from collections.abc import Sequence

import numpy as np

from maps.corners import find_corners
from maps.course import Course
from maps.scenery.bends import edge_m, kerbs
from race.frame import Frame
from rules.events import Event
from rules.motion import SLIDING
from rules.terrain import Surface
from sprites.effects.jolts import jolt

KERB, ROUGH, SLIDE, LOCK_UP = 0.22, 0.14, 0.3, 0.26
"""Strengths from 0 to 1, at speed."""
FULL_MPS = 25.0
ON_KERB_M = 1.6
"""A car whose middle is this near the road's edge has a wheel on the kerb there."""
HARD_BRAKE = 0.5
BEAT_S = 0.08
"""The road is felt this often. The weakest rumble lasts about as long."""
JOLT_S = 0.3
"""The hardest jolt is left to itself for this long."""
SMOOTH = (Surface.PAVEMENT, Surface.ICE, Surface.OIL)


class Feel:
    def __init__(self, course: Course, car: int) -> None:
        self._road, self._car = course.road, car
        self._kerbed = {side: np.zeros(len(course.road), bool) for side in (1, -1)}
        for kerb in () if course.painted else kerbs(course.road, find_corners(course.road)):
            self._kerbed[kerb.side][kerb.samples] = True
        self._felt_s, self._quiet_s = -math.inf, 0.0

    def strength(self, frame: Frame, events: Sequence[Event]) -> float:
        """Of a rumble to start now, or 0 for none."""
        if hit := jolt(events, frame, self._car):
            self._felt_s, self._quiet_s = frame.time_s, max(JOLT_S * hit, BEAT_S)
            return hit
        if 0 <= frame.time_s - self._felt_s < self._quiet_s:
            return 0.0
        self._felt_s, self._quiet_s = frame.time_s, BEAT_S
        return self._of_road(frame) * min(abs(complex(frame.velocity[self._car])) / FULL_MPS, 1)

    def _of_road(self, frame: Frame) -> float:
        car = self._car
        if frame.finished[car] or frame.height_m[car] > 0:
            return 0.0
        if frame.motion[car] in SLIDING:
            return SLIDE
        if frame.brake[car] > HARD_BRAKE and frame.handling_left[car] < 0:
            return LOCK_UP
        if self._on_kerb(frame):
            return KERB
        return 0.0 if frame.surface[car] in SMOOTH else ROUGH

    def _on_kerb(self, frame: Frame) -> bool:
        road, car = self._road, self._car
        sample = road.index(frame.distance_m[car : car + 1])[0]
        offset_m = ((frame.position[car] - road.points[sample]) / road.directions[sample]).imag
        side = 1 if offset_m > 0 else -1
        near = abs(abs(offset_m) - edge_m(road, side)[sample]) < ON_KERB_M
        return bool(near and self._kerbed[side][sample])
