"""A replay's story, read a little at a time so that a long one opens at once."""

import math

from race.broadcast.highlights import WORTH_A_CLIP, Clip, drama, highlights
from race.replay.playback import Replay
from rules.events import Event, Hit, Lap, Overtake, Penalty, PitStop, Retirement, SafetyCar

READ_AT_ONCE_S = 20.0


class ReplayStory:
    def __init__(self, replay: Replay) -> None:
        self.events: list[Event] = []
        """The laps, passes, hits, retirements and other drama found so far."""
        self._replay = replay
        self._read_s = replay.start_s

    @property
    def complete(self) -> bool:
        return self._read_s >= self._replay.end_s

    def read_on(self, seconds: float = READ_AT_ONCE_S) -> None:
        """A stretch that cannot be read raises its error once."""
        if not self.complete:
            after_s, self._read_s = self._read_s, self._read_s + seconds
            self.events += filter(_notable, self._replay.events(after_s, self._read_s))

    def highlights(self) -> list[Clip]:
        self.read_on(math.inf)
        return highlights(self.events, self._replay.start_s, self._replay.end_s)


def _notable(event: Event) -> bool:
    marked = Lap | Overtake | Hit | Retirement | PitStop | Penalty | SafetyCar
    return isinstance(event, marked) or drama(event) >= WORTH_A_CLIP
