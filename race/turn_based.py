"""A match of any turn-based game, as the table, the recorder and `sim` see it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from maps.course import Course
from race.replay.format import Head
from race.replay.turns import TurnRecorder
from rules.events import Event
from store.errors import FileError


class TurnBasedGame(Protocol):
    """One match of a `rules.turns.Game`, with its seats. Set-up, state and moves are plain data."""

    head: Head
    name: str
    """The game's name, for people and for the names of files."""

    @property
    def course(self) -> Course: ...

    @property
    def setup(self) -> object: ...

    @property
    def state(self) -> Any: ...

    @property
    def turn(self) -> int: ...

    @property
    def over(self) -> bool: ...

    @property
    def person_to_move(self) -> bool: ...

    @property
    def has_people(self) -> bool: ...

    def opening(self) -> Sequence[Event]:
        """What happened before the first choice."""

    def think(self) -> Any:
        """The AI's move. It runs on another thread, so it must change nothing."""

    def play(self, move: Any) -> Sequence[Event]: ...

    def results(self) -> Sequence[object]:
        """The results as `--json` gives them."""

    def summary(self) -> dict[str, Any]:
        """All that `--json` gives, once the match is over."""


class GameRecorder(TurnRecorder):
    """Records a turn-based game from where it stands now."""

    def __init__(self, contest: TurnBasedGame, path: Path) -> None:
        super().__init__(
            path,
            contest.head,
            contest.setup,
            contest.course,
            contest.state,
            contest.results(),
            turn=contest.turn,
        )
        self._contest = contest

    def play(self, move: object) -> Sequence[Event]:
        contest = self._contest
        events = contest.play(move)
        self.add(events, contest.state, contest.turn, contest.results())
        if contest.over:
            self.conclude(contest.summary())
        return events


def play_out(
    contest: TurnBasedGame, record: Path | None = None, tell: Callable[[str], object] | None = None
) -> FileError | None:
    """Play with the AI in every seat. If the recording fails, play goes on and that is returned.

    `tell` hears where the replay is, if it is cut off and so not at `record`.
    """
    recording = GameRecorder(contest, record) if record else None
    try:
        while not contest.over:
            (recording or contest).play(contest.think())
    finally:
        if recording:
            recording.close(whole=False)  # One that reached its end is closed already.
            if tell and recording.whereabouts:
                tell(recording.whereabouts)
    return recording.trouble if recording else None
