"""The width of an imported road: the file's own, or a usual one."""

from pathlib import Path

import numpy as np

from maps.drawing import MAX_WIDTH_M, MIN_WIDTH_M
from maps.geometry.shapes import simplified
from maps.importing.headings import LEFT, RIGHT, WIDTH, looks_like_a_width
from maps.importing.notes import Tell
from maps.importing.options import SizeNeeded
from maps.importing.survey import Survey
from maps.importing.tmx import TmxShape
from rules.arrays import Floats, Points

UNSURVEYED_WIDTH_M = 12.0
"""A file without widths gets this one, which is usual for a real circuit."""
STREET_WIDTH_M = 16.0
"""Between walls, a keyboard driver needs more."""
SHOWN_HEADINGS = 8


def usual_width(survey: Survey, source: Path, tell: Tell, *, widened: bool) -> float:
    """The width for a file in which no column was read as a width."""
    if doubtful := list(filter(looks_like_a_width, survey.unread)) or list(survey.like_sides):
        cause = f"a width may be in {_listed(doubtful)}, which cannot be read as one"
        remedy = f"name the columns {RIGHT} and {LEFT}, or one column {WIDTH}, or give --width"
        raise SizeNeeded(source, cause, remedy, "width_m")
    width_m = STREET_WIDTH_M if widened else UNSURVEYED_WIDTH_M
    unread = f" Not read: {_listed(list(survey.unread))}." if survey.unread else ""
    tell(f"The road is {width_m:g} m wide.{unread}", "--width gives another width.")
    return width_m


def _listed(headings: list[str]) -> str:
    more = ", ..." if len(headings) > SHOWN_HEADINGS else ""
    return ", ".join(f"'{heading[:30]}'" for heading in headings[:SHOWN_HEADINGS]) + more


def is_a_road(widths_m: Floats) -> bool:
    return bool(widths_m.min() >= MIN_WIDTH_M and widths_m.max() <= MAX_WIDTH_M)


def check_widths(widths_m: Floats, source: Path) -> None:
    if not is_a_road(widths_m):
        found = f"the road is {widths_m.min():.4g} to {widths_m.max():.4g} m wide"
        allowed = f"{MIN_WIDTH_M:g} to {MAX_WIDTH_M:g} m"
        remedy = "give one width with --width"
        raise SizeNeeded(source, f"{found}, outside {allowed}", remedy, "width_m")


def width_marks(points: Points, widths_m: Floats, tolerance_m: float) -> list[TmxShape]:
    """The fewest `width` points that give the same road."""
    if np.ptp(widths_m) < tolerance_m:
        return []
    stations_m = np.abs(np.diff(points, prepend=points[0])).cumsum()
    profile = simplified(stations_m + 1j * widths_m, tolerance_m)
    return [
        TmxShape("width", "point", points[[at]], {"road_width": round(float(widths_m[at]), 2)})
        for at in stations_m.searchsorted(profile.real)
    ]
