"""The last few seconds that were shown, to be shown again."""

from bisect import bisect_right
from collections import deque
from collections.abc import Sequence

from race.frames.frame import Frame
from rules.events import Event

KEPT_S = 8.0


class InstantReplay:
    def __init__(self) -> None:
        self._shown: deque[tuple[Frame, Sequence[Event]]] = deque()

    @property
    def start_s(self) -> float:
        return self._shown[0][0].time_s

    def add(self, frame: Frame, events: Sequence[Event]) -> None:
        """Each frame is later than the one before."""
        self._shown.append((frame, events))
        while self.start_s < frame.time_s - KEPT_S:
            self._shown.popleft()

    def frame_at(self, time_s: float) -> Frame:
        later = bisect_right(self._shown, time_s, key=lambda shown: shown[0].time_s)
        if later in (0, len(self._shown)):
            return self._shown[-1 if later else 0][0]
        before, after = self._shown[later - 1][0], self._shown[later][0]
        return after.since(before, (time_s - before.time_s) / (after.time_s - before.time_s))

    def events(self, after_s: float, until_s: float) -> list[Event]:
        shown = (events for frame, events in self._shown if after_s < frame.time_s <= until_s)
        return [event for events in shown for event in events]
