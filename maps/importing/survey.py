"""A real circuit's centre line, as read from a file."""

from dataclasses import dataclass

from rules.arrays import Floats, Points

FILE_LIMIT_MB = 8


@dataclass(frozen=True, eq=False)
class Survey:
    points: Points
    """In metres and in driving order, y downward."""
    left_m: Floats | None = None
    right_m: Floats | None = None
    title: str = ""
