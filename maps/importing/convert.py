"""From a file of survey points to a Tiled map."""

from pathlib import Path

import numpy as np

from maps.centre_line import MIN_LAP_M
from maps.course import MAX_LAP_M
from maps.geometry import simplified
from maps.importing.geojson import read_geojson
from maps.importing.survey import Survey
from maps.importing.table import read_table
from maps.importing.tmx import Shape, circuit_tmx
from maps.plan import DEFAULT_LAPS, MAX_WIDTH_M, MIN_WIDTH_M
from maps.route import Route
from maps.spline import distinct_indices
from rules.arrays import Floats, Points
from store.errors import FileError

UNSURVEYED_WIDTH_M = 12.0
"""For a file without widths: the usual width of a real circuit."""
WIDTH_TOLERANCE_M = 0.1
LONGEST_CLOSING_M = 100.0
CLOSING_STEPS = 3.0
"""A lap is unfinished if its ends are that far apart, and this many times its longest step."""
GEOJSON_ENDINGS = (".geojson", ".json")


def import_circuit(source: Path, width_m: float | None = None, *, reverse: bool = False) -> bytes:
    """The TMX of a centre-line file. `width_m` replaces the file's own widths."""
    survey = (
        read_geojson(source) if source.suffix.lower() in GEOJSON_ENDINGS else read_table(source)
    )
    points, widths_m = _middle(survey, source)
    marks: list[Shape] = []
    if width_m is None and widths_m is not None:
        _check_widths(widths_m, source)
        width_m = round(float(np.median(widths_m)), 1)
        marks = _width_marks(points, widths_m)
    track = {"road_width": float(width_m or UNSURVEYED_WIDTH_M), "reverse": reverse}
    return circuit_tmx(
        {"title": survey.title or source.stem, "laps": DEFAULT_LAPS},
        [Shape("track", "polygon", points, track), *marks],
    )


def _middle(survey: Survey, source: Path) -> tuple[Points, Floats | None]:
    """The line halfway between the edges, which a survey's line need not be, and the widths."""
    kept = distinct_indices(survey.points, closed=True)
    points = survey.points[kept]
    _check_lap(survey.points, len(kept), source)
    if survey.left_m is None or survey.right_m is None:
        return points, None
    left_m, right_m = survey.left_m[kept], survey.right_m[kept]
    return Route(points, left_m, right_m).beside((right_m - left_m) / 2), left_m + right_m


def _check_lap(points: Points, distinct: int, source: Path) -> None:
    if len(points) < 3:
        raise FileError(source, f"a circuit needs three points or more, and this has {len(points)}")
    steps_m = np.abs(np.roll(points, -1) - points)
    lap_m, gap_m = steps_m.sum(), steps_m[-1]
    if lap_m > MAX_LAP_M:
        cause = f"the lap is {lap_m / 1000:.4g} km, over the limit of {MAX_LAP_M // 1000} km"
        raise FileError(source, f"{cause}; are the points in order, and in the right unit?")
    if lap_m < MIN_LAP_M or distinct < 3:
        cause = f"the lap is {lap_m:.3g} m, and the least is {MIN_LAP_M:.0f} m"
        raise FileError(source, f"{cause}; a CSV is in metres, and only GeoJSON in degrees")
    if gap_m > CLOSING_STEPS * steps_m[:-1].max() and gap_m > LONGEST_CLOSING_M:
        cause = f"the line ends {gap_m:.0f} m from its start, so it is not a whole lap"
        raise FileError(
            source, f"{cause}; if a straight belongs there, repeat the first point last"
        )


def _check_widths(widths_m: Floats, source: Path) -> None:
    if widths_m.min() < MIN_WIDTH_M or widths_m.max() > MAX_WIDTH_M:
        found = f"the road is {widths_m.min():.4g} to {widths_m.max():.4g} m wide"
        allowed = f"{MIN_WIDTH_M:g} to {MAX_WIDTH_M:g} m"
        raise FileError(source, f"{found}, outside {allowed}; give one width with --width")


def _width_marks(points: Points, widths_m: Floats) -> list[Shape]:
    """As few `width` points as give the same road."""
    if np.ptp(widths_m) < WIDTH_TOLERANCE_M:
        return []
    stations_m = np.abs(np.diff(points, prepend=points[0])).cumsum()
    profile = simplified(stations_m + 1j * widths_m, WIDTH_TOLERANCE_M)
    return [
        Shape("width", "point", points[[at]], {"road_width": round(float(widths_m[at]), 2)})
        for at in stations_m.searchsorted(profile.real)
    ]
