"""Files made of compressed, checksummed blocks: replays, saved races and ghosts."""

import os
import struct
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

import zstandard

from store.errors import DamagedFile, FileError
from store.files import MEGABYTE, reading
from store.versioned import refuse_newer

MAGIC = b"\x89HAIRPIN"
LIMIT_MB = 512
"""The most that all of a file's blocks may come to, once unpacked."""
MOST_BLOCKS = 200_000
USUAL_BLOCK_MB = 16

_OPENING = struct.Struct("<8s4sI")
_LABEL = struct.Struct("<4sIII")
_LEVEL = 7


@dataclass(frozen=True)
class Format:
    noun: str
    tag: bytes
    version: int

    @property
    def opening(self) -> bytes:
        return _OPENING.pack(MAGIC, self.tag, self.version)


class Block(NamedTuple):
    tag: bytes
    offset: int
    """Where its packed bytes are in the file."""
    packed: int
    unpacked: int
    checksum: int


def pack(tag: bytes, data: bytes) -> bytes:
    packed = zstandard.compress(data, _LEVEL)
    return _LABEL.pack(tag, len(packed), len(data), zlib.crc32(tag + packed)) + packed


def pack_all(blocks: Iterable[tuple[bytes, bytes]]) -> bytes:
    return b"".join(pack(tag, data) for tag, data in blocks)


class BlockFile:
    """The blocks of a file, as far as it is whole. The file is open only while one is read."""

    def __init__(self, path: Path, format_: Format, *, verify: bool = True) -> None:
        """Without `verify`, a block's checksum is tested only when it is read."""
        self.path, self._format = path, format_
        with reading(self.path) as stream:
            self._check_opening(stream.read(_OPENING.size))
            self.blocks = list(self._labels(stream))
            if verify:
                sound = (self._packed(stream, block) is not None for block in self.blocks)
                whole = next((at for at, ok in enumerate(sound) if not ok), len(self.blocks))
                del self.blocks[whole:]

    def last(self, tag: bytes) -> Block | None:
        return next((block for block in reversed(self.blocks) if block.tag == tag), None)

    def needed(self, tag: bytes, limit_mb: int = USUAL_BLOCK_MB) -> bytes:
        """The block that the file is no use without."""
        if (block := self.last(tag)) is None:
            raise self.too_short()
        return self.read(block, limit_mb)

    def too_short(self) -> FileError:
        cause = f"this {self._format.noun} is damaged or cut off, and too little is left to use"
        return DamagedFile(self.path, cause)

    def read(self, block: Block, limit_mb: int = USUAL_BLOCK_MB) -> bytes:
        place = f"byte {block.offset}"
        if block.unpacked > limit_mb * MEGABYTE:
            raise FileError(self.path, f"a block is past the limit of {limit_mb} MB", place)
        with reading(self.path) as stream:
            packed = self._packed(stream, block)
        try:
            if packed:
                return zstandard.decompress(packed)
        except zstandard.ZstdError as error:
            raise DamagedFile(self.path, f"a block cannot be unpacked ({error})", place) from error
        raise DamagedFile(self.path, "a block is damaged, or the file has changed", place)

    def _check_opening(self, opening: bytes) -> None:
        noun = self._format.noun
        if len(opening) < _OPENING.size or not opening.startswith(MAGIC):
            raise DamagedFile(self.path, f"this is not a Hairpin {noun}")
        _, tag, self.version = _OPENING.unpack(opening)
        if tag != self._format.tag:
            raise DamagedFile(self.path, f"this is another kind of Hairpin file, not a {noun}")
        refuse_newer(self.path, self.version, self._format.version)

    def _labels(self, stream: BinaryIO) -> Iterator[Block]:
        size, unpacked = os.fstat(stream.fileno()).st_size, 0
        too_large = FileError(self.path, f"it is past the limit of {LIMIT_MB} MB once unpacked")
        if size > LIMIT_MB * MEGABYTE:
            raise too_large
        for _ in range(MOST_BLOCKS + 1):
            if len(label := stream.read(_LABEL.size)) < _LABEL.size:
                return
            tag, *figures = _LABEL.unpack(label)
            block = Block(tag, stream.tell(), *figures)
            if not tag.isalpha() or block.offset + block.packed > size:
                return
            unpacked += block.unpacked
            if unpacked > LIMIT_MB * MEGABYTE:
                if self._packed(stream, block) is None:
                    return
                raise too_large
            yield block
            stream.seek(block.packed, os.SEEK_CUR)
        raise FileError(self.path, f"it is past the limit of {MOST_BLOCKS:,} blocks")

    @staticmethod
    def _packed(stream: BinaryIO, block: Block) -> bytes | None:
        """None if it is damaged. Its frame repeats the unpacked size, under the checksum."""
        stream.seek(block.offset)
        packed = stream.read(block.packed)
        if zlib.crc32(block.tag + packed) != block.checksum:
            return None
        try:
            return packed if zstandard.frame_content_size(packed) == block.unpacked else None
        except zstandard.ZstdError:
            return None
