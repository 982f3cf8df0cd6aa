"""Whether a line of points is one whole lap, at its true size."""

from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from maps.course import MAX_LAP_M
from maps.geometry.shapes import as_xy, distances_along
from maps.geometry.spline import SAME_POINT_M, curve_through, distinct
from maps.importing.options import SizeNeeded
from maps.importing.survey import Survey
from maps.road.centre_line import MIN_LAP_M, MIN_RADIUS_M, evenly
from maps.road.route import Route
from rules.arrays import Floats, Points
from store.errors import FileError

OVERSHOOT_M = 30.0
SHORT_GAP_M = 10.0
"""Ends this near each other meet, whichever way they point."""
LONGEST_GAP_M = 100.0
GAP_STEPS = 3.0
"""A gap is too long if it is over that length, and over this many of the line's longest steps."""
LEAST_SLACK_M = 15.0
SLACK_MARGIN = 2.0
HAND_DRAWN_POINTS = 50
STEPS_PER_ODDITY = 10
"""Beyond those of a hand-drawn line, one step in so many is too slack to count as usual."""
SHARP_TURN = np.radians(45)
IN_LINE = np.radians(5)
HOLE_STEPS = 5.0
HOLE_TURN = np.radians(20)
"""In an evenly sampled line, a step of that many others with such a kink has lost its points."""
SAME_ROAD_M = 4.0
RETRACED_M = 40.0
SEARCHED_M = 3 * MAX_LAP_M
THERE_AND_BACK = "the line only goes there and back, so it is not a lap; come back by another way"

MODEL_WIDTH_M = 4.0
MODEL_LAP_M = 450.0
MODEL_SHARP_SHARE = 0.12
LONGEST_MODEL_M = 1500.0
MODEL_STEP_M = 6.0
GIANT_WIDTH_M = 30.0
GIANT_LAP_M = 8000.0
GIANT_RADIUS_M = 20.0
"""A real lap of that length has a corner tighter than this."""


def left_out(length_m: float) -> str:
    about = f"About {round(length_m, -1):,.0f} m"
    return f"{about} was left out: the way to the lap and back, or spurs and detours off it."


def polygon_length_m(points: Points) -> float:
    return float(np.abs(np.roll(points, -1) - points).sum())


def smoothed(points: Points) -> Route:
    """The centre line that a race draws through the points, before it opens any corner out."""
    return evenly(curve_through(distinct(points, closed=True), closed=True))


def sharp_share(points: Points) -> float:
    """How much of the lap's turning is too tight for a car."""
    curvature = np.abs(smoothed(points).curvature)
    return float(curvature[curvature > 1 / MIN_RADIUS_M].sum() / curvature.sum())


def check_length(points: Points, source: Path) -> None:
    lap_m = polygon_length_m(points)
    scale = "if it is not in metres or not at full size, give the lap's length with --length"
    if lap_m > MAX_LAP_M:
        cause = f"the lap is {lap_m / 1000:.4g} km, over the limit of {MAX_LAP_M // 1000} km"
        raise SizeNeeded(source, cause, f"it must be one lap, in order, and {scale}", "length_m")
    if lap_m < MIN_LAP_M or len(distinct(points, closed=True)) < 3:
        cause = f"the lap is {lap_m:.3g} m, and the least is {MIN_LAP_M:.0f} m"
        raise SizeNeeded(source, cause, scale, "length_m")


def check_scale(survey: Survey, source: Path) -> None:
    if cause := size_doubt(survey):
        keep = f"--length {polygon_length_m(survey.points):.0f} keeps this size"
        remedy = f"give the lap's true length in metres with --length ({keep})"
        raise SizeNeeded(source, cause, remedy, "length_m")


def size_doubt(survey: Survey) -> str:
    """Why it looks like a model, or like a circuit in a smaller unit than the metre; or ""."""
    if survey.true_to_scale or survey.drawn or survey.recorded:
        return ""
    lap_m = polygon_length_m(survey.points)
    width_m = None if survey.widths_m is None else float(np.median(survey.widths_m))
    size = f"the lap is {lap_m:,.0f} m"
    if width_m is not None and width_m < MODEL_WIDTH_M:
        return f"{size} and the road {width_m:.2g} m wide, so this looks like a scale model"
    if lap_m < (MODEL_LAP_M if width_m is None else MIN_LAP_M):
        return f"{size}, so this looks like a scale model"
    if width_m is None and _has_model_corners(survey.points):
        return f"{size} and its corners are too tight for a car, so this looks like a scale model"
    if lap_m > MAX_LAP_M or (not survey.names_unit and _is_giant(survey.points, width_m)):
        return f"{size} with no slow corner, so the file may not be in metres"
    return ""


