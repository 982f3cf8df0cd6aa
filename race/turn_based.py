"""A match of any turn-based game, as the table, the recorder and `sim` see it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

from ai.levels import Level
from maps.course import Course
from race.replay.format import Head
from race.replay.turns import TurnRecorder
from race.replay.writer import outline_of
from race.simulate import ALWAYS_COUNTED
from rules.events import Event
from rules.turns import Game
from store.errors import FileError


class TurnBasedGame(ABC):
    """One match of the lap chart, the Death Race or the derby. Its state is plain data."""

    name: str
    """The game's name, for people and for the names of files."""
    state: Any

    def __init__(self, mode: str, course: Course, setup: Any, laps: int | None) -> None:
        self.course, self.setup = course, setup
        outline = outline_of(course.road.points)
        self.head = Head(mode, course.name, course.title, setup.seed, laps, outline)

    @property
    def turn(self) -> int:
        return int(self.state.turn)

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def think(self) -> Any:
        """The AI's move. It runs on another thread, so it must change nothing."""

    @abstractmethod
    def apply(self, move: Any) -> Sequence[Event]:
        """Make a move. An illegal one raises ValueError and changes nothing."""

    @abstractmethod
    def results(self) -> Sequence[object]:
        """The results as `--json` gives them."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """All that `--json` gives, once the match is over."""


class TabletopMatch(TurnBasedGame):
    """A match of a `rules.turns.Game`, whose seats choose in turn."""

    game: Game[Any, Any]
    levels: Sequence[Level | None]
    """The level of the AI in each seat, or None for a person."""
    moves: list[Any]
    events: list[Event]

    @property
    def over(self) -> bool:
        return self.game.to_move(self.state) is None

    @property
    def level(self) -> Level | None:
        """The level of the AI that must choose now; None for a person, or if the match is over."""
        seat = self.game.to_move(self.state)
        return None if seat is None else self.levels[seat]

    def apply(self, move: Any) -> list[Event]:
        events = self.game.apply(self.state, move)
        self.moves.append(move)
        self.events += events
        return events

    def run(self) -> Self:
        """Let the AI play until a person must choose, or the match is over."""
        while self.level:
            self.apply(self.think())
        return self

    def _summary(self, **outcome: object) -> dict[str, Any]:
        head, counts = self.head, Counter(event.kind for event in self.events)
        played = {"mode": head.mode, "map": head.map, "seed": head.seed, "laps": head.laps}
        events = dict.fromkeys(ALWAYS_COUNTED, 0) | counts
        return {**played, "seconds": self.turn, "turns": self.turn, **outcome, "events": events}


class GameRecorder(TurnRecorder):
    """Records a turn-based game from where it stands now."""

    def __init__(self, game: TurnBasedGame, path: Path) -> None:
        super().__init__(
            path, game.head, game.setup, game.course, game.state, game.results(), turn=game.turn
        )
        self._game, self._trouble_told = game, False

    def apply(self, move: object) -> Sequence[Event]:
        game = self._game
        events = game.apply(move)
        self.add(events, game.state, game.turn, game.results())
        if game.over:
            self.conclude(game.summary())
        return events

    def tell_trouble(self, tell: Callable[[str], object]) -> None:
        """If the recording has failed, say so once."""
        if self.message and not self._trouble_told:
            self._trouble_told = True
            tell(self.message)

    def stop(self, tell: Callable[[str], object] | None) -> None:
        """Close a replay that has not reached its end, and say where it is if it had to move."""
        self.close(whole=False)
        if tell and self.whereabouts:
            tell(self.whereabouts)


def play_out(
    game: TurnBasedGame, record: Path | None = None, tell: Callable[[str], object] | None = None
) -> FileError | None:
    """Play with the AI in every seat. If the recording fails, play goes on and that is returned.

    `tell` hears where the replay is, if it is cut off and so not at `record`.
    """
    recording = GameRecorder(game, record) if record else None
    try:
        while not game.over:
            (recording or game).apply(game.think())
    finally:
        if recording:
            recording.stop(tell)
    return recording.trouble if recording else None
