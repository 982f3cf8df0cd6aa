"""The moves of a replay, which may be a stranger's, each vetted as it is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from race.replay.reader import EventKinds
from race.replay.turns import TurnReplay
from rules.events import Event
from store.vetting import Sizes, blaming, require

State = TypeVar("State")


@dataclass(frozen=True)
class ReplayMoves(Generic[State]):
    """`state_at` and `events_at` raise `FileError` for a move that is damaged."""

    replay: TurnReplay
    state_kind: type[State]
    event_kinds: EventKinds
    sizes: Sizes
    check: Callable[[State], None]
    """Raises `ValueError` for a state that the game could not be in."""
    is_sound: Callable[[Event], bool]
    """It may raise `LookupError` for an event that names something unknown."""

    def state_at(self, move: int) -> State:
        state = self.replay.state(move, self.state_kind, self.sizes)
        with blaming(self.replay.path, f"move {move}"):
            self.check(state)
        return state

    def events_at(self, move: int) -> Sequence[Event]:
        events = self.replay.events(move, self.event_kinds, self.sizes)
        with blaming(self.replay.path, f"move {move}"):
            for event in events:
                require(self._can_be_told(event), f"no {event.kind} is like this one")
        return events

    def _can_be_told(self, event: Event) -> bool:
        try:
            return self.is_sound(event)
        except LookupError:
            return False
