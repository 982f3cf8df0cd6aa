"""The judge of each kind of event. That of drifting has a module to itself."""

import math
from collections.abc import Sequence

from race.examiner import Verdict
from race.frames.frame import Frame
from race.timing.timekeeper import CLEAR_AHEAD_M
from race.tour.judge import SCORED, Judge
from race.tour.kinds import KNOCKOUT
from rules.events import Event, Lap, PitStop

WARNING_S = 5.0
"""A clock is urgent from here, and a survivor may be last for this long."""
CAR_AHEAD_S = 1.0
"""A puzzle's time has this added for each car that is still in front at the line."""


class Finishing(Judge):
    """The place at the flag or, with no rivals, the time. A penalty has to be waited out."""

    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        alone, time_s = not self.event.rivals, self._time_of(self.car)
        self.score = None if alone else frame.place.item(self.car)
        if not frame.finished[self.car]:
            self.news = self._news(frame)
        elif alone:
            self.score = time_s
            return SCORED
        elif frame.time_s >= time_s or self.race.over:
            self.score = next(e.position for e in self.race.results() if e.index == self.car)
            return SCORED
        return None

    def _news(self, frame: Frame) -> str:
        return self._nearest_gap(frame)


class PitChallenge(Finishing):
    """A stop counts only if the crew changes tyres or adds fuel."""

    def _begin(self) -> None:
        self.stops_owed = self.event.stops or 1
        self.news = self._news(self.race.frame())

    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        if any(isinstance(event, PitStop) for event in events) and frame.pit_job[self.car]:
            self.stops_owed = max(self.stops_owed - 1, 0)
        laps_left = max(self.race.setup.laps - frame.lap.item(self.car), 1)
        self.urgent = self.stops_owed >= laps_left and not frame.pit[self.car]
        if self.stops_owed and frame.finished[self.car]:
            return Verdict(False, "You still owed a stop for tyres or fuel")
        return super()._follow(frame, events, dt_s)

    def _news(self, frame: Frame) -> str:
        if self.urgent:
            return "You must stop this lap"
        if self.stops_owed:
            return f"{self.stops_owed} stop{'s' * (self.stops_owed > 1)} still to make"
        return self._nearest_gap(frame) or "No more stops are needed"


class TimeTrial(Judge):
    keeps_score = True

    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        for lap in (event for event in events if isinstance(event, Lap)):
            self.score = min(lap.seconds, self.score or math.inf)
        to_go = self.race.setup.laps - frame.lap.item(self.car)
        self.news = f"{to_go} more lap{'s' * (to_go > 1)} after this" if to_go else "The last lap"
        if frame.distance_m[self.car] < 0:
            self.news = "The clock starts at the line"
        return SCORED if frame.finished[self.car] else None


class Elimination(Judge):
    """The last car is put out each time that the clock runs down. Its place is then its score."""

    def _begin(self) -> None:
        self._every_s = self._next_s = self.left_s = self.event.seconds or math.inf

    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None:
        verdict = super()._judge(frame, events, dt_s, at_end=at_end)
        if verdict and frame.out[self.car]:
            self.score = int(self._running(frame).sum()) + 1
            return Verdict(True, verdict.words)
        return verdict

    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        self.score, self.left_s = frame.place.item(self.car), self._next_s - self.elapsed_s
        if frame.finished[self.car] or not self._running(frame).any():
            return SCORED
        last = int((frame.place * (frame.out == 0)).argmax())
        self.urgent = last == self.car
        self.news = "You are last" if self.urgent else f"{self._name(last)} is last"
        if self.left_s <= 0:
            self._next_s, self.left_s = self._next_s + self._every_s, self._every_s
            self.race.eliminate(last)
        return None


class Overtaking(Judge):
    """Only the cars that are behind at the end count, so none can be passed twice."""

    def _begin(self) -> None:
        self.score, self.left_s, self._passed = 0, self.event.seconds, self._rivals & False

    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        """A car that is out stays as it stood, so wrecking one from behind gains nothing."""
        lead_m, running = frame.distance_m[self.car] - frame.distance_m, self._running(frame)
        self._passed[running] = (lead_m > CLEAR_AHEAD_M * ~self._passed)[running]
        self.score, to_pass = int(self._passed.sum()), running & ~self._passed
        self.left_s = max((self.event.seconds or 0) - self.elapsed_s, 0.0)
        self.news, self.urgent = self._nearest_gap(frame), self.left_s < WARNING_S
        return None if self.left_s and to_pass.any() else SCORED


class Survival(Judge):
    """Every rival goes for the player, who may not hide at the back. It ends with the gold."""

    keeps_score = True
    _last_for_s = 0.0

    def _begin(self) -> None:
        self.score, self.left_s = 0.0, self.event.medals.gold

    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        running, gold_s = self._running(frame), self.event.medals.gold
        self.race.state.targeting.chosen[running] = self.car
        self.score = min(self.elapsed_s, gold_s) if running.any() else gold_s
        self.left_s = gold_s - self.score
        self.urgent = frame.place.item(self.car) > int(running.sum()) > 0
        self._last_for_s = (self._last_for_s + dt_s) * self.urgent
        self.news = f"{running.sum()} hunting you"
        if self.urgent:
            self.news = f"Last! Pass one in {math.ceil(WARNING_S - self._last_for_s)} s"
        if self._last_for_s >= WARNING_S:
            return Verdict(True, "The pack left you behind")
        return None if self.left_s and not frame.finished[self.car] else SCORED


class Duel(Judge):
    """Whoever drops half a lap has lost, so nobody can lie in wait for the other."""

    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        rival, half_lap_m = 1 - self.car, self.race.course.road.length_m / 2
        lead_m = frame.distance_m.item(self.car) - frame.distance_m.item(rival)
        if frame.out[rival] or lead_m > half_lap_m:
            self.score = KNOCKOUT
            how = "out" if frame.out[rival] else "half a lap behind"
            return Verdict(True, f"{self._name(rival)} is {how}")
        if lead_m < -half_lap_m:
            return Verdict(False, f"{self._name(rival)} is half a lap ahead")
        if frame.finished.all():
            self.score = self._time_of(rival) - self._time_of(self.car)
            return SCORED
        self.score = self._lead_s(frame, rival)
        self.news = "" if frame.finished.any() else self._nearest_gap(frame)
        return None


class Puzzle(Judge):
    """The time over a stretch of road, by orders. It ends once bronze is out of reach."""

    def _begin(self) -> None:
        self.line_m, self._before_m = self._to_m, self._from_m
        self._tell(self.race.frame())

    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        before_m, self._before_m = self._before_m, frame.distance_m.item(self.car)
        self._tell(frame)
        if (over_m := self._before_m - self.line_m) >= 0:
            crossed_s = self.elapsed_s - dt_s * over_m / (self._before_m - before_m)
            self.score = crossed_s + CAR_AHEAD_S * (ahead := self._ahead(frame))
            return Verdict(True, f"{CAR_AHEAD_S * ahead:g} s added for cars ahead" * bool(ahead))
        return Verdict(False, "Out of time") if self.elapsed_s > self.event.medals.bronze else None

    def _ahead(self, frame: Frame) -> int:
        return int((self._running(frame) & (frame.distance_m > frame.distance_m[self.car])).sum())

    def _tell(self, frame: Frame) -> None:
        ahead, self.to_go_m = self._ahead(frame), max(self.line_m - self._before_m, 0.0)
        self.news = f"{ahead} still to pass" if ahead else "Reach the chequered line"
