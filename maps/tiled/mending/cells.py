"""A tile layer's cells as an array, from any of Tiled's encodings, whole or in chunks."""

import base64
import io
import math
import re
import reprlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from xml.etree.ElementTree import Element

import numpy as np

from maps.tiled.document import TILE_MASK, Gids
from maps.tiled.layout import Box, painted_box
from maps.tiled.mending.attributes import MOST_MB, Allowance, FilePlace, check_size

GID_BYTES = 4
LARGEST_GID = 2**32 - 1
RUN_LENGTH = 1 << 16


@dataclass(frozen=True, eq=False)
class CellBlock:
    box: Box
    gids: Gids


def claimed_bytes(layer: Element, size: Box, place: FilePlace) -> int:
    """What the layer will take once unpacked, known without unpacking it."""
    parts = _parts(layer, size, place)
    return GID_BYTES * sum(box.width * box.height for _, box, _ in parts)


def read_patches(layer: Element, size: Box, place: FilePlace) -> list[CellBlock]:
    """The painted parts of a layer."""
    data = layer.find("data")
    if data is None:
        return []
    encoding = place.choice(data, "encoding", ("xml", "csv", "base64"))
    compression = place.choice(data, "compression", ("none", "zlib", "gzip", "zstd"))
    patches = []
    so_far: Box | None = None
    for node, box, part in _parts(layer, size, place):
        gids = _decode(node, encoding, compression, box, part).reshape(box.height, box.width)
        gids[gids & TILE_MASK == 0] = 0
        if painted := painted_box(gids, box.left, box.top):
            so_far = painted.union(so_far or painted)
            check_size(so_far.width, so_far.height, place)
            patches.append(CellBlock(painted, gids[_slices(painted, box)]))
    return patches


def extent(size: Box, patches: list[CellBlock], place: FilePlace) -> Box:
    """The cells of an infinite map: its stated size if that holds all the paint, else the paint."""
    if not patches:
        return size
    painted = reduce(Box.union, (patch.box for patch in patches))
    check_size(painted.width, painted.height, place)
    return size if size.union(painted) == size else painted


def join(patches: list[CellBlock], cells: Box, allowance: Allowance, place: FilePlace) -> Gids:
    allowance.spend(cells.width * cells.height * GID_BYTES, place)
    gids = np.zeros((cells.height, cells.width), np.uint32)
    for patch in patches:
        inside = patch.box.overlap(cells)
        if inside.width and inside.height:
            gids[_slices(inside, cells)] = patch.gids[_slices(inside, patch.box)]
    gids.flags.writeable = False
    return gids


def _slices(part: Box, whole: Box) -> tuple[slice, slice]:
    rows = slice(part.top - whole.top, part.bottom - whole.top)
    return rows, slice(part.left - whole.left, part.right - whole.left)


def _parts(layer: Element, size: Box, place: FilePlace) -> list[tuple[Element, Box, FilePlace]]:
    """Each chunk, or else the whole layer. An infinite map has no `size` to fill."""
    data = layer.find("data")
    if data is None:
        return []
    parts = []
    for chunk in data.iterfind("chunk"):
        left, top = (place.whole(chunk, name, 0, -math.inf) for name in "xy")
        part = place.within(f"chunk at {left}, {top}")
        box = Box(left, top, *(part.whole(chunk, name, least=1) for name in ("width", "height")))
        parts.append((chunk, box, part))
    if not parts and (size.width or len(data) or (data.text or "").strip()):
        width = place.whole(layer, "width", size.width or None, least=1)
        height = place.whole(layer, "height", size.height or None, least=1)
        parts = [(data, Box(0, 0, width, height), place)]
    for _, box, part in parts:
        check_size(box.width, box.height, part)
    return parts


def _decode(node: Element, encoding: str, compression: str, box: Box, place: FilePlace) -> Gids:
    text = (node.text or "").strip()
    if encoding == "base64":
        return _from_base64(text, compression, box, place)
    if encoding == "xml":
        text = ",".join(tile.get("gid") or "0" for tile in node.iterfind("tile"))
    return _from_csv(text.removesuffix(","), box, place)


def _check_count(count: float, box: Box, place: FilePlace) -> None:
    if count != box.width * box.height:
        raise place.error(
            f"it holds {count:,.10g} cells, but {box.width} x {box.height} tiles"
            f" need {box.width * box.height:,}"
        )


def _from_csv(text: str, box: Box, place: FilePlace) -> Gids:
    _check_count(text.count(",") + bool(text), box, place)
    try:
        return np.concatenate([_numbers(run) for run in _runs(text)])
    except ValueError as error:
        for index, cell in enumerate(text.split(",")):
            if not re.fullmatch(r"\s*[0-9]{1,10}\s*", cell) or int(cell) > LARGEST_GID:
                row, column = divmod(index, box.width)
                place = place.within(f"cell {box.left + column}, {box.top + row}")
                raise place.error(f"{reprlib.repr(cell.strip())} is not a tile number") from error
        raise place.error("the cells are not tile numbers") from error


def _runs(text: str) -> Iterator[str]:
    """The text, cut at commas into runs: numpy needs many times a line's size to parse it."""
    start = 0
    while (end := text.find(",", start + RUN_LENGTH)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def _numbers(run: str) -> Gids:
    line = " " + run.replace("\n", " ").replace("\r", " ")
    return np.loadtxt([line], np.uint32, comments=None, delimiter=",", ndmin=1)


def _from_base64(text: str, compression: str, box: Box, place: FilePlace) -> Gids:
    size = box.width * box.height * GID_BYTES
    try:
        data = _unpack(base64.b64decode(text), compression, size + 1)
    except (ValueError, zlib.error) as error:
        raise place.error(f"the packed cells are damaged ({error})") from error
    if len(data) > size:
        raise place.error(
            f"it unpacks to more cells than {box.width} x {box.height} tiles need;"
            f" a map's limit is its own size, and {MOST_MB} MB at most"
        )
    _check_count(len(data) / GID_BYTES, box, place)
    return np.frombuffer(data, "<u4").astype(np.uint32)


def _unpack(data: bytes, compression: str, most: int) -> bytes:
    if compression == "none":
        return data
    if compression != "zstd":
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, most)  # Either header.
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(data)).read(most)
    except zstandard.ZstdError as error:
        raise ValueError(error) from error
