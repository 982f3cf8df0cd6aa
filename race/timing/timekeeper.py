"""The timekeepers: gates, sectors, laps, the running order and the flag."""

import math
from collections.abc import Container, Iterator
from typing import Any, Literal, TypeVar

import numpy as np
from msgspec import Struct

from maps.course import Course
from rules.arrays import ZERO, Flags, Floats, Ints, Points, any_of, constant
from rules.events import Event, Finish, Lap, Overtake, Sector

SECTORS = 3
CLEAR_AHEAD_M = 3.0
"""A car has passed another once it is this far ahead, so that the order does not flicker."""
FAR_OFF_M = 40.0

_Place = TypeVar("_Place", complex, Points)
_NEVER_S = constant(math.inf)


class TimingState(Struct):
    checked_at: Points
    """Where each car was at the last check."""
    station_m: Floats
    """Where it is along the road, as a running distance from the start line."""
    offset_m: Floats
    gates_passed: Ints
    """The first is the start line."""
    gate_time_s: Floats
    gap_s: Floats
    lap_began_s: Floats
    sector_began_s: Floats
    last_lap_s: Floats
    best_s: Floats
    """[car, sector], and the whole lap last."""
    done_s: Floats
    """The time when the car finished or retired."""
    retired: Flags
    reached_m: Floats
    """How far a retired car went."""
    order: Ints
    first_through_s: list[float]
    """The time when the leader passed each gate of the race."""
    flag_out: bool = False

    @staticmethod
    def on_grid(position: Points, station_m: Floats) -> "TimingState":
        count = len(position)
        return TimingState(
            position.copy(),
            station_m.copy(),
            offset_m=np.zeros(count),
            gates_passed=np.zeros(count, np.intp),
            gate_time_s=np.zeros(count),
            gap_s=np.zeros(count),
            lap_began_s=np.zeros(count),
            sector_began_s=np.zeros(count),
            last_lap_s=np.full(count, np.nan),
            best_s=np.full((count, SECTORS + 1), np.nan),
            done_s=np.full(count, np.inf),
            retired=np.zeros(count, bool),
            reached_m=np.zeros(count),
            order=np.arange(count),
            first_through_s=[],
        )

    @property
    def racing(self) -> Flags:
        """The cars that have neither taken the flag nor retired."""
        racing: Flags = self.done_s == _NEVER_S
        return racing

    def is_racing(self, car: int) -> bool:
        return self.done_s.item(car) == math.inf


