"""Keeps two running copies of the game out of each other's way. A lock ends with its process."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from store.errors import FileError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

PATIENCE_S = 5.0
RETRY_S = 0.002


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Other copies wait while the block reads and writes in this file's folder. Do not nest it.

    Where the folder allows no lock, as on some networks, the block runs without one.
    """
    folder = Path(os.path.realpath(path)).parent
    with ExitStack() as held:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            handle = _open_lock(folder)
            held.callback(os.close, handle)
            give_up_s = time.monotonic() + PATIENCE_S
            while not _take(handle):
                if time.monotonic() > give_up_s:
                    raise FileError(path, "another copy of the game is still writing here")
                time.sleep(RETRY_S)
        yield


def mark_in_use(stream: IO[bytes]) -> None:
    """`is_in_use` is then true of the stream's file until the stream is closed."""
    if sys.platform != "win32":
        with suppress(OSError):  # Some network folders have no locks.
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)


def is_in_use(path: Path, *, if_unknown: bool = False) -> bool:
    """Whether this or another process is writing the file."""
    try:
        if sys.platform == "win32":
            path.rename(path)  # Windows refuses while the file is open.
        else:
            with path.open("rb") as stream:
                fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        busy = PermissionError if sys.platform == "win32" else BlockingIOError
        return isinstance(error, busy) or if_unknown
    return False


def _open_lock(folder: Path) -> int:
    """Windows can lock only a file."""
    if sys.platform == "win32":
        return os.open(folder / ".lock", os.O_RDWR | os.O_CREAT)
    return os.open(folder, os.O_RDONLY)


def _take(handle: int) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
