"""What a driver feels through the pad: jolts, and under them the road."""

import math
from collections.abc import Sequence

import numpy as np

from maps.course import Course
from maps.road.corners import find_corners
from maps.scenery.bends import edge_m, kerbs
from race.frames.frame import Frame
from rules.events import Event
from rules.motion import SLIDING
from rules.terrain import Gear
from sprites.effects.jolts import jolt
from sprites.effects.strain import gauge_alarm, locked_up, near_limit, slides
from sprites.surfaces.under_car import effects_under

LIMIT, KERB, LOCK_UP, SLIDE = 0.07, 0.22, 0.26, 0.3
"""Strengths from 0 to 1, at speed."""
FULL_MPS = 25.0
ON_KERB_M = 1.6
"""A car whose middle is this near the road's edge has a wheel on the kerb there."""
LIMIT_FROM_GRIP = 0.88
ALARM, LULL = 0.6, 0.01
"""The last of the Push gauge throbs between these, and an empty one stays at the first."""
BEAT_S = 0.08
"""The road is felt this often. The weakest rumble lasts about as long."""
JOLT_S = 0.3
"""The hardest jolt is left to itself for this long."""


class Rumble:
    def __init__(self, course: Course, car: int, gear: Gear = Gear.WHEELED) -> None:
        self._road, self._car, self._floats = course.road, car, gear is Gear.HOVER
        self._kerbed = {side: np.zeros(len(course.road), bool) for side in (1, -1)}
        for samples, side in (
            () if course.painted else kerbs(course.road, find_corners(course.road))
        ):
            self._kerbed[side][samples] = True
        self._felt_s, self._quiet_s = -math.inf, 0.0
        self._throbbed = False

    def strength(self, frame: Frame, events: Sequence[Event]) -> float:
        """The strength of a rumble to start now, or 0 for none."""
        if hit := jolt(events, frame, self._car):
            self._felt_s, self._quiet_s = frame.time_s, max(JOLT_S * hit, BEAT_S)
            return hit
        if 0 <= frame.time_s - self._felt_s < self._quiet_s:
            return 0.0
        self._felt_s, self._quiet_s = frame.time_s, BEAT_S
        alarm = gauge_alarm(frame, self._car)
        self._throbbed = alarm >= 1 or (alarm > 0 and not self._throbbed)
        if alarm:
            return ALARM if self._throbbed else LULL
        return self._of_road(frame) * min(abs(complex(frame.velocity[self._car])) / FULL_MPS, 1)

    def _of_road(self, frame: Frame) -> float:
        car = self._car
        if frame.finished[car] or frame.height_m[car] > 0:
            return 0.0
        limit = LIMIT * near_limit(frame, car, LIMIT_FROM_GRIP)
        if self._floats:
            return max(limit, SLIDE * abs(float(frame.skid[car])))
        ground, slide = effects_under(frame, car), float(slides(frame)[car])
        skid = 1.0 if frame.motion[car] in SLIDING else abs(float(frame.skid[car]))
        return max(
            limit,
            ground.roughness * (1 + slide / 2),
            SLIDE * max(skid, slide * ground.squeal),
            LOCK_UP * bool(locked_up(frame)[car]),
            KERB * self._on_kerb(frame),
        )

    def _on_kerb(self, frame: Frame) -> bool:
        road, car = self._road, self._car
        sample = road.index(frame.distance_m[car : car + 1])[0]
        offset_m = ((frame.position[car] - road.points[sample]) / road.directions[sample]).imag
        side = 1 if offset_m > 0 else -1
        near = abs(abs(offset_m) - edge_m(road, side)[sample]) < ON_KERB_M
        return bool(near and self._kerbed[side][sample])
