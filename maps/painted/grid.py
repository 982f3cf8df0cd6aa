"""The grid on a painted map: on firm ground, and more abreast where the way behind is short."""

import numpy as np

from maps.course import MAX_CARS, Grid
from maps.painted.lap_area import TOLLS
from maps.painted.lattice import PaintedFloor
from maps.road.grid import CLEAR_AHEAD_M, FULL_FIELD, POLE_M, placed
from maps.road.route import Route
from rules.arrays import Flags, Floats
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

FORMATIONS = ((2, 12.0), (3, 10.0), (4, 9.0))
"""Cars abreast, and the metres from each to the one behind it."""
FILES_APART_M = 7.0
CLOSEST_FILES_M = CAR_WIDTH_M + 1.2
WALL_GAP_M = CAR_WIDTH_M / 2 + 1.0
LONGEST_M = 130.0
STRAIGHT_ENOUGH = 0.6
"""Radians that the road may turn between pole and the back of a good grid."""


def lay_painted_grid(road: Route, floor: PaintedFloor, undivided_m: float) -> Grid:
    """The grid has the fewest abreast that fit before `undivided_m`, where another route joins."""
    back = -np.arange(len(road))
    bent = np.abs(np.angle(road.directions[back] / road.directions[0])) > STRAIGHT_ENOUGH
    good_m = min(undivided_m, LONGEST_M, np.append(bent, True).argmax() * road.step_m)
    grids = [_formed(road, floor, *each, firm_only=True) for each in FORMATIONS]
    for grid in grids:
        if _length_m(grid) <= good_m:
            return grid
    shortest = min(grids, key=_length_m)
    if _length_m(shortest) <= LONGEST_M:
        return shortest
    grids = [_formed(road, floor, *each, firm_only=False) for each in FORMATIONS]
    return min(grids, key=lambda grid: (_length_m(grid), -len(grid.points)))


def _length_m(grid: Grid) -> float:
    return -grid.station_m[FULL_FIELD - 1] if len(grid.points) >= FULL_FIELD else np.inf


def _formed(road: Route, floor: PaintedFloor, files: int, row_m: float, *, firm_only: bool) -> Grid:
    deepest_m = min(road.length_m - CLEAR_AHEAD_M, 2 * MAX_CARS * row_m)
    stations: Floats = -np.arange(POLE_M, deepest_m, row_m / files)
    covered = road.index(stations[:, None] + np.array([-0.5, 0, 0.5]) * CAR_LENGTH_M)
    low = WALL_GAP_M - road.left_m[covered].min(axis=1)
    high = road.right_m[covered].min(axis=1) - WALL_GAP_M
    apart_m = np.minimum((high - low) / (files - 1), FILES_APART_M * 2 / files + 1)
    half_m = apart_m * (files - 1) / 2
    middle = np.minimum(np.maximum(0, low + half_m), high - half_m)
    offsets = middle - half_m + apart_m * (np.arange(len(stations)) % files)
    points, directions = placed(road, stations, offsets)
    fits: Flags = (high >= low) & ((TOLLS[floor.at(points)] == 1) | (not firm_only))
    places: list[int] = []
    for place in fits.nonzero()[0].tolist():
        gaps = (points[places] - points[place]) / directions[place]
        touching = (np.abs(gaps.real) < CAR_LENGTH_M + 1.2) & (np.abs(gaps.imag) < CLOSEST_FILES_M)
        if not touching.any():
            places.append(place)
        if len(places) == MAX_CARS:
            break
    return Grid(points[places], np.angle(directions[places]), stations[places])
