"""A turn-based replay, a move at a time."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Mapping

from game.screens.replays.playback import Playback
from game.shell import Shell
from race.broadcast.playhead import Playhead
from race.replay.reader import read_note
from race.replay.turns import TurnReplay


class TurnPlayback(Playback):
    """Its play head counts moves, not seconds."""

    replay: TurnReplay
    turn_name = "Turn"

    def __init__(self, shell: Shell, replay: TurnReplay) -> None:
        super().__init__(shell, replay, Playhead(replay.first, replay.last))
        self.move = replay.first
        spans = (replay.span_at(move - 1) for move in range(replay.first, replay.last + 1))
        self.turns = [max(round(read_note(replay.file, span.note).seconds), 1) for span in spans]
        """The turn that is under way after each move."""

    @property
    @abstractmethod
    def busy(self) -> bool:
        """Whether a move is being acted out."""

    @abstractmethod
    def act_out(self, move: int) -> None:
        """Begin to show the move that follows the present one. It may raise `FileError`."""

    @abstractmethod
    def jump_to(self, move: int) -> None:
        """Show at once how things stood after any move. It may raise `FileError`."""

    @abstractmethod
    def animate(self, dt_s: float) -> None: ...

    @property
    def turn(self) -> int:
        """The turn on show, though the move being acted out may end in the next."""
        return self.turns[max(self.move - self.busy - self.replay.first, 0)]

    def seek(self, move: int) -> None:
        move = min(max(move, self.replay.first), self.replay.last)
        with self.reading():
            self.jump_to(move)
            self.move = move
        self.head.seek(self.move)

    def seek_turn(self, turn: float) -> None:
        """Go to a turn's start, or to the end if there is no such turn."""
        self.seek(self.replay.first + bisect_left(self.turns, turn))

    def update(self, dt_s: float) -> None:
        if round(self.head.time_s) != self.move:
            self.seek(round(self.head.time_s))
        self.animate(dt_s)
        if self.head.playing and not self.busy:
            self.head.playing = self.move < self.replay.last
            self._play_on()

    def step(self, way: int) -> None:
        self.head.playing = False
        if way < 0:
            self.seek(self.move - 1)
        else:
            self._play_on()

    def skip(self, way: int) -> None:
        self.seek_turn(self.turn + way)

    def clock(self) -> tuple[str, str]:
        return f"{self.turn_name} {self.turn}", str(self.turns[-1])

    def laps(self) -> Mapping[int, float]:
        return {turn: self.replay.first + bisect_left(self.turns, turn) for turn in {*self.turns}}

    def _play_on(self) -> None:
        if self.move < self.replay.last:
            with self.reading():
                self.act_out(self.move + 1)
                self.move += 1
        self.head.seek(self.move)
