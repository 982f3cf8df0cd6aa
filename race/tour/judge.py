"""What the judges of every kind of event share."""

import math
from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from race.examiner import Examiner, Verdict
from race.frames.frame import Frame
from race.race import Race
from race.tour.event import TourEvent
from rules.arrays import Flags, Floats
from rules.events import Event

SCORED = Verdict(True, "")
SLOWEST_MPS = 10.0
"""A gap that the cars began with is turned into seconds at no less than this speed."""


class Judge(Examiner):
    """An examiner who keeps a score. It counts if the verdict is a pass."""

    keeps_score = False
    """What has been scored stands, however the attempt ends."""

    def __init__(self, event: TourEvent, race: Race) -> None:
        from_m = race.state.timing.station_m.item(event.player)
        to_m = race.setup.laps * race.course.road.length_m
        super().__init__(event.player, from_m, from_m + event.length_m if event.length_m else to_m)
        self.event, self.race, self._began_s = event, race, max(race.time_s, 0.0)
        self.score: float | None = None
        """It is as things stand, or None while there is nothing to go by."""
        self.left_s: float | None = None
        """What is on the clock, in an event that has one."""
        self.news, self.urgent = "", False
        """One line on what matters now, and whether it is a warning."""
        self._rivals = np.arange(len(race.setup.entrants)) != self.car
        self._trail: list[tuple[float, Floats]] = [(self._began_s, race.frame().distance_m)]
        """The furthest that each car had been, at each time that the judge looked."""
        self._begin()

    @property
    def elapsed_s(self) -> float:
        return max(self.race.time_s - self._began_s, 0.0)

    def _begin(self) -> None:
        """Set what shows before the start."""
        return

    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None:
        self._trail.append((frame.time_s, np.maximum(frame.distance_m, self._trail[-1][1])))
        if not self._is_out(frame):
            return self._follow(frame, events, dt_s)
        reason = self.race.state.wrecks.wrecks[self.car].retirement.reason
        return Verdict(self.keeps_score, reason.capitalised)

    @abstractmethod
    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        """The car is still in it, or has taken the flag. The events are its own."""

    def _is_out(self, frame: Frame) -> bool:
        """A wreck is not the end where a spare car is to come."""
        return bool(frame.out[self.car] and frame.finished[self.car])

    def _running(self, frame: Frame) -> Flags:
        """The rivals who are not out for good."""
        running: Flags = self._rivals & ((frame.out == 0) | ~frame.finished)
        return running

    def _name(self, car: int) -> str:
        return self.race.setup.entrants[car].driver

    def _lead_s(self, frame: Frame, other: int) -> float:
        """The car's lead over another: the time since the leader was where the chaser is."""
        ahead = frame.distance_m[self.car] > frame.distance_m[other]
        leader, chaser = (self.car, other) if ahead else (other, self.car)
        chaser_m = frame.distance_m.item(chaser)
        at = bisect_left(self._trail, chaser_m, key=lambda step: step[1].item(leader))
        if at:
            steps = self._trail[at - 1 : at + 1]
            reached_m, times_s = [m[leader] for _, m in steps], [s for s, _ in steps]
            passed_s = float(np.interp(chaser_m, reached_m, times_s))
        else:
            short_m = self._trail[0][1].item(leader) - chaser_m
            passed_s = self._began_s - short_m / max(abs(frame.velocity[chaser]), SLOWEST_MPS)
        gap_s = max(frame.time_s, self._began_s) - passed_s
        return gap_s if ahead else -gap_s

    def _nearest_gap(self, frame: Frame) -> str:
        """The gap to the car in front or, for the leader, to the next."""
        place = frame.place.item(self.car)
        for other in ((frame.place == (place - 1 or 2)) & self._running(frame)).nonzero()[0]:
            way = "behind" if place > 1 else "ahead of"
            return f"{abs(self._lead_s(frame, other)):.1f} s {way} {self._name(other)}"
        return ""

    def _time_of(self, car: int) -> float:
        """A finisher's time, penalties included. It is infinite until then."""
        state = self.race.state
        done_s = math.inf if state.timing.retired[car] else state.timing.done_s.item(car)
        return float(done_s + state.control.penalty_s.item(car))
