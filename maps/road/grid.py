"""The starting grid: two staggered files that follow the road back from the finish line."""

import numpy as np

from maps.checks.problems import Problems
from maps.course import MAX_CARS, Grid
from maps.drawing import MapDrawing
from maps.road.corners import Corner
from maps.road.route import Route
from rules.arrays import Floats, Points
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

POLE_M = 6.0
PLACE_M = 8.0
CLEAR_AHEAD_M = 30.0
"""The least gap between the finish line and the tail of a grid that goes right round the lap."""
FILE_SHARE = 0.2
"""Each file of the grid stands this share of the road's width from its middle."""
WIDEST_FILE_M = 5.0
TOUCHING_M = abs(complex(CAR_LENGTH_M, CAR_WIDTH_M))
"""Cars nearer than this may overlap, as where a short figure of eight crosses its own grid."""
FULL_FIELD = 20
"""A grid with fewer places is a problem."""


def lay_grid(way: Route, corners: list[Corner]) -> Grid:
    """Pole is on the inside for the first corner. Where a car does not fit, the place is skipped.

    `way` is the road, less whatever stands on it.
    """
    stations = -np.arange(POLE_M, way.length_m - CLEAR_AHEAD_M, PLACE_M)
    covered = way.index(stations[:, None] + np.array([-0.5, 0, 0.5]) * CAR_LENGTH_M)
    left, right = way.left_m[covered].min(axis=1), way.right_m[covered].min(axis=1)
    fits = np.flatnonzero(left + right >= 2 * CAR_WIDTH_M)[: 2 * MAX_CARS]
    stations, left, right = stations[fits], left[fits], right[fits]
    pole_side = 1 if corners and corners[0].inside else -1
    sides = pole_side * (-1) ** np.arange(len(fits))
    offsets = (right - left) / 2 + sides * np.minimum((left + right) * FILE_SHARE, WIDEST_FILE_M)
    points, directions = placed(way, stations, offsets)
    crowded = np.tril(np.abs(points[:, None] - points) < TOUCHING_M, -1).any(axis=1)
    kept = np.flatnonzero(~crowded)[:MAX_CARS]
    return Grid(points[kept], np.angle(directions[kept]), stations[kept])


def placed(road: Route, station_m: Floats, offset_m: Floats) -> tuple[Points, Points]:
    """Where cars stand, even between samples, and the way that they face."""
    samples = road.index(station_m)
    along_m = station_m - np.rint(station_m / road.step_m) * road.step_m
    directions = road.directions[samples]
    return road.points[samples] + directions * (along_m + 1j * offset_m), directions


def check_grid(grid: Grid, drawing: MapDrawing, problems: Problems) -> None:
    places = len(grid.points)
    if places < FULL_FIELD:
        report = problems.warn if places else problems.refuse
        cause = f"the grid does not fit: there is room for {places} cars, not {FULL_FIELD}"
        report(drawing.track.source, f"{cause}; make the lap longer or clear the road")
