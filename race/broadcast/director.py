"""Chooses what a broadcast shows."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from race.broadcast.highlights import Clip, clip_of, drama, is_big_crash
from race.frames.frame import Frame, PitPhase
from rules.events import Event

SHORTEST_SHOT_S = 5.0
LONGEST_SHOT_S = 16.0
"""Shots are timed on the viewer's clock, so a race run fast is cut no more often."""
OPENING_S = 7.0
"""The front of the grid is shown for this long after the start."""
RUN_TO_FLAG_S = 8.0
FIGHT_GAP_S = 1.5
SIDE_BY_SIDE_S = 0.25
"""No fight counts as closer than this."""
FRONT_BONUS = 0.8
"""A fight for the lead is worth this much more; one for second place, half as much more."""
LOYALTY, BOREDOM = 1.6, 0.3
"""What the fight on screen is worth, before and after the longest shot."""
SLOWEST_MPS = 15.0
REPLAYS_APART_S = 20.0
"""Instant replays are at least this far apart, unless the second crash is the bigger."""


@dataclass(frozen=True)
class Subject:
    car: int
    rival: int | None = None

    @property
    def cars(self) -> set[int]:
        return {self.car} if self.rival is None else {self.car, self.rival}


def interval_s(frame: Frame, one: int, other: int) -> float:
    """The time between two cars on the road, at the speed of the faster."""
    speed = max(abs(frame.velocity[one]), abs(frame.velocity[other]), SLOWEST_MPS)
    return float(abs(frame.distance_m[one] - frame.distance_m[other]) / speed)


def are_fighting(frame: Frame, one: int, other: int) -> bool:
    """Whether two cars are next to each other in the order, close, and both out racing."""
    if abs(int(frame.place[one]) - int(frame.place[other])) != 1:
        return False
    away = any(frame.finished[car] or frame.pit[car] > PitPhase.CALLED for car in (one, other))
    return not away and interval_s(frame, one, other) < FIGHT_GAP_S


def next_in_order(frame: Frame, car: int, step: int) -> int:
    """The car a place ahead for -1, or a place behind for 1, of those still on the track."""
    by_place: list[int] = np.argsort(frame.place).tolist()
    order = [each for each in by_place if each == car or not frame.cleared[each]]
    return order[(order.index(car) + step) % len(order)]


class Director:
    def __init__(self, race_m: float) -> None:
        self.subject = Subject(0)
        self._race_m = race_m
        self._held_s = math.inf
        self._crash: Event | None = None
        self._replayed: Event | None = None

    def watch(self, frame: Frame, events: Iterable[Event], dt_s: float) -> None:
        self._held_s += dt_s
        for event in filter(is_big_crash, events):
            recent = self._replayed and event.time_s - self._replayed.time_s < REPLAYS_APART_S
            to_beat = self._crash or (self._replayed if recent else None)
            if to_beat is None or drama(event) > drama(to_beat):
                self._crash = event
        if self._held_s >= SHORTEST_SHOT_S or frame.cleared[self.subject.car]:
            self._cut_to(self._choose(frame))
        self.subject = Subject(self.subject.car, self._rival_now(frame))

    def cut_afresh(self, frame: Frame) -> None:
        """Coming back from a replay is a cut anyway."""
        self.subject, self._held_s = self._choose(frame), 0.0

    def lose_track(self) -> None:
        """After a jump in time, no crash is waiting to be shown again."""
        self._crash = self._replayed = None

    def due_replay(self, frame: Frame) -> Clip | None:
        """A big crash, once it has played out. It is given once, and never hides the win."""
        if self._crash is None or frame.time_s < clip_of(self._crash).end_s:
            return None
        clip, self._replayed, self._crash = clip_of(self._crash), self._crash, None
        return None if self._nearing_flag(frame) else clip

    def _rival_now(self, frame: Frame) -> int | None:
        """A car that comes between the two on screen takes over the fight."""
        car, rival = self.subject.car, self.subject.rival
        if rival is None:
            return None
        rival = next_in_order(frame, car, 1 if frame.place[rival] > frame.place[car] else -1)
        return rival if rival != car and interval_s(frame, car, rival) <= 2 * FIGHT_GAP_S else None

    def _cut_to(self, subject: Subject) -> None:
        if self.subject.car in subject.cars:
            # The camera stays on its car, so this is no cut; but a new rival earns a new hold.
            rival = next(iter(subject.cars - {self.subject.car}), None)
            subject = Subject(self.subject.car, rival)
        if subject != self.subject or math.isinf(self._held_s):
            self.subject, self._held_s = subject, 0.0

    def _choose(self, frame: Frame) -> Subject:
        running = [car for car in np.argsort(frame.place).tolist() if not frame.finished[car]]
        if not running:
            gone = frame.cleared[self.subject.car]
            return Subject(int(frame.place.argmin()) if gone else self.subject.car)
        fights = dict(self._fights(frame, running))
        if frame.time_s < OPENING_S:
            return Subject(running[0], running[1] if len(running) > 1 else None)
        if self._nearing_flag(frame):
            return next((each for each in fights if running[0] in each.cars), Subject(running[0]))
        if fights:
            return max(fights, key=fights.__getitem__)
        if self.subject.car not in running:
            return Subject(running[0])
        step = self._held_s > LONGEST_SHOT_S
        return Subject(running[(running.index(self.subject.car) + step) % len(running)])

    def _fights(self, frame: Frame, running: list[int]) -> Iterator[tuple[Subject, float]]:
        for ahead, behind in pairwise(running):
            if are_fighting(frame, ahead, behind):
                gap_s = interval_s(frame, ahead, behind)
                worth = (1 + FRONT_BONUS / int(frame.place[ahead])) / max(gap_s, SIDE_BY_SIDE_S)
                if {ahead, behind} == self.subject.cars:
                    worth *= LOYALTY if self._held_s < LONGEST_SHOT_S else BOREDOM
                yield Subject(behind, ahead), worth

    def _nearing_flag(self, frame: Frame) -> bool:
        leader = frame.place.argmin()
        left_m = self._race_m - frame.distance_m[leader]
        return not frame.finished[leader] and left_m < RUN_TO_FLAG_S * abs(frame.velocity[leader])
