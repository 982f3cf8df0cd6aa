"""Saves a turn-based game, and resumes it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from maps.course import Course
from maps.tiled.document import Document
from race.replay.format import Head
from race.replay.reader import read_head
from race.replay.setup_blocks import setup_blocks
from race.replay.turns import GameHeader
from race.saves.files import SAVE, STATE, write_save
from race.saves.migration import filled
from store.blocks import BlockFile
from store.vetting import NO_SIZES, Sizes, blaming

T = TypeVar("T")
LOG = b"LOGS"


def save_game(
    path: Path,
    head: Head,
    setup: object,
    map_: Course | Document | None,
    state: object,
    log: Sequence[object] = (),
    more: Sequence[tuple[bytes, bytes]] = (),
) -> None:
    own = [(STATE, msgspec.msgpack.encode(state)), (LOG, msgspec.msgpack.encode(log))]
    write_save(path, head, [*setup_blocks(map_, setup), *own, *more])


class SavedGame(GameHeader):
    """Start the game of `head.mode` afresh from the set-up and the map, then ask for `state`."""

    def __init__(self, path: Path) -> None:
        self.file = BlockFile(path, SAVE)
        self.head = read_head(self.file)

    def state(self, fresh: T, sizes: Sizes = NO_SIZES) -> T:
        """The saved one. Any field that it lacks is as in `fresh`."""
        with blaming(self.file.path, "the state"):
            saved = msgspec.msgpack.decode(self.file.needed(STATE))
            plain = msgspec.msgpack.decode(msgspec.msgpack.encode(fresh))
            data = msgspec.msgpack.encode(filled(saved, fresh, plain))
        return self._typed(data, type(fresh), sizes, "the state")

    def log(self, kind: type[list[T]], sizes: Sizes = NO_SIZES) -> list[T]:
        """What the players had been told, if it was kept."""
        block = self.file.last(LOG)
        return [] if block is None else self._typed(self.file.read(block), kind, sizes, "the log")
