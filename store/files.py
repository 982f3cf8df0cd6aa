"""Bounded reads and atomic writes. Every failure is a `FileError`."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from store.errors import FileError

MEGABYTE = 1024 * 1024


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """A stream from a regular file."""
    try:
        if not path.is_file():
            raise FileError(path, "this is not a file" if path.exists() else "no such file")
        with path.open("rb") as stream:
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
    try:
        return read_bytes(path, limit_mb).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise FileError(path, "this is not UTF-8 text; save it as UTF-8") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes become `path` when the block ends; a failure leaves the old file."""
    draft = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        if path.exists() and not path.is_file():
            raise FileError(path, "cannot write: this is not a file")
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise FileError(path, f"cannot write: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)
