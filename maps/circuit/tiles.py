"""Painted tiles on a drawn circuit. The road is laid over the landscape, but not over a hazard."""

from dataclasses import replace

import numpy as np
import shapely

from maps.cells.board import Board
from maps.cells.cliffs import trace_cliffs
from maps.checks.problems import Culprit, Problems
from maps.course import Region, Wall
from maps.geometry.shapes import area_of, as_xy, line_through
from maps.road.route import Route
from rules.terrain import Surface

LANDSCAPE_SHARE = 0.5
"""A surface that is painted under more of the lap than this is landscape."""
SAME_CORNER_M = 1e-3


def hazards_on_road(board: Board, road: Route) -> tuple[Region, ...]:
    """The cells that touch the road and count on it, as patches."""
    hazards = board.painted & ~np.isin(board.surfaces, [*_landscape(board, road), Surface.WALL])
    if not hazards.any():
        return ()
    spacing_m = max(board.breadth_m / 2, 0.5)
    across = np.linspace(0, 1, int((road.left_m + road.right_m).max() / spacing_m) + 2)
    fine = Route.through(road.points, road.left_m, road.right_m, min(spacing_m, road.step_m))
    left, right = fine.beside(-fine.left_m), fine.beside(fine.right_m)
    columns, rows = board.cells_at((left[:, None] + (right - left)[:, None] * across).ravel())
    touched = np.zeros_like(hazards)
    painted = board.is_painted(columns, rows)
    touched[rows[painted] - board.cells.top, columns[painted] - board.cells.left] = True
    regions = []
    for surface in np.unique(board.surfaces[hazards & touched]).tolist():
        corners = board.corners(*board.where(hazards & touched & (board.surfaces == surface)))
        shape = shapely.union_all(shapely.polygons(as_xy(corners)), grid_size=SAME_CORNER_M)
        regions.append(Region(Surface(surface), area_of(shape.simplify(0))))
    return tuple(regions)


def painted_walls(
    board: Board, road: Route, problems: Problems
) -> tuple[tuple[Culprit, Wall], ...]:
    """A wall round each block of `wall` tiles, with the name of its cell nearest to the road."""
    solid = board.painted & (board.surfaces == Surface.WALL)
    if not solid.any() or Surface.WALL in _landscape(board, road):
        return ()
    level, line = replace(board, levels=np.zeros_like(board.levels)), line_through(road.points)
    walls = []
    for cliff in trace_cliffs(level, solid, problems):
        nearest = shapely.shortest_line(line_through(cliff.points), line).coords[0]
        walls.append(
            (board.name_cell(complex(*nearest)), Wall(cliff.points, "concrete", drawn=True))
        )
    return tuple(walls)


def _landscape(board: Board, road: Route) -> list[Surface]:
    cells = board.cells_at(road.points)
    under = np.bincount(board.surface_of(*cells)[board.is_painted(*cells)])
    most = (under > LANDSCAPE_SHARE * len(road)).nonzero()[0].tolist()
    return [Surface.PAVEMENT, Surface.GRASS, board.bare, *map(Surface, most)]
