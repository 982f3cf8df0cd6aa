"""A run of samples as whole numbers and their differences, laid out to compress well."""

import math
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rules.arrays import Ints
from store.vetting import require

UNSET = -(2**44)
"""Stands for NaN."""
MOST_SAMPLES = 2_000_000
SLACK = 1.25

Samples = NDArray[Any]
"""Values indexed by time, then as the values are shaped."""


class Column(Struct, frozen=True, array_like=True):
    shape: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=1, max_length=4)]
    """The first figure counts the moments. A point has a last axis of two."""
    unit: Annotated[float, Meta(gt=0, le=1e6)]
    order: Annotated[int, Meta(ge=1, le=2)]
    """How many times differences were taken."""
    start: bytes
    moving: bytes
    """One bit for each value. Those that never change have no differences stored."""
    changes: bytes
    stride: Annotated[int, Meta(ge=1, le=60)] = 1
    """The above hold only one moment in so many, and the last. Straight lines join them."""
    patches: bytes = b""
    """For each value and moment, what to add where the straight line strays."""
    beat: Annotated[int, Meta(ge=1, le=60)] = 1
    """`changes` has every so-manyth difference of all the values, then those after them, and on."""


def to_column(samples: Samples, unit: float, order: int = 1, beat: int = 1) -> Column:
    samples = _real(samples)
    rows = samples.reshape(len(samples), -1)
    data, row = rows.tobytes(), rows[0].nbytes
    still = data.startswith(memoryview(data)[row:])  # Each row is as the one before.
    rows = rows[:1] if still else rows
    if rows.dtype.kind == "f":
        rows = rows * (1 / unit)
        np.fmax(np.rint(rows, out=rows), UNSET, out=rows)
    whole = rows.astype(np.int64)
    if still:
        return Column(samples.shape, unit, order, _planes(whole[0]), b"", b"")
    changes = whole[1:] - whole[:-1]
    moving = changes.any(axis=0)
    changes = changes.T[moving]
    if order == 2:
        changes[:, 1:] -= changes[:, :-1].copy()
    flags = np.packbits(moving).tobytes()
    if beat > 1:
        changes = np.concatenate([changes[:, phase::beat] for phase in range(beat)], axis=None)
    start = _planes(whole[0])
    return Column(samples.shape, unit, order, start, flags, _planes(changes), beat=beat)


def to_sparse_column(samples: Samples, unit: float, stride: int) -> Column:
    """Store values that move smoothly and are never NaN. Each is kept to within `SLACK` units."""
    samples = _real(samples)
    rows = samples.reshape(len(samples), -1) / unit
    at = _knots(len(rows), stride)
    knots = np.rint(rows[at])
    rows -= _joined(knots, at, len(rows))
    astray = np.nonzero(np.abs(rows) > SLACK)
    patches = np.zeros(rows.shape[::-1], np.int64)
    patches[astray[::-1]] = np.rint(rows[astray])
    column = to_column(knots, 1, 2)
    return replace(column, shape=samples.shape, unit=unit, stride=stride, patches=_planes(patches))


def from_column(column: Column) -> NDArray[np.float64]:
    moments, width = column.shape[0], math.prod(column.shape[1:])
    sane = 0 < moments <= MOST_SAMPLES and moments * width <= MOST_SAMPLES
    require(sane, "a channel has an absurd size")
    whole = _whole(column, len(_knots(moments, column.stride)), width)
    rows = np.where(whole == UNSET, np.nan, whole)
    if column.stride > 1:
        patches = _numbers(column.patches, moments * width).reshape(width, moments)
        rows = _joined(rows, _knots(moments, column.stride), moments) + patches.T
    return np.ascontiguousarray(rows * column.unit).reshape(column.shape)


def _real(samples: Samples) -> Samples:
    return samples.view(float).reshape(*samples.shape, 2) if samples.dtype.kind == "c" else samples


def _knots(moments: int, stride: int) -> Ints:
    return np.append(np.arange(0, moments - 1, stride), moments - 1)


def _joined(knots: Samples, at: Ints, moments: int) -> Samples:
    """Straight lines through the rows that are given for some of the moments."""
    along = np.interp(np.arange(moments), at, np.arange(len(knots)))
    before = along.astype(np.intp)
    line = np.diff(knots, axis=0, append=knots[-1:]).take(before, axis=0)
    line *= (along - before)[:, None]
    line += knots.take(before, axis=0)
    return line


def _whole(column: Column, moments: int, width: int) -> NDArray[np.int64]:
    flags = np.frombuffer(column.moving.ljust(width // 8 + 1, b"\0"), np.uint8)
    moving = np.unpackbits(flags, count=width).astype(bool)
    count = int(moving.sum())
    changes = np.empty((count, moments - 1), np.int64)
    numbers = _numbers(column.changes, changes.size)
    for phase in range(column.beat):
        some = changes[:, phase :: column.beat]
        some[:], numbers = numbers[: some.size].reshape(some.shape), numbers[some.size :]
    for _ in range(column.order):
        changes = changes.cumsum(axis=1)
    whole = np.tile(_numbers(column.start, width), (moments, 1))
    whole[1:, moving] += changes.T
    return whole


def _planes(numbers: NDArray[np.int64]) -> bytes:
    """0, -1, 1, -2 become 0, 1, 2, 3. Then all the low bytes, all the next, as far as needed."""
    if not numbers.size:
        return b""
    folded = (numbers << 1) ^ (numbers >> 63)
    width = (int(folded.max()).bit_length() + 7) // 8
    if width == 1:
        return folded.astype(np.uint8).tobytes()
    folded = folded.astype("<i8", order="C").reshape(-1)
    return folded.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes()


def _numbers(planes: bytes, count: int) -> NDArray[np.int64]:
    width, spare = divmod(len(planes), max(count, 1))
    require(width <= 8 and not spare, "a channel's bytes do not fit its size")
    wide = np.zeros((count, 8), np.uint8)
    wide[:, :width] = np.frombuffer(planes, np.uint8).reshape(width, count).T
    folded = wide.view("<i8").reshape(count)
    return np.asarray((folded >> 1) ^ -(folded & 1), np.int64)
