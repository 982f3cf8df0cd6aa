"""From a file of survey points to a Tiled map."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from maps.drawing import DEFAULT_LAPS, MAX_WIDTH_M, MIN_WIDTH_M
from maps.geometry.shapes import simplified
from maps.geometry.spline import SAME_POINT_M, distinct_indices
from maps.importing import lap
from maps.importing.centre_line import Survey
from maps.importing.formats import read_survey
from maps.importing.headings import LEFT, RIGHT, WIDTH, looks_like_a_width
from maps.importing.tmx import TmxShape, circuit_tmx
from maps.road.route import Route
from rules.arrays import Floats, Points
from store.errors import FileError

UNSURVEYED_WIDTH_M = 12.0
"""A file without widths gets this one, which is usual for a real circuit."""
WIDTH_TOLERANCE_M = 0.1
SHOWN_HEADINGS = 8

Tell = Callable[[str], None]


def import_circuit(
    source: Path,
    width_m: float | None = None,
    *,
    length_m: float | None = None,
    reverse: bool = False,
    tell: Tell = lambda _: None,
) -> bytes:
    """The TMX of a centre-line file. `tell` hears of each thing that had to be decided.

    `width_m` replaces the file's own widths, and `length_m` scales the lap to that length.
    """
    survey = read_survey(source)
    if (count := len(np.unique(survey.points))) < 3:
        raise FileError(source, f"a circuit needs three points or more, and this has {count}")
    if length_m is None:
        lap.check_length(survey.points, source)
        lap.check_scale(survey, source)
    else:
        survey = _scaled(survey, length_m, tell)
    points, widths_m = _middle(survey, source)
    if length_m is not None:
        points = points * length_m / lap.smoothed(points).length_m
        if lap.sharp_share(points) > lap.MODEL_SHARP_SHARE:
            tell("At this length some corners are too tight for a car, and will be opened out.")
    marks: list[TmxShape] = []
    if width_m is None and widths_m is not None:
        _check_widths(widths_m, source)
        width_m = round(float(np.median(widths_m)), 1)
        marks = _width_marks(points, widths_m)
    track = {"road_width": float(width_m or _usual_width(survey, source, tell)), "reverse": reverse}
    return circuit_tmx(
        {"title": survey.title or source.stem, "laps": DEFAULT_LAPS},
        [TmxShape("track", "polygon", points, track), *marks],
    )


def _scaled(survey: Survey, length_m: float, tell: Tell) -> Survey:
    """The road is scaled with the lap, unless that alone would make it too narrow or too wide."""
    by = length_m / lap.polygon_length_m(survey.points)
    widths_m = survey.widths_m
    if widths_m is not None and _is_a_road(widths_m) and not _is_a_road(widths_m * by):
        tell(f"The lap is scaled by {by:.3g}, and the road is as wide as in the file.")
        return survey.scaled(by, 1)
    tell(f"The circuit is scaled by {by:.3g}.")
    return survey.scaled(by, by)


def _middle(survey: Survey, source: Path) -> tuple[Points, Floats | None]:
    """The line halfway between the edges, which a survey's line need not be, and the widths."""
    kept = distinct_indices(survey.points, closed=True)
    if len(kept) < 3:
        raise FileError(source, "a circuit needs three points that are a metre apart or more")
    kept = kept[: lap.before_overshoot(survey.points[kept])]
    points = survey.points[kept]
    closed = survey.closed or abs(survey.points[-1] - survey.points[0]) < SAME_POINT_M
    lap.check_whole(points, source, closed=closed)
    if survey.left_m is None or survey.right_m is None:
        return points, None
    left_m, right_m = survey.left_m[kept], survey.right_m[kept]
    if (left_m + right_m).max() > MAX_WIDTH_M:
        return points, left_m + right_m
    return Route(points, left_m, right_m).beside((right_m - left_m) / 2), left_m + right_m


def _usual_width(survey: Survey, source: Path, tell: Tell) -> float:
    """The width for a file in which no column was read as a width."""
    if doubtful := list(filter(looks_like_a_width, survey.unread)) or list(survey.like_sides):
        cause = f"a width may be in {_listed(doubtful)}, which cannot be read as one"
        remedy = f"name the columns {RIGHT} and {LEFT}, or one column {WIDTH}, or give --width"
        raise FileError(source, f"{cause}; {remedy}")
    unread = f" Not read: {_listed(list(survey.unread))}." if survey.unread else ""
    tell(f"The road is {UNSURVEYED_WIDTH_M:g} m wide; --width changes that.{unread}")
    return UNSURVEYED_WIDTH_M


def _listed(headings: list[str]) -> str:
    more = ", ..." if len(headings) > SHOWN_HEADINGS else ""
    return ", ".join(f"'{heading[:30]}'" for heading in headings[:SHOWN_HEADINGS]) + more


def _is_a_road(widths_m: Floats) -> bool:
    return bool(widths_m.min() >= MIN_WIDTH_M and widths_m.max() <= MAX_WIDTH_M)


def _check_widths(widths_m: Floats, source: Path) -> None:
    if not _is_a_road(widths_m):
        found = f"the road is {widths_m.min():.4g} to {widths_m.max():.4g} m wide"
        allowed = f"{MIN_WIDTH_M:g} to {MAX_WIDTH_M:g} m"
        raise FileError(source, f"{found}, outside {allowed}; give one width with --width")


def _width_marks(points: Points, widths_m: Floats) -> list[TmxShape]:
    """The fewest `width` points that give the same road."""
    if np.ptp(widths_m) < WIDTH_TOLERANCE_M:
        return []
    stations_m = np.abs(np.diff(points, prepend=points[0])).cumsum()
    profile = simplified(stations_m + 1j * widths_m, WIDTH_TOLERANCE_M)
    return [
        TmxShape("width", "point", points[[at]], {"road_width": round(float(widths_m[at]), 2)})
        for at in stations_m.searchsorted(profile.real)
    ]
