"""Each watches one attempt at a lesson, through frames and events alone, and gives a verdict."""

from collections.abc import Sequence

from race.examiner import Examiner, Verdict
from race.frames.frame import Frame, PitPhase
from rules.events import ControlRoll, Dodge, Event, PitStop, RunOver, Shot
from rules.terrain import Surface

OFF_ROAD_S = 0.8
"""Less than this on the grass is forgiven."""
CORNER_FROM = 0.7
"""The corner begins this far into the braking lesson. A wobble before it fails nobody."""
SKID_S, SKIDDING = 0.9, 0.4
"""The Push lesson wants so many seconds with the tail at least this far out."""
HITS, DODGES = 5, 3
LEFT_BEHIND_M = 90.0
CATCHES = 2
LAST_MINE_S = 4.0
"""The chaser has this long to reach the last mine."""


class Steering(Examiner):
    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None:
        return Verdict(True, "That line is the quick way round.") if at_end else None


class Braking(Examiner):
    _braked, _off_road_s = False, 0.0

    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None:
        self._braked |= bool(frame.brake[self.car] > 0)
        if self.progress > CORNER_FROM and frame.surface[self.car] != Surface.PAVEMENT:
            self._off_road_s += dt_s
        if self._off_road_s > OFF_ROAD_S:
            return Verdict(False, "You left the road. Brake sooner, and keep to the line.")
        if at_end and not self._braked:
            return Verdict(False, "Safe, but slow. Go faster, and use the brakes.")
        return Verdict(True, "Slow in, fast out.") if at_end else None


class Pushing(Examiner):
    """A good skid, and Push let go before the gauge is empty."""

    _skidded_s = 0.0

    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None:
        skidding, pushing = abs(frame.skid[self.car]) > SKIDDING, frame.push[self.car]
        self._skidded_s += dt_s * bool(skidding)
        self.progress = min(self._skidded_s / SKID_S, 1.0)
        enough = self._skidded_s >= SKID_S
        self.remark = _LET_GO if enough else None
        if (
            any(isinstance(event, ControlRoll) for event in events)
            and not frame.push_left[self.car]
        ):
            return Verdict(False, "The gauge ran out, so the dice took over. Let go sooner.")
        if enough and not pushing:
            return Verdict(True, "A tighter line, and no dice. The gauge refills as you drive.")
        if not at_end or enough:
            return None
        if self._skidded_s:
            return Verdict(False, "A good start. Hold Push a little longer, and keep steering.")
        return Verdict(False, "The tail never stepped out. Steer hard while you hold Push.")


class Shooting(Examiner):
    _hits = 0

    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None:
        self._hits += sum(isinstance(event, Shot) and event.result == "hit" for event in events)
        self.progress, target = min(self._hits / HITS, 1.0), 0
        if self._hits >= HITS or (self._hits and frame.out[target]):
            return Verdict(
                True, "A hit on green slows a rival most, so wait for it and be ready to pass."
            )
        if frame.distance_m[self.car] - frame.distance_m[target] > LEFT_BEHIND_M:
            return Verdict(False, "You left your target behind. Ease off, and follow it.")
        if at_end or frame.out[target] or not frame.shots[self.car]:
            return Verdict(
                False, f"It takes {HITS} hits. Drive in its tracks until the odds turn green."
            )
        return None


class Dodging(Examiner):
    _dodges = 0

    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None:
        self._dodges += sum(isinstance(event, Dodge) for event in events)
        self.progress, chaser = min(self._dodges / DODGES, 1.0), 0
        self.remark = _SWERVE if frame.aiming_at[chaser] == self.car else None
        if self._dodges >= DODGES:
            return Verdict(True, "Good rivals dodge too, so fire as soon as the odds are good.")
        if frame.distance_m[chaser] > frame.distance_m[self.car]:
            return Verdict(False, "Your chaser got past. Keep the throttle down, and on the road.")
        if at_end:
            return Verdict(
                False, f"It takes {DODGES} dodges. Flick out and back as the ring shows."
            )
        return None


class Dropping(Examiner):
    _catches, _empty_s = 0, 0.0

    def watch(self, frame: Frame, events: Sequence[Event]) -> Verdict | None:
        caught = (e for e in events if isinstance(e, RunOver) and e.result == "hit")
        self._catches += sum(event.car != self.car for event in caught)
        return super().watch(frame, events)

    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None:
        self.progress, chaser = min(self._catches / CATCHES, 1.0), 0
        self._empty_s += dt_s * (not frame.use_left[self.car])
        if self._catches >= CATCHES or (self._catches and frame.out[chaser]):
            return Verdict(True, "Rivals drop them too. Steer round whatever lies on the road.")
        if frame.distance_m[chaser] > frame.distance_m[self.car]:
            return Verdict(False, "Your chaser got past. Keep the throttle down.")
        if at_end or frame.out[chaser] or self._empty_s > LAST_MINE_S:
            return Verdict(False, f"It takes {CATCHES} hits. Drop them on the line, one by one.")
        return None


class Pitting(Examiner):
    _stop: PitStop | None = None

    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None:
        self._stop = next((event for event in events if isinstance(event, PitStop)), self._stop)
        phase = PitPhase(frame.pit[self.car])
        self.progress, self.remark = phase / PitPhase.LANE_OUT, _PIT_REMARKS.get(phase)
        if self._stop and phase is PitPhase.LANE_OUT:
            radio = "In a race, the radio tells you when to stop."
            return Verdict(True, f"{self._stop.seconds:.1f} seconds in the box. {radio}")
        if at_end and phase not in (PitPhase.LANE_IN, PitPhase.STOPPED):
            return Verdict(False, "You missed the pit entry. Call your stop sooner.")
        return None


_SWERVE = "Swerve now! {steer_left}{steer_right}", "Hard one way, and straight back."
_LET_GO = "Now let go of Push", "A skid has no drive, and past the gauge the dice decide."
_PIT_REMARKS = {
    PitPhase.CALLED: (
        "Keep driving: the car will turn in by itself",
        "The panel on the right shows the work that your crew has chosen.",
    ),
    PitPhase.LANE_IN: ("Hands off: the pit lane is automatic", "It has a speed limit."),
    PitPhase.STOPPED: ("Your crew is at work", "They roll dice too: a good roll is a quick stop."),
}
