"""A file of blocks that grows while a race runs, and can be read whenever the writing stops."""

import itertools
import os
import secrets
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from store.blocks import LIMIT_MB, MOST_BLOCKS, Format, pack_all
from store.errors import FileError
from store.files import MEGABYTE

if sys.platform != "win32":
    import fcntl

Blocks = Sequence[tuple[bytes, bytes]]
"""Each one's tag and its bytes."""


class GrowingFile:
    """It grows beside any file that is at `target` already, and replaces that only in `finish`."""

    def __init__(self, target: Path, format_: Format, first: Blocks) -> None:
        self._target = target
        self._size = self._unpacked = self._blocks = 0
        with self._writing():
            if target.exists() and not target.is_file():
                raise FileError(target, "cannot write: this is not a file")
            target.parent.mkdir(parents=True, exist_ok=True)
            self.path = (
                unused(target.with_stem(f"{target.stem}.new")) if target.exists() else target
            )
            """Where the bytes are now."""
            opening = format_.opening + self._packed(first)
            self._stream = _created(self.path, opening)
            self._size = len(opening)

    def append(self, blocks: Blocks) -> None:
        """An append that was interrupted is written over by the next."""
        data = self._packed(blocks)
        with self._writing():
            self._stream.seek(self._size)
            _write_all(self._stream, data)
        self._size += len(data)

    def finish(self) -> None:
        with self._writing():
            with self._stream:
                self._stream.truncate(self._size)
                os.fsync(self._stream.fileno())
            if self.path != self._target:
                self.path = self.path.replace(self._target)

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

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FileError(self._target, f"cannot write: {error.strerror or error}") from error


def unused(path: Path) -> Path:
    """The path, or else one like it that nothing has."""
    others = (path.with_stem(f"{path.stem} ({n})") for n in itertools.count(2))
    return next(name for name in itertools.chain([path], others) if not os.path.lexists(name))


def is_growing(path: Path) -> bool:
    """Whether this or another process is writing it."""
    try:
        if sys.platform == "win32":
            path.rename(path)  # Windows refuses while the file is open.
        else:
            with path.open("rb") as stream:
                fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, PermissionError if sys.platform == "win32" else BlockingIOError)
    return False


def _created(path: Path, opening: bytes) -> FileIO:
    """The file appears with all of its opening, or not at all."""
    draft = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with FileIO(draft, "xb") as stream:
            _write_all(stream, opening)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    stream = FileIO(path, "r+b")
    if sys.platform != "win32":
        with suppress(OSError):  # Some network folders have no locks.
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    return stream


def _write_all(stream: FileIO, data: bytes) -> None:
    left = memoryview(data)
    while left:
        left = left[stream.write(left) :]
