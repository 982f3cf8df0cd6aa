"""Chance that depends only on the place, so that any part of a land can be worked out alone."""

import numpy as np

from rules.arrays import Flags, Floats, Ints, Points

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in metres."""

WOOD_WAVES = np.array([0.021 + 0.009j, -0.012 + 0.029j, 0.047 - 0.031j, 0.023 + 0.071j])
"""Wave numbers, in radians a metre. Woods stand where these waves add up."""


def within(box: Box, points: Points) -> Flags:
    left, top, right, bottom = box
    x, y = points.real, points.imag
    return (left < x) & (x < right) & (top < y) & (y < bottom)


def lattice(box: Box, spacing_m: float) -> Points:
    """Whole-numbered places that cover the box, row by row."""
    left, top, right, bottom = np.floor(np.array(box) / spacing_m)
    places: Points = np.arange(left, right + 2) + 1j * np.arange(top, bottom + 2)[:, None]
    return places.ravel()


def luck_at(places: Points, salt: Ints | int) -> Floats:
    """A number from 0 to 1 that looks random and is always the same for one place."""
    mixed = (places.real * 73_856_093 + places.imag * 19_349_663 + salt * 83_492_791).astype(
        np.int64
    )
    for _ in range(2):
        mixed = (mixed ^ (mixed >> 15)) % (1 << 31) * 1_103_515_245
    return (mixed >> 20) % (1 << 24) / (1 << 24)


def waves(points: Points, numbers: Points = WOOD_WAVES) -> Floats:
    """A value from -1 to 1, changing smoothly: for woods, over tens of metres."""
    heights: Floats = np.sin((points[..., None] * numbers.conj()).real).mean(axis=-1)
    return heights
