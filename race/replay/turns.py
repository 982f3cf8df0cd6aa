"""Replays of turn-based games: the set-up, and for each move its events and the state after it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from maps.course import Course
from maps.tiled.document import Document
from race.replay import format as fmt
from race.replay import prose
from race.replay.reader import EventKinds, ReplayReader
from race.replay.setup_blocks import read_course, read_document, setup_blocks
from race.replay.writer import ReplayWriter
from rules.events import Event
from store.blocks import BlockFile
from store.vetting import NO_SIZES, Sizes, blaming, vet

T = TypeVar("T")
VERDICT = b"VERD"
"""The summary of a match that was played to its end, as JSON."""


class TurnRecorder(ReplayWriter):
    """`results` is a list of plain records, best first, as `--json` gives them."""

    def __init__(
        self,
        path: Path,
        head: fmt.Head,
        setup: object,
        map_: Course | Document | None,
        state: object,
        results: Sequence[object] = (),
        *,
        turn: int = 0,
    ) -> None:
        super().__init__(path, head, lambda: setup_blocks(map_, setup))
        self.moves = 0
        self._add((0, 0), msgspec.msgpack.encode(state), [], results, turn)

    def add(
        self, events: Sequence[Event], state: object, turn: int, results: Sequence[object]
    ) -> None:
        """Call it after each move."""
        self.moves += 1
        listed = [(self.moves, event) for event in events]
        data = msgspec.msgpack.encode(state)
        self._add((self.moves - 1, self.moves), data, listed, results, turn)

    def conclude(self, summary: dict[str, Any]) -> None:
        self._append([(VERDICT, msgspec.json.encode(summary))])
        self.close()


class GameHeader:
    """The set-up and the map, in a replay or a save of a turn-based game."""

    file: BlockFile

    def setup(self, kind: type[T]) -> T:
        return self._typed(self.file.needed(fmt.SETUP), kind, NO_SIZES, "the set-up")

    @cached_property
    def document(self) -> Document:
        return read_document(self.file)

    @cached_property
    def course(self) -> Course:
        """The course, if the game was recorded with one."""
        return read_course(self.file)

    def _typed(self, data: bytes, kind: type[T], sizes: Sizes, place: str) -> T:
        with blaming(self.file.path, place):
            value = prose.decode(data, kind)
            vet(value, sizes=sizes, endless=True)
        return value


class TurnReplay(ReplayReader, GameHeader):
    """Moves count from 1 to `last`. The game of `head.mode` knows the types to ask for."""

    def summary(self) -> dict[str, Any]:
        """An unfinished match has only the keys that every game shares."""
        shared = super().summary()
        shared["turns"] = shared["seconds"]
        if (block := self.file.last(VERDICT)) is None:
            return shared
        with blaming(self.path, "the result"):
            verdict = msgspec.json.decode(self.file.read(block), type=dict[str, Any])
            verdict.pop("seed", None)  # The heading has it, and it may be larger than any figure.
            vet(verdict, "the result")
        return shared | verdict

    def state(self, move: int, kind: type[T], sizes: Sizes = NO_SIZES) -> T:
        """The state after a move, or at the start for 0."""
        span = self.span_at(move - 1) if move > self.first else self.spans[0]
        return self._typed(self.file.read(span.data), kind, sizes, f"move {move}")

    def events(self, move: int, kinds: EventKinds, sizes: Sizes = NO_SIZES) -> list[Event]:
        return self.typed_events(move - 1, move, kinds, sizes)
