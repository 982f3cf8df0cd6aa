"""The road: the `track` polygon smoothed, started at the finish line and given its width."""

import numpy as np

from maps.checks.problems import Problems
from maps.course import MAX_LAP_M
from maps.drawing import MapDrawing
from maps.geometry.lap_samples import blurred, eased_up
from maps.geometry.spline import curve_through, distinct
from maps.road.route import Route
from rules.arrays import Floats, Points

STEP_M = 3.0
MIN_LAP_M = 150.0
MIN_RADIUS_M = 7.0
"""A car cannot turn much tighter, so a sharper corner is opened out to this."""
NEEDLE_RADIUS_M = 4.0
"""A corner that is still this sharp afterwards has no room between its two sides."""
EASING_ROUNDS = 200


def track_points(drawing: MapDrawing, problems: Problems) -> Points:
    points = distinct(drawing.track.points, closed=True)
    if drawing.drawn_backwards:
        points = np.roll(points[::-1], 1)
    check_length(float(np.abs(points - np.roll(points, 1)).sum()), 0, drawing, problems)
    if len(points) < 3:
        raise problems.refuse(drawing.track.source, "the `track` needs three points a metre apart")
    return points


def centre_line(drawing: MapDrawing, problems: Problems) -> Route:
    curve = curve_through(track_points(drawing, problems), closed=True)
    if drawing.finish is not None:
        curve = np.roll(curve, -int(np.abs(curve - drawing.finish).argmin()))
    line = opened_out(evenly(curve))
    check_length(line.length_m, MIN_LAP_M, drawing, problems)
    sharpest = np.abs(line.curvature).argmax()
    if abs(line.curvature[sharpest]) > 1 / NEEDLE_RADIUS_M:
        cause = f"the track doubles back on itself {drawing.near(line.points[sharpest])}"
        raise problems.refuse(drawing.track.source, f"{cause}; open the corner out")
    half_m = _widths(line, drawing) / 2
    return Route(line.points, half_m, half_m)


def check_length(length_m: float, least_m: float, drawing: MapDrawing, problems: Problems) -> None:
    if length_m > MAX_LAP_M:
        cause = f"the lap is {length_m / 1000:.1f} km, over the limit of {MAX_LAP_M // 1000} km"
    elif length_m < least_m:
        cause = f"the lap is too short: {length_m:.0f} m, and the least is {least_m:.0f} m"
    else:
        return
    raise problems.refuse(drawing.track.source, f"{cause}; redraw it or change `metres_per_tile`")


def evenly(points: Points, step_m: float = STEP_M) -> Route:
    return Route.evenly(points, step_m)


def opened_out(line: Route) -> Route:
    for _ in range(EASING_ROUNDS):
        sharp = np.abs(line.curvature) > 1 / MIN_RADIUS_M
        if not sharp.any() or line.length_m < MIN_LAP_M:
            break
        share = eased_up(sharp.astype(np.float64), 0.2)
        line = evenly(line.points + share * (blurred(line.points, 2) - line.points))
    return line


def _widths(line: Route, drawing: MapDrawing) -> Floats:
    if not drawing.widths:
        return np.full(len(line), drawing.road_width_m)
    places = np.array([place for place, _ in drawing.widths])
    stations, _ = line.locate(places, np.array([line.station_of(place) for place in places]))
    widths = [width for _, width in drawing.widths]
    samples = np.arange(len(line)) * line.step_m
    blended: Floats = np.interp(samples, stations, widths, period=line.length_m)
    return blurred(blended, 1)
