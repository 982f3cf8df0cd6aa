"""An image's size from its header, since the size noted in a Tiled file may be stale or absent."""

import io
import os
import re
import struct
from pathlib import Path
from typing import BinaryIO

JPEG_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
UNSIZED = {".svg": rb"(?s).{0,1000}?<svg\s", ".webp": rb"(?s)RIFF....WEBP"}
"""How the other kinds of image start, by their ending."""


def image_size(path: Path) -> tuple[int, int] | None:
    """None unless it is a sound PNG, GIF, BMP or JPEG; OSError if there is no file to read."""
    if not path.is_file():
        raise FileNotFoundError(path)
    with path.open("rb") as stream:
        return _size(stream)


def size_in_header(data: bytes) -> tuple[int, int] | None:
    return _size(io.BytesIO(data))


def is_image(data: bytes) -> bool:
    return bool(size_in_header(data)) or any(re.match(start, data) for start in UNSIZED.values())


def _size(stream: BinaryIO) -> tuple[int, int] | None:
    head = stream.read(26)
    try:
        if head.startswith(b"\x89PNG"):
            return struct.unpack_from(">II", head, 16)
        if head.startswith(b"GIF8"):
            return struct.unpack_from("<HH", head, 6)
        if head.startswith(b"BM"):
            width, height = struct.unpack_from("<ii", head, 18)
            return width, abs(height)
        return _jpeg_size(stream) if head.startswith(b"\xff\xd8") else None
    except struct.error:
        return None


def _jpeg_size(stream: BinaryIO) -> tuple[int, int] | None:
    stream.seek(2)
    while True:
        lead, marker, length = struct.unpack(">BBH", stream.read(4))
        if lead != 0xFF or length < 2:
            return None
        if marker in JPEG_FRAME_MARKERS:
            height, width = struct.unpack(">xHH", stream.read(5))
            return width, height
        stream.seek(length - 2, os.SEEK_CUR)
