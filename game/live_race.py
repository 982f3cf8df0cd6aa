"""A race against the clock on the wall: fixed steps in, a smooth picture out."""

from collections.abc import Callable, Mapping
from pathlib import Path

from ai.steering import DECISION_TICKS
from game.profile.recordings import RaceRecording
from physics.controls import TICK_S, Controls
from race.frames.frame import Frame
from race.race import Race
from rules.events import Event

ROUNDING_S = 1e-9


class LiveRace:
    def __init__(self, race: Race, drive: Callable[[], Mapping[int, Controls]] = dict) -> None:
        """`drive` is asked for the seats' controls once a tick."""
        self.race = race
        self.drive = drive
        self.recording: RaceRecording | None = None
        self._owed_s = 0.0
        self._before = self._latest = race.frame()
        self.frame: Frame = self._latest
        """The moment to show, between the last two ticks."""
        self.events: list[Event] = []
        """All of them so far."""
        self.decided = False
        """The last frame's one tick was the long one in which the AI decides."""

    @property
    def replay_path(self) -> Path | None:
        return self.recording.path if self.recording else None

    def go_back(self, race: Race) -> None:
        """Go on with the race as it was at an earlier moment."""
        self.race, self._owed_s = race, 0.0
        self.frame = self._before = self._latest = race.frame()
        self.events[:] = [event for event in self.events if event.time_s <= race.time_s]
        if self.recording:
            self.recording.follow(race)

    def advance(self, dt_s: float) -> list[Event]:
        """Run the ticks that fall due, and return their events."""
        self._owed_s += dt_s
        ticks = int((self._owed_s + ROUNDING_S) / TICK_S)
        self._owed_s -= ticks * TICK_S
        self.decided = ticks == 1 and self.race.state.tick % DECISION_TICKS == 0
        events: list[Event] = []
        for tick in range(ticks):
            if tick == ticks - 1:
                self._before = self.race.frame() if tick else self._latest
            events += self.race.step(self.drive())
        if ticks:
            self._latest = self.race.frame()
        self.frame = self._latest.since(self._before, self._owed_s / TICK_S)
        self.events += events
        return events

    def hurry(self, ticks: int) -> None:
        """Run on unseen, with nobody at the controls, but no further than the end."""
        for _ in range(ticks):
            if not self.race.over:
                self.events += self.race.step({})
