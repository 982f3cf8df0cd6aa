"""The events that have happened and are yet to be shown."""

from collections import deque
from collections.abc import Sequence

from game.screens.tabletop.interfaces import BoardView, EventAnimation
from game.screens.tabletop.log import LogLine
from rules.events import Event


class AnimationQueue:
    def __init__(self, board: BoardView) -> None:
        self.lines: list[LogLine] = []
        self._board = board
        self._waiting: deque[Event] = deque()
        self._playing, self._shown_s = EventAnimation(), 0.0
        self._after: object | None = None
        self._held: list[LogLine] = []
        """The line of the event on show, until its dice have settled."""

    @property
    def busy(self) -> bool:
        return self._after is not None

    def add(self, events: Sequence[Event], after: object) -> None:
        """`after` is the state that the events lead to."""
        self._waiting += events
        self._after = after

    def update(self, dt_s: float) -> None:
        self._shown_s += dt_s
        while self.busy and self._shown_s >= self._playing.seconds:
            self._show(1.0)
            self._shown_s -= self._playing.seconds
            if self._waiting:
                self._held = self._lines_of([self._waiting[0]])
                self._playing = self._board.animate(self._waiting.popleft())
            else:
                self.skip()
        if self.busy:
            self._show(self._shown_s / self._playing.seconds)
        else:
            self._shown_s = 0.0

    def skip(self) -> None:
        """The log still gets every line."""
        self.lines += self._unlogged()
        self._waiting.clear()
        if self._after is not None:
            self._board.show(self._after)
        self._playing, self._shown_s, self._after, self._held = EventAnimation(), 0.0, None, []

    def log(self, events: Sequence[Event]) -> None:
        self.lines += self._lines_of(events)

    def whole_log(self) -> list[LogLine]:
        """The log, with the lines of the events that are yet to be shown."""
        return self.lines + self._unlogged()

    def _show(self, share: float) -> None:
        self._playing.during(share)
        if share >= self._playing.suspense:
            self.lines += self._held
            self._held = []

    def _unlogged(self) -> list[LogLine]:
        return self._held + self._lines_of(self._waiting)

    def _lines_of(self, events: Sequence[Event]) -> list[LogLine]:
        return list(filter(None, map(self._board.log_line, events)))
