"""A file of blocks that grows while a race runs, and can be read whenever the writing stops."""

import itertools
import os
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path

from store.blocks import LIMIT_MB, MOST_BLOCKS, Format, pack_all
from store.errors import FileError
from store.files import (
    MEGABYTE,
    file_behind,
    is_stream,
    put_in_place,
    retrying,
    write_bytes,
    writing,
)
from store.locks import mark_in_use

Blocks = Sequence[tuple[bytes, bytes]]
"""Each one's tag and its bytes."""


class GrowingFile:
    """It grows beside any file that is at `target` already, and replaces that only in `finish`.

    A link's own target is the one replaced. A pipe or a device gets the blocks as they come.
    """

    def __init__(self, target: Path, format_: Format, first: Blocks) -> None:
        self._size = self._unpacked = self._blocks = 0
        self._streams = is_stream(target)
        with writing(target):
            self._target = target = target if self._streams else file_behind(target)
            self.path = clear_of(target)
            """Where the bytes are now."""
            opening = format_.opening + self._packed(first)
            self._stream = (_opened if self._streams else _created)(self.path, opening)
            self._size = len(opening)

    def append(self, blocks: Blocks) -> None:
        """An append to a file that was interrupted is written over by the next."""
        data = self._packed(blocks)
        with writing(self._target):
            if not self._streams:
                self._stream.seek(self._size)
            _write_all(self._stream, data)
        self._size += len(data)

    @property
    def is_beside(self) -> bool:
        """Whether the file that was at the target is still there."""
        return self.path != self._target

    def finish(self, *, replace: bool = True) -> None:
        with writing(self._target):
            with self._stream:
                if not self._streams:
                    self._stream.truncate(self._size)
                    os.fsync(self._stream.fileno())
            if replace and self.is_beside:
                self.path = put_in_place(self.path, self._target)

    def abandon(self) -> None:
        """Leave what has been written where it is."""
        with suppress(OSError):
            self._stream.close()

    def _packed(self, blocks: Blocks) -> bytes:
        self._unpacked += sum(len(data) for _, data in blocks)
        self._blocks += len(blocks)
        if self._unpacked > LIMIT_MB * MEGABYTE or self._blocks > MOST_BLOCKS:
            raise FileError(self._target, f"it has reached the limit of {LIMIT_MB} MB unpacked")
        return pack_all(blocks)


def clear_of(target: Path) -> Path:
    """Where to write what may not be finished: `NAME.new.ENDING` if there is a file to spare."""
    return unused(target.with_stem(f"{target.stem}.new")) if target.is_file() else target


def spared(target: Path, stub: Path) -> str:
    """Says where an unfinished file is that has not replaced its target."""
    return f"{target} is kept as it was. What there is of this race is in {stub}."


def unused(path: Path) -> Path:
    """The path, or else one like it that nothing has."""
    others = (path.with_stem(f"{path.stem} ({n})") for n in itertools.count(2))
    return next(name for name in itertools.chain([path], others) if not os.path.lexists(name))


def _created(path: Path, opening: bytes) -> FileIO:
    """The file appears with all of its opening, or not at all."""
    write_bytes(path, opening)
    stream = retrying(lambda: FileIO(path, "r+b"))
    mark_in_use(stream)
    return stream


def _opened(path: Path, opening: bytes) -> FileIO:
    stream = FileIO(path, "wb")
    try:
        _write_all(stream, opening)
    except OSError:
        stream.close()
        raise
    return stream


def _write_all(stream: FileIO, data: bytes) -> None:
    left = memoryview(data)
    while left:
        left = left[stream.write(left) :]
