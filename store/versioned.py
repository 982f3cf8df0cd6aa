"""JSON files that carry their format's version and, if need be, a checksum."""

import itertools
import json
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from store.errors import DamagedFile, FileError
from store.files import file_behind, read_text, retrying, write_bytes, writing

CHECKSUM = "checksum"
LIMIT_MB = 16

T = TypeVar("T", bound=msgspec.Struct)


class NewerFile(FileError):
    """A later version of the game wrote the file."""


def refuse_newer(path: Path, found: int, known: int) -> None:
    if found > known:
        cause = f"a newer Hairpin wrote this (format {found}; this one reads up to {known})"
        raise NewerFile(path, cause)


class _Header(msgspec.Struct):
    version: int
    checksum: object = None


def load(path: Path, kind: type[T], version: int, upgrade: Callable[[Any], Any] | None = None) -> T:
    """Read a file of this version or an earlier one, whose missing fields take their defaults.

    `upgrade` rewrites the untyped contents first, for a format whose fields have changed type.
    A checksum is tested if there is one, so whoever edits a file by hand takes it out.
    """
    text = read_text(path, LIMIT_MB)
    try:
        header = msgspec.json.decode(text, type=_Header)
        refuse_newer(path, header.version, version)
        if header.checksum is not None and header.checksum != _checksum(msgspec.json.decode(text)):
            raise DamagedFile(path, "its checksum shows that it has changed since it was saved")
        data = msgspec.json.encode(upgrade(msgspec.json.decode(text))) if upgrade else text
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise DamagedFile(path, str(error)) from error


def encode(value: msgspec.Struct, version: int, *, checksum: bool = False) -> bytes:
    fields = {"version": version, **msgspec.structs.asdict(value)}
    if checksum:
        fields[CHECKSUM] = _checksum(msgspec.json.decode(msgspec.json.encode(fields)))
    return msgspec.json.encode(fields)


def save(path: Path, value: msgspec.Struct, version: int, *, checksum: bool = False) -> None:
    """The file is laid out for people to read."""
    write_bytes(path, msgspec.json.format(encode(value, version, checksum=checksum)) + b"\n")


def aside_name(path: Path, why: str = "damaged") -> Path:
    """A name beside the file that nothing has yet."""
    names = (path.with_stem(f"{path.stem}.{why}-{n}") for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Move a file out of the game's way. A link stays, and its target is moved."""
    with writing(path, "be set aside"):
        target = file_behind(path)
        return retrying(lambda: target.rename(aside_name(target, why)))


def _checksum(fields: dict[str, Any]) -> str:
    """The checksum of the contents, however they are laid out."""
    contents = {name: value for name, value in fields.items() if name != CHECKSUM}
    return f"{zlib.crc32(json.dumps(contents, sort_keys=True).encode()):08x}"
