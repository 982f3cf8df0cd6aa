"""A line as read from a file: a whole lap, a part of one, a pit lane or a finish point."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from rules.arrays import Floats, Points

LONGEST_NAME = 60
_PIT = re.compile(
    r"(\b|_)pit[ _-]?(lane|road|entry|exit|in|out)(\b|_)|^pits?\d*$|boxengasse|voie des stands"
)
_FINISH = re.compile(r"(\b|_)(finish|ziel|s/f)(line)?(\b|_)")
_START = re.compile(r"(\b|_)start(line)?(\b|_)")


class Role(Enum):
    """What the file says that a line is."""

    UNSAID = auto()
    RACEWAY = auto()
    STREET = auto()
    PIT = auto()
    FINISH = auto()
    START = auto()


@dataclass(frozen=True, eq=False)
class Survey:
    points: Points
    """The points are in metres and in driving order, y downward."""
    left_m: Floats | None = None
    right_m: Floats | None = None
    name: str = ""
    role: Role = Role.UNSAID
    layout: str = ""
    """The name of the circuit or route that the file lists it under."""
    reading: str = ""
    """How the file was taken, if it could be taken in another way."""
    one_way: bool = False
    recorded: bool = False
    """Its points have times, so it is a GPS log."""
    drawn: bool = False
    """It is in a drawing's units, which need not be metres."""
    true_to_scale: bool = False
    """Its size is beyond doubt, as that of a line in degrees is."""
    names_unit: bool = False
    closed: bool = False
    """The file says that the last point joins the first."""
    unread: tuple[str, ...] = ()
    """The headings of other columns."""
    like_sides: tuple[str, ...] = ()
    """The headings of two unread columns that could be the distances to the road's edges."""

    @property
    def widths_m(self) -> Floats | None:
        return None if self.left_m is None or self.right_m is None else self.left_m + self.right_m

    def scaled(self, by: float, widths_by: float) -> "Survey":
        left, right = (None if m is None else m * widths_by for m in (self.left_m, self.right_m))
        return replace(self, points=self.points * by, left_m=left, right_m=right)


def tidy_name(name: object) -> str:
    return " ".join(str(name or "")[: 10 * LONGEST_NAME].split())[:LONGEST_NAME]


def _leads_away(points: Points) -> bool:
    """A lap may be called `Full circuit without pit lane`, but its ends are close together."""
    return len(points) > 1 and abs(points[-1] - points[0]) > np.abs(points - points[0]).max() / 2


def named_line(points: Points, name: object, *, closed: bool = False) -> Survey:
    """Its name may say that it is the pit lane or, if it is a point or a dash, the finish."""
    name = tidy_name(name)
    roles = {_FINISH: Role.FINISH, _START: Role.START} if len(points) <= 2 else {}
    roles |= {_PIT: Role.PIT} if not closed and _leads_away(points) else {}
    said = (role for words, role in roles.items() if words.search(name.lower()))
    return Survey(points, name=name, role=next(said, Role.UNSAID), closed=closed)
