"""From the chosen line to one whole lap, at its true size, down the middle of its road."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from maps.drawing import MAX_WIDTH_M
from maps.geometry.shapes import bounds
from maps.geometry.spline import SAME_POINT_M, distinct_indices
from maps.importing import lap
from maps.importing.log_lap import cut_lap, trail_of
from maps.importing.logs import one_pass, smooth_lap
from maps.importing.notes import Tell
from maps.importing.options import ImportOptions
from maps.importing.smoothing import noise_of
from maps.importing.survey import Role, Survey
from maps.importing.widths import is_a_road
from maps.road.route import Route
from rules.arrays import Points
from store.errors import FileError

DRAWN_LAPS_M = (800.0, 10_000.0)
"""A drawing's units are taken for metres if that gives a lap in this range."""
DRAWN_LAP_M = 2500.0
RESIZING = "--length gives another size."
TRACED_STEP_M, TRACED_NOISE_M = 10.0, 1.5
"""A line with longer steps than that, or with widths, may zigzag this much and be no log."""
DRAWN_GAP_SHARE = 0.05
"""A hand may stop this share of a lap short of where it began."""
SMALLEST_LOG_M = 200.0
"""A line that is less than this across may be a model, whose noise cannot be judged in metres."""


def whole_lap(
    survey: Survey, options: ImportOptions, source: Path, tell: Tell
) -> tuple[Survey, float]:
    """The lap, and what the file's coordinates were multiplied by."""
    if (count := len(np.unique(survey.points))) < 3:
        raise FileError(source, f"a circuit needs three points or more, and this has {count}")
    length_m = options.length_m or _drawn_length(survey, tell)
    as_read, by = survey, 1.0
    is_log = _is_log(survey)
    if length_m and (survey.drawn or (not is_log and lap.size_doubt(survey))):
        by = length_m / lap.polygon_length_m(survey.points)
        survey = _scaled(survey, by)
        is_log = _is_log(survey)
    if is_log and not (options.exact and _is_one_lap(survey.points)):
        survey = _cut(survey, options, source, tell)
    if not length_m:
        lap.check_length(survey.points, source)
        lap.check_scale(survey, source)
    survey = _middle(survey, source)
    if length_m:
        more = length_m / lap.smoothed(survey.points).length_m
        survey = survey.scaled(more, 1) if by != 1 else _scaled(survey, more)
        by *= more
        if options.length_m:
            _tell_scale(as_read, survey, by, tell)
    return survey, by


def _drawn_length(survey: Survey, tell: Tell) -> float | None:
    """The length for a drawing whose units cannot be metres."""
    if not survey.drawn:
        return None
    if DRAWN_LAPS_M[0] <= lap.polygon_length_m(survey.points) <= DRAWN_LAPS_M[1]:
        tell("One unit of the drawing is taken for a metre.", RESIZING)
        return None
    tell(f"The drawing is scaled to a lap of {DRAWN_LAP_M:,.0f} m.", RESIZING)
    return DRAWN_LAP_M


def _scaled(survey: Survey, by: float) -> Survey:
    """The road is scaled with the lap, unless that alone would make it too narrow or too wide."""
    widths_m = survey.widths_m
    stays = widths_m is not None and is_a_road(widths_m) and not is_a_road(widths_m * by)
    return survey.scaled(by, 1 if stays else by)


def _tell_scale(as_read: Survey, scaled: Survey, by: float, tell: Tell) -> None:
    before, after = as_read.widths_m, scaled.widths_m
    if before is not None and after is not None and np.isclose(before.max(), after.max()):
        tell(f"The lap is scaled by {by:.3g}, and the road is as wide as in the file.")
    else:
        tell(f"The circuit is scaled by {by:.3g}.")
    if lap.sharp_share(scaled.points) > lap.MODEL_SHARP_SHARE:
        tell("At this length some corners are too tight for a car, and will be opened out.")


def _is_log(survey: Survey) -> bool:
    """Whether it is at its true size, and is anything but one clean lap."""
    points = survey.points
    if survey.recorded:
        return True
    if abs(bounds(points)[1]) < SMALLEST_LOG_M and not survey.true_to_scale:
        return False
    is_traced = survey.widths_m is not None or np.median(np.abs(np.diff(points))) > TRACED_STEP_M
    is_noisy = noise_of(points) > TRACED_NOISE_M * is_traced
    return bool(is_noisy or lap.is_retraced(points) or _has_lead_in(survey))


def _is_one_lap(points: Points) -> bool:
    return not (lap.is_retraced(points) or lap.is_open(points))


def _cut(survey: Survey, options: ImportOptions, source: Path, tell: Tell) -> Survey:
    if options.exact:
        points = one_pass(survey, source, tell)
    else:
        points = smooth_lap(survey, source, tell, any_length=bool(options.length_m))
    widths_m = survey.widths_m
    half_m = None if widths_m is None else np.full(len(points), np.median(widths_m) / 2)
    return replace(survey, points=points, left_m=half_m, right_m=half_m, closed=True, recorded=True)


def _has_lead_in(survey: Survey) -> bool:
    """Whether its ends do not meet, and yet it comes round to some earlier place."""
    if survey.closed or not lap.is_open(survey.points):
        return False
    trail = trail_of(survey.points, 0)
    cut = cut_lap(trail, may_stop_short=False)
    return cut is not None and cut.gap_m < lap.SAME_ROAD_M


def _check_whole(survey: Survey, points: Points, source: Path) -> None:
    """Only a plain list of points can have lost some. A drawing's or a road's are all meant."""
    gap_m = abs(survey.points[-1] - survey.points[0])
    near_m = DRAWN_GAP_SHARE * lap.polygon_length_m(points) if survey.drawn else SAME_POINT_M
    closed = survey.closed or gap_m < near_m
    if not (closed and (survey.recorded or survey.drawn or survey.role is not Role.UNSAID)):
        lap.check_whole(points, source, closed=closed)


def _middle(survey: Survey, source: Path) -> Survey:
    """The line halfway between the edges, which a survey's line need not be."""
    kept = distinct_indices(survey.points, closed=True)
    if len(kept) < 3:
        raise FileError(source, "a circuit needs three points that are a metre apart or more")
    if not survey.closed:
        kept = kept[: lap.before_overshoot(survey.points[kept])]
    points = survey.points[kept]
    _check_whole(survey, points, source)
    if survey.left_m is None or survey.right_m is None:
        return replace(survey, points=points)
    left_m, right_m = survey.left_m[kept], survey.right_m[kept]
    if (left_m + right_m).max() <= MAX_WIDTH_M:
        points = Route(points, left_m, right_m).beside((right_m - left_m) / 2)
    half_m = (left_m + right_m) / 2
    return replace(survey, points=points, left_m=half_m, right_m=half_m)
