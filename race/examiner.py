"""An examiner watches one car's attempt at a lesson or an event, and gives a verdict."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from race.frames.frame import Frame
from rules.events import Event


class Verdict(NamedTuple):
    passed: bool
    words: str


class Examiner(ABC):
    def __init__(self, car: int, from_m: float, to_m: float) -> None:
        self.car, self._from_m, self._to_m = car, from_m, to_m
        self.progress = 0.0
        """How far the attempt has got, from 0 to 1."""
        self.remark: tuple[str, str] | None = None
        """An instruction and its reason, to show in place of the usual one."""
        self._time_s: float | None = None

    def watch(self, frame: Frame, events: Sequence[Event]) -> Verdict | None:
        dt_s, self._time_s = frame.time_s - (self._time_s or frame.time_s), frame.time_s
        along = (frame.distance_m.item(self.car) - self._from_m) / (self._to_m - self._from_m)
        own = [event for event in events if getattr(event, "car", None) == self.car]
        self.progress = min(max(along, 0.0), 1.0)
        verdict = self._judge(frame, own, dt_s, at_end=along >= 1)
        if verdict is None and self._is_out(frame):
            return Verdict(False, "That was the end of the car. Here is another.")
        return verdict

    def _is_out(self, frame: Frame) -> bool:
        return bool(frame.out[self.car])

    @abstractmethod
    def _judge(
        self, frame: Frame, events: Sequence[Event], dt_s: float, *, at_end: bool
    ) -> Verdict | None: ...
