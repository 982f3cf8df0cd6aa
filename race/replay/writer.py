"""Writes a replay of any mode. Trouble with the disk never stops the game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import numpy as np

from race.replay import format as fmt
from rules.arrays import Points
from rules.events import Event
from store.errors import FileError
from store.growing import Blocks, GrowingFile, spared

OUTLINE_POINTS = 160


class ReplayWriter:
    def __init__(self, path: Path, head: fmt.Head, opening: Callable[[], Blocks]) -> None:
        self.path = path
        """Where the recording is now."""
        self.trouble: FileError | None = None
        """Why the recording stopped early, or never began."""
        self._file: GrowingFile | None = None
        self._began = self._beside = False
        self._asked = path
        with self._guarded():
            first = [(fmt.HEAD, msgspec.msgpack.encode(head)), *opening()]
            self._file = GrowingFile(path, fmt.REPLAY, first)
            self.path, self._began, self._beside = self._file.path, True, self._file.is_beside

    @property
    def writing(self) -> bool:
        return self._file is not None

    @property
    def message(self) -> str | None:
        """The trouble, as one line for the player."""
        if self.trouble is None:
            return None
        what = "The recording has stopped" if self._began else "This race is not being recorded"
        return f"{what}: {self.trouble.cause}."

    @property
    def whereabouts(self) -> str | None:
        """A message for the player, if it ended short and so left an earlier file in its place."""
        return spared(self._asked, self.path) if self._beside and not self._file else None

    def add_picture(self, png: bytes) -> None:
        """Add a picture for the library, which shows the last one added."""
        self._append([(fmt.PICTURE, png)])

    def close(self, *, whole: bool = True) -> None:
        """A replay that is not `whole` is marked as cut off, and replaces no file."""
        if whole:
            self._append([(fmt.END, b"")])
        if file := self._file:
            with self._guarded():
                file.finish(replace=whole)
            self.path, self._beside, self._file = file.path, file.is_beside, None

    def withdraw(self) -> None:
        """Remove it, once closed, to make way for another attempt."""
        if self._began and self.path.is_file():
            with suppress(OSError):
                self.path.unlink()
                self._began = self._beside = False

    def _add(
        self,
        span: tuple[int, int],
        data: bytes,
        events: Sequence[tuple[int, Event]],
        results: object,
        seconds: float,
        done_s: Sequence[float] = (),
    ) -> None:
        listed, ranked = (msgspec.Raw(_encode(part)) for part in (events, results))
        note = fmt.ChunkNote(*span, seconds, listed, ranked, list(done_s))
        self._append([(fmt.DATA, data), (fmt.NOTE, _encode(note))])

    def _append(self, blocks: Blocks) -> None:
        if self._file:
            with self._guarded():
                self._file.append(blocks)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            self.trouble = error
            if self._file:
                self._file.abandon()
            self._file = None


def outline_of(points: Points) -> tuple[tuple[float, float], ...]:
    some = points[np.linspace(0, len(points), OUTLINE_POINTS, endpoint=False).astype(int)].round(1)
    return tuple(zip(some.real.tolist(), some.imag.tolist(), strict=True))


def _encode(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_from_numpy)


def _from_numpy(value: np.generic) -> object:
    return value.item()
