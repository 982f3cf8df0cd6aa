"""Where a shot can go: not through cars or walls, not between decks, not in the pit lane."""

from collections.abc import Sequence

import numpy as np

from maps.course import Course
from physics.fleet import Fleet
from race.timing.timekeeper import TimingState
from rules.combat.arcs import Pose, in_the_way


class LineOfFire:
    def __init__(self, course: Course, fleet: Fleet, timing: TimingState) -> None:
        self._course = course
        self._fleet = fleet
        self._timing = timing

    def clear(self, car: int, target: int, poses: Sequence[Pose], near: Sequence[int]) -> bool:
        """`near` are the solid cars that could be in the way."""
        decks = self._fleet.state.deck
        deck = int(decks[car] & decks[target])
        start, end = poses[car].position, poses[target].position
        if not deck or any(
            other != target and in_the_way(poses[other], start, end) and decks[other] & deck
            for other in near
        ):
            return False
        return not self._fleet.world.wall_between(start, end, deck)

    def in_pit_lane(self, car: int) -> bool:
        pit, road = self._course.pit, self._course.road
        if pit is None:
            return False
        here = round(self._timing.station_m.item(car) / road.step_m) % len(road)
        if -road.left_m.item(here) <= self._timing.offset_m.item(car) <= road.right_m.item(here):
            return False
        apart_m = np.abs(pit.points - self._fleet.state.bodies.position[car])
        return bool((apart_m <= np.maximum(pit.left_m, pit.right_m) + pit.step_m / 2).any())
