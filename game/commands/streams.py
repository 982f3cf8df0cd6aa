"""Standard output and error that fail plainly: on a full disk, a closed pipe or no file at all."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from store.errors import FileError

READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Messages(io.TextIOWrapper):
    """After a failure it writes to nowhere, so that Python does not fail again as it exits."""

    def write(self, text: str) -> int:
        with self._guarded():
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with self._guarded():
            super().flush()

    def failed(self, error: OSError) -> None:
        """A message that cannot be shown is no reason to stop."""

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self.fileno())
            self.failed(error)


class _Results(_Messages):
    def failed(self, error: OSError) -> None:
        """A reader that has seen enough, as `head` does, needs no message."""
        if error.errno in READER_GONE:
            sys.exit(1)
        raise FileError("standard output", f"cannot write: {error.strerror}") from error


def guard_streams() -> None:
    sys.stdout = _rewrapped(sys.stdout, _Results, "replace")
    sys.stderr = _rewrapped(sys.stderr, _Messages, "backslashreplace")


def _rewrapped(stream: TextIO | None, kind: type[_Messages], errors: str) -> TextIO:
    if stream is None:
        return kind(Path(os.devnull).open("wb"), "utf-8", errors)
    if not isinstance(stream, io.TextIOWrapper) or isinstance(stream, _Messages):
        return stream
    by_line, at_once = bool(stream.line_buffering), bool(stream.write_through)
    return kind(stream.buffer, stream.encoding, errors, None, by_line, at_once)