class Timekeeper:
    def __init__(self, course: Course, laps: int, timing: TimingState) -> None:
        self.timing = timing
        self.laps = laps
        self._gates = gates = course.gates
        self.lap_m = course.road.length_m
        self._gate_count = len(gates.left)
        self._per_span = 1 / (gates.right - gates.left)
        self._gate_terms = list(zip(gates.left.tolist(), self._per_span.tolist(), strict=True))
        self._sector_ends = (*gates.sectors, 0)

    def across(self, points: Points, gate: Ints) -> Points:
        """Points in a gate's terms: real is 0 to 1 between its ends, imag is positive before it."""
        gate = gate % self._gate_count
        return (points - self._gates.left[gate]) * self._per_span[gate]

    def gate_station_m(self, gate: Ints) -> Floats:
        """The running distance of gates that are counted from the start."""
        lap, index = np.divmod(gate, self._gate_count)
        return lap * self.lap_m + self._gates.station_m[index]

    def laps_done(self) -> Ints:
        return np.maximum(self.timing.gates_passed - 1, 0) // self._gate_count

    def distance_m(self) -> Floats:
        """Progress that counts: never past a gate that the car has not been through."""
        timing = self.timing
        running = np.minimum(timing.station_m, self.gate_station_m(timing.gates_passed))
        done = timing.done_s < np.inf
        if not any_of(done):
            return running
        if any_of(done & ~timing.retired):
            running = np.where(done, self.gate_station_m(timing.gates_passed - 1), running)
        return np.where(timing.retired, timing.reached_m, running)

    def check(
        self, position: Points, time_s: float, since_s: float, pitting: Container[int]
    ) -> list[Event]:
        """A place that is won or lost by a car that is `pitting` is no overtake."""
        timing = self.timing
        crossings: list[tuple[float, int]] = []
        beyond = self.across(position, timing.gates_passed).imag <= ZERO
        for car in (beyond & timing.racing).nonzero()[0].tolist():
            move = timing.checked_at.item(car), position.item(car)
            for left in self._crossings(*move, timing.gates_passed.item(car)):
                crossings.append((time_s - since_s * left, car))
        timing.checked_at = position.copy()
        events = [event for at_s, car in sorted(crossings) for event in self._through(car, at_s)]
        return events + self._reorder(time_s, pitting)

    def retire(self, car: int, time_s: float) -> None:
        """It goes behind every car that is not out, and behind those that went further."""
        timing = self.timing
        timing.reached_m[car] = self.distance_m()[car]
        timing.retired[car], timing.done_s[car] = True, time_s
        behind = np.where(timing.retired, -timing.reached_m, -np.inf)
        timing.order = timing.order[behind[timing.order].argsort(kind="stable")]

    def _crossings(self, start: complex, end: complex, gate: int) -> Iterator[float]:
        """For each gate in a row that a move goes through, the share of the move that is left."""
        while True:
            post, per_span = self._gate_terms[gate % self._gate_count]
            before, now = (start - post) * per_span, (end - post) * per_span
            if not crossed(before, now):
                return
            yield now.imag / (now.imag - before.imag)
            gate += 1

    def _through(self, car: int, time_s: float) -> list[Event]:
        timing = self.timing
        if not timing.is_racing(car):
            return []
        passed = timing.gates_passed.item(car)
        lap, gate = divmod(passed, self._gate_count)
        timing.gates_passed[car] = passed + 1
        timing.gate_time_s[car] = time_s
        if passed == len(timing.first_through_s):
            timing.first_through_s.append(time_s)
        timing.gap_s[car] = time_s - timing.first_through_s[passed]
        station_m = lap * self.lap_m + self._gates.station_m.item(gate)
        if abs(timing.station_m.item(car) - station_m) > FAR_OFF_M:
            timing.station_m[car] = station_m
        if gate not in self._sector_ends or passed == 0:
            return []
        sector = self._sector_ends.index(gate)
        seconds = time_s - float(timing.sector_began_s[car])
        timing.sector_began_s[car] = time_s
        split = Sector(time_s, car, sector, seconds, self._record(car, sector, seconds))
        return [split] if gate else [split, *self._end_lap(car, lap, time_s)]

    def _end_lap(self, car: int, lap: int, time_s: float) -> list[Event]:
        timing = self.timing
        timing.last_lap_s[car] = seconds = time_s - float(timing.lap_began_s[car])
        timing.lap_began_s[car] = time_s
        events: list[Event] = [Lap(time_s, car, lap, seconds, self._record(car, SECTORS, seconds))]
        timing.flag_out |= lap == self.laps
        if timing.flag_out:
            timing.done_s[car] = time_s
            timing.order = np.lexsort((timing.done_s, -self.distance_m(), timing.retired))
            events.append(Finish(time_s, car, timing.order.tolist().index(car) + 1))
        return events

    def _record(self, car: int, part: int, seconds: float) -> Literal["race", "own"] | None:
        best = self.timing.best_s[:, part]
        if seconds >= best[car]:
            return None
        beaten = (best <= seconds).any()
        best[car] = seconds
        return "own" if beaten else "race"

    def _reorder(self, time_s: float, pitting: Container[int]) -> list[Event]:
        timing, distance_m = self.timing, self.distance_m()
        distance_m[timing.retired] = -np.inf
        order, ranked = timing.order, distance_m[timing.order].tolist()
        events: list[Event] = []
        for start in range(1, len(ranked)):
            place = start
            while place and ranked[place] > ranked[place - 1] + CLEAR_AHEAD_M:
                passed, car = order[place - 1 : place + 1].tolist()
                order[place - 1 : place + 1] = car, passed
                ranked[place - 1 : place + 1] = ranked[place], ranked[place - 1]
                if timing.is_racing(passed) and not (car in pitting or passed in pitting):
                    events.append(Overtake(time_s, car, passed, place))
                place -= 1
        return events


def crossed(before: _Place, now: _Place) -> Any:
    """Whether a move, or each of many, in a gate's terms, went forward between the gate's ends."""
    travel = before.imag - now.imag
    along = (before.conjugate() * now).imag
    return (before.imag > 0) & (now.imag <= 0) & (along <= 0) & (-along <= travel)
