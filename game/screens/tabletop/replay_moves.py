"""The moves of a replay, which may be a stranger's, each vetted as it is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from race.replay.reader import EventKinds
from race.replay.turns import TurnReplay
from race.turn_based import TabletopMatch
from rules.events import Event
from store.vetting import Sizes, blaming, require


@dataclass(frozen=True)
class ReplayMoves:
    """`state_at` and `events_at` raise `FileError` for a move that is damaged."""

    replay: TurnReplay
    fresh: TabletopMatch
    """The same match at its start."""
    event_kinds: EventKinds
    sizes: Sizes
    check: Callable[[Any, Any], None]
    """Raises `ValueError` for a state that could not follow from the fresh one."""
    is_sound: Callable[[Event], bool]
    """It may raise `LookupError` for an event that names something unknown."""

    def state_at(self, move: int) -> Any:
        state = self.replay.state(move, type(self.fresh.state), self.sizes)
        with blaming(self.replay.path, f"move {move}"):
            self.check(state, self.fresh.state)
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
