"""Arithmetic on values sampled round a lap, whose last sample is next to its first.

A value for each side of the road has two rows: left, then right.
"""

from typing import TypeVar

import numpy as np

from rules.arrays import Flags, Floats, Ints, Points

SIDES = np.array([[-1.0], [1.0]])
"""The sign of an offset on each side."""

Samples = TypeVar("Samples", Floats, Points)
Values = TypeVar("Values", Floats, Points, Ints)


def blurred(values: Samples, reach: int) -> Samples:
    """A weighted mean over `reach` samples each way."""
    weights = np.hanning(2 * reach + 3)[1:-1]
    padded = values.take(np.arange(-reach, len(values) + reach), mode="wrap")
    return np.convolve(padded, weights / weights.sum(), mode="valid").astype(values.dtype)


def backwards(values: Values) -> Values:
    """The same values for a lap that is driven the other way: the first stays, and sides swap."""
    return np.roll(np.flip(values), 1, axis=-1)


def eased_down(values: Floats, rise: float, fall: float) -> Floats:
    """The highest values under these that rise and fall by no more than so much a sample."""
    count = values.shape[-1]
    laps, at = np.tile(values, 3), np.arange(3 * count)
    laps = np.minimum.accumulate(laps - rise * at, axis=-1) + rise * at
    laps = np.minimum.accumulate((laps + fall * at)[..., ::-1], axis=-1)[..., ::-1] - fall * at
    return np.minimum(laps[..., count : 2 * count], values)


def eased_up(values: Floats, slope: float) -> Floats:
    """The lowest values over these that change by no more than `slope` a sample."""
    return -eased_down(-values, slope, slope)


def runs(flags: Flags) -> list[Ints]:
    """The samples of each unbroken stretch of true flags, in driving order."""
    order = np.roll(np.arange(len(flags)), -int(flags.argmin()))
    edges = np.flatnonzero(np.diff(flags[order], prepend=False, append=False))
    return [order[start:end] for start, end in edges.reshape(-1, 2)]


def extended(run: Ints, before: int, after: int, count: int) -> Ints:
    """A stretch with more samples at each end, on a lap of `count`."""
    return (int(run[0]) + np.arange(-before, len(run) + after)) % count


def apart(first: Ints | int, second: Ints | int, count: int) -> Ints:
    """Samples between two others, the shorter way round."""
    ahead: Ints = np.subtract(first, second)
    return np.abs((ahead + count // 2) % count - count // 2)
