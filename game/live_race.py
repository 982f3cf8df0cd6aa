"""A match against the clock on the wall: fixed steps in, a smooth picture out."""

from collections.abc import Callable

from ai.steering import DECISION_TICKS
from physics.controls import TICK_S
from race.frames.frame import Frame
from race.match.match import Match
from rules.events import Event

ROUNDING_S = 1e-9


class LiveRace:
    frame: Frame
    """The moment to show, between the last two ticks."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.drive: Callable[[], object] = lambda: None
        """It is called before each tick, to send the seats' controls."""
        self.decided = False
        """The last frame's one tick was the long one in which the AI decides."""
        self.jump()

    def jump(self) -> None:
        """Show the match as it now is, after a rewind or a restart."""
        self._owed_s = 0.0
        self.frame = self._before = self._latest = self.match.frame()

    def advance(self, dt_s: float) -> list[Event]:
        """Run the ticks that fall due, and return their events."""
        match = self.match
        self._owed_s += dt_s
        ticks = int((self._owed_s + ROUNDING_S) / TICK_S)
        self._owed_s -= ticks * TICK_S
        self.decided = ticks == 1 and match.tick % DECISION_TICKS == 0
        events: list[Event] = []
        for tick in range(ticks):
            if tick == ticks - 1:
                self._before = match.frame() if tick else self._latest
            self.drive()
            events += match.step()
        if ticks:
            self._latest = match.frame()
        self.frame = self._latest.since(self._before, self._owed_s / TICK_S)
        return events

    def hurry(self, ticks: int) -> None:
        """Run on unseen, with nobody at the controls, but no further than the end."""
        for _ in range(ticks):
            if not self.match.over:
                self.match.step()
