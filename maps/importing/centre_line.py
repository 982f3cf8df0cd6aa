"""A real circuit's centre line, as read from a file."""

from dataclasses import dataclass, replace

from rules.arrays import Floats, Points

FILE_LIMIT_MB = 8


@dataclass(frozen=True, eq=False)
class Survey:
    points: Points
    """The points are in metres and in driving order, y downward."""
    left_m: Floats | None = None
    right_m: Floats | None = None
    title: str = ""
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
