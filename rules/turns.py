"""The one shape of a turn-based game. Screens and AI only choose among its legal moves."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from rules.events import Event

State = TypeVar("State", contravariant=True)
Move = TypeVar("Move")


class Game(Protocol[State, Move]):
    """The rules on one map. A state is plain typed data, dice included, and so is a move.

    An event's `time_s` is the turn, and its `car` is the piece.
    """

    def to_move(self, state: State) -> int | None:
        """The seat that must choose now, or None when the game is over."""

    def legal_moves(self, state: State) -> Sequence[Move]: ...

    def apply(self, state: State, move: Move) -> list[Event]:
        """Change the state, up to the next choice. An illegal move raises ValueError."""