def _has_model_corners(points: Points) -> bool:
    """Only a finely sampled line says how tight its corners are."""
    steps_m = np.abs(np.diff(points))
    if steps_m.sum() > LONGEST_MODEL_M or np.median(steps_m) > MODEL_STEP_M:
        return False
    return sharp_share(points) > MODEL_SHARP_SHARE


def _is_giant(points: Points, width_m: float | None) -> bool:
    if polygon_length_m(points) < GIANT_LAP_M or (width_m or np.inf) <= GIANT_WIDTH_M:
        return False
    return bool(np.abs(smoothed(points).curvature).max() < 1 / GIANT_RADIUS_M)


def before_overshoot(points: Points) -> int:
    """How many points there are before the line runs a little past its start."""
    count, onward = len(points), np.sign(points[1] - points[0])
    while count > 3 and abs(past := points[count - 1] - points[0]) <= OVERSHOOT_M:
        if abs(past) >= SAME_POINT_M and (past / onward).real <= abs(past) / 2:
            break
        count -= 1
    return count


def check_whole(points: Points, source: Path, *, closed: bool) -> None:
    """`closed` says that the file itself joins the last point to the first."""
    steps_m, turns = _steps(points)
    if not closed and _is_open(steps_m, turns):
        cause = f"the line ends {steps_m[-1]:.0f} m from its start, so it is not a whole lap"
        remedy = "if a straight belongs there, repeat the first point last"
        raise FileError(source, f"{cause}; {remedy}")
    usual_m, long_m = np.percentile(steps_m, [50, 90])
    kinks = np.maximum(turns, np.roll(turns, 1))
    holes = (steps_m > max(HOLE_STEPS * long_m, LONGEST_GAP_M)) & (kinks > HOLE_TURN)
    if long_m < 2 * usual_m and holes[:-1].any():
        at = int(holes.argmax())
        cause = f"the line jumps {steps_m[at]:.0f} m after its first {steps_m[:at].sum():,.0f} m"
        remedy = "if a straight belongs there, add points along it"
        raise FileError(source, f"{cause}, so it is not a whole lap; {remedy}")


def is_open(points: Points) -> bool:
    """Whether its ends are too far apart for it to be a whole lap."""
    if abs(points[-1] - points[0]) < SAME_POINT_M:
        return False
    points = distinct(points, closed=True)
    return len(points) >= 3 and _is_open(*_steps(points[: before_overshoot(points)]))


def _steps(ring: Points) -> tuple[Floats, Floats]:
    """The length of each step, and the turn at its end."""
    steps = np.roll(ring, -1) - ring
    return np.abs(steps), np.abs(np.angle(np.roll(steps, -1) / steps))


def _is_open(steps_m: Floats, turns: Floats) -> bool:
    """The last step is the gap between the ends, and is judged beside the line's own steps.

    A step's slack is its length times the sharper turn at its ends. It is small along a straight,
    however long, and round a surveyed corner, however tight, but large across a missing stretch.
    """
    gap_m, kink = steps_m[-1], turns[-2:].max()
    if gap_m > max(LONGEST_GAP_M, GAP_STEPS * steps_m[:-1].max()):
        return True
    if gap_m < SHORT_GAP_M or kink < IN_LINE:
        return False
    own = np.pad(turns[:-2], 1)
    if len(own) > HAND_DRAWN_POINTS and turns[-2:].min() > max(own.max(), SHARP_TURN):
        return True
    slacks_m = np.sort(steps_m[:-1] * np.maximum(own[:-1], own[1:]))
    usual_m = slacks_m[-1 - max(len(slacks_m) - HAND_DRAWN_POINTS, 0) // STEPS_PER_ODDITY]
    return bool(gap_m * kink > max(LEAST_SLACK_M, SLACK_MARGIN * usual_m))


def is_retraced(points: Points) -> bool:
    """Whether much of the line lies on an earlier part of itself, going the same way."""
    points = points[distances_along(points) < SEARCHED_M]
    if polygon_length_m(points) < MIN_LAP_M:
        return False
    line = Route.evenly(points, SAME_ROAD_M / 2, closed=False)
    tree = KDTree(as_xy(line.points))
    _, near = tree.query(tree.data, k=12, distance_upper_bound=SAME_ROAD_M)
    earlier = near < np.arange(len(line))[:, None] - RETRACED_M / line.step_m
    along = (line.directions[near % len(line)] / line.directions[:, None]).real > 0.95
    return bool((earlier & along).any(axis=1).sum() * line.step_m > RETRACED_M)
