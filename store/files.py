"""Bounded reads and atomic writes. Every failure is a `FileError`."""

import hashlib
import os
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from store.errors import DamagedFile, FileError
from store.locks import mark_in_use
from store.temporary import temporary_beside

MEGABYTE = 1024 * 1024
RETRY_PAUSES_S = (0.01, 0.02, 0.05, 0.1, 0.2)

T = TypeVar("T")


def retrying(act: Callable[[], T]) -> T:
    """Windows refuses a file while a virus scanner holds it, so a refusal is tried again."""
    for pause_s in RETRY_PAUSES_S:
        with suppress(PermissionError):
            return act()
        time.sleep(pause_s)
    return act()


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """A stream from a regular file."""
    try:
        if not path.is_file():
            raise FileError(path, "this is not a file" if path.exists() else "no such file")
        with retrying(lambda: path.open("rb")) as stream:
            yield stream
    except OSError as error:
        raise FileError(path, error.strerror or str(error)) from error


def read_bytes(path: Path, limit_mb: int) -> bytes:
    """The whole of a regular file, or a quick refusal if it is larger than the limit."""
    with reading(path) as stream:
        if path.stat().st_size > limit_mb * MEGABYTE:
            raise FileError(path, f"the file is larger than the limit of {limit_mb} MB")
        return stream.read()


def read_text(path: Path, limit_mb: int) -> str:
    """A UTF-8 file, with or without a byte order mark."""
    return as_text(read_bytes(path, limit_mb), path)


def as_text(data: bytes, path: Path) -> str:
    """What was read from a UTF-8 file."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise DamagedFile(path, "this is not UTF-8 text; save it as UTF-8") from error


def fingerprint(path: Path) -> bytes | None:
    """It changes whenever the file's contents do. None if there is no such file."""
    if is_missing(path):
        return None
    with reading(path) as stream:
        return hashlib.sha256(stream.read()).digest()


def is_missing(path: Path) -> bool:
    """False for a file that may be there, but cannot be looked at."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device, or a link to one. Those are written to, never replaced."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def file_behind(path: Path) -> Path:
    """The regular file that a write replaces: for a symbolic link, its target."""
    target = Path(os.path.realpath(path)) if path.is_symlink() else path
    if os.path.lexists(target) and not target.is_file():
        raise FileError(path, "cannot write: this is not a file")
    return target


@contextmanager
def writing(path: Path, verb: str = "write") -> Iterator[None]:
    """The system's refusals inside the block are blamed on this file."""
    try:
        yield
    except OSError as error:
        raise FileError(path, f"cannot {verb}: {error.strerror or error}") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes become `path` when the block ends; a failure leaves the old file.

    A link stays a link. A pipe or a device gets the bytes as they come, and cannot seek.
    """
    with writing(path), path.open("wb") if is_stream(path) else _drafting(path) as stream:
        yield stream


@contextmanager
def _drafting(path: Path) -> Iterator[BinaryIO]:
    target = file_behind(path)
    draft = temporary_beside(target)
    try:
        with draft.open("xb") as stream:
            mark_in_use(stream)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        put_in_place(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def put_in_place(draft: Path, target: Path) -> Path:
    """Rename a file over another, whose permissions it takes: what was private stays so."""
    with suppress(OSError):
        if os.name == "posix":
            shutil.copymode(target, draft)
    return retrying(lambda: draft.replace(target))


def delete_file(path: Path) -> None:
    with writing(path, "delete"):
        path.unlink(missing_ok=True)


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)
