"""Hex geometry in axial coordinates. Directions count clockwise, as seen on the screen."""

import cmath
import math
from functools import cache

Hex = tuple[int, int]

DIRECTIONS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
DEGREES_A_SIDE = 60
_SECOND_AXIS = cmath.rect(1, math.radians(DEGREES_A_SIDE))
_NUDGE = 1e-6


def opposite(direction: int) -> int:
    return (direction + 3) % 6


def between(start: Hex, end: Hex) -> Hex:
    return end[0] - start[0], end[1] - start[1]


def length(offset: Hex) -> int:
    return max(abs(offset[0]), abs(offset[1]), abs(offset[0] + offset[1]))


@cache
def bearing(offset: Hex, facing: int) -> float:
    """Degrees off the nose, from -180 (left) to 180; exact along hex spines and edges."""
    degrees = round(math.degrees(cmath.phase(_point(offset))), 6)
    return (degrees - facing * DEGREES_A_SIDE + 180) % 360 - 180


@cache
def lines(offset: Hex) -> tuple[tuple[int, ...], ...]:
    """The directions that follow a straight line; two ways where it runs along a hex edge."""
    return tuple(dict.fromkeys(_line(offset, side) for side in (_NUDGE, -_NUDGE)))


def _line(offset: Hex, nudge: float) -> tuple[int, ...]:
    count, here, walked = length(offset), 0j, []
    for step in range(1, count + 1):
        goal = _point(offset) * complex(step / count, nudge)
        gaps = [abs(here + _point(each) - goal) for each in DIRECTIONS]
        walked.append(gaps.index(min(gaps)))
        here += _point(DIRECTIONS[walked[-1]])
    return tuple(walked)


def _point(offset: Hex) -> complex:
    return offset[0] + offset[1] * _SECOND_AXIS
