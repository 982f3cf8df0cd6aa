"""The whole lap for the minimap: one bold line, or a painted map's ground in its colours."""

from dataclasses import dataclass

import numpy as np
import pygame

from maps.course import Course, Deck
from maps.geometry.lap_samples import extended, runs
from maps.scenery.terrain import Terrain
from rules.arrays import Points
from rules.terrain import Surface
from sprites.track import colours
from sprites.track.canyon import far_view
from sprites.track.colours import Colour

OVERSAMPLE = 3
GROUND_PX = 2
"""Painted ground is looked up once for a square of this side, in the oversampled picture."""
WIDEST_CANYON_M = 150.0
LINE_SHARE = 0.016
"""Half the line's width, as a share of the picture's shorter side."""
CASING = 1.75
"""How much wider than the line its dark border is."""


@dataclass(frozen=True, eq=False)
class Outline:
    surface: pygame.Surface
    px_per_m: float
    origin_px: complex

    def place(self, points: Points) -> Points:
        """From metres to the picture's pixels."""
        return points * self.px_per_m + self.origin_px


def outline(course: Course, size_px: tuple[int, int]) -> Outline:
    """The lap, as large as fits and centred, on a clear ground."""
    radius_px = max(min(size_px) * LINE_SHARE, 1.0)
    extent = _painted_extent(course) if course.painted else course.road.points
    px_per_m, origin_px = _fit(extent, size_px, 3 * radius_px + 1)
    lap = (course.road.points * px_per_m + origin_px) * OVERSAMPLE
    radius = radius_px * OVERSAMPLE
    canvas = pygame.Surface((size_px[0] * OVERSAMPLE, size_px[1] * OVERSAMPLE), pygame.SRCALPHA, 32)
    canvas.fill((*colours.BLACK, 0))
    if course.painted:
        _draw_ground(canvas, course, -origin_px / px_per_m, px_per_m * OVERSAMPLE)
    if not _is_canyon(course):
        overhang = round(2 * CASING * radius_px / px_per_m / course.road.step_m)
        _draw_lap(canvas, course, lap, radius, overhang)
    finish = lap[0] + course.road.directions[0] * radius * np.array([-1.7j, 1.7j])
    _stroke(canvas, finish, radius * 1.1, colours.BLACK)
    _stroke(canvas, finish, radius * 0.65, colours.RED)
    return Outline(pygame.transform.smoothscale(canvas, size_px), px_per_m, origin_px)


def _draw_lap(
    canvas: pygame.Surface, course: Course, lap: Points, radius: float, overhang: int
) -> None:
    ring = np.append(lap, lap[0])
    _stroke(canvas, ring, radius * CASING, colours.BLACK)
    _stroke(canvas, ring, radius, colours.WHITE)
    for span in runs(course.decks == Deck.BRIDGE):
        _stroke(canvas, lap[span], radius * CASING, colours.BLACK)
        longer = extended(span, overhang, overhang, len(lap))
        _stroke(canvas, lap[longer], radius, colours.WHITE)


def _is_canyon(course: Course) -> bool:
    """Whether the shape of the ground shows the lap by itself."""
    board = course.board
    open_m2 = np.count_nonzero(board.surfaces != Surface.WALL) * board.breadth_m**2
    hemmed_in = course.painted and course.bare is Surface.WALL
    return hemmed_in and bool(open_m2 < WIDEST_CANYON_M * course.road.length_m)


def _painted_extent(course: Course) -> Points:
    board = course.board
    centres = board.centres(*board.where(board.painted & (board.surfaces != Surface.WALL)))
    reach = board.breadth_m * (0.5 + 0.5j)
    return np.concatenate((centres - reach, centres + reach, course.road.points))


def _draw_ground(canvas: pygame.Surface, course: Course, corner: complex, px_per_m: float) -> None:
    """Every cell that differs from the bare ground and can be driven on, within a light edge."""
    terrain = Terrain(course)
    size = (canvas.width // GROUND_PX, canvas.height // GROUND_PX)
    cells = far_view.cells_in(terrain, corner, size, px_per_m / GROUND_PX)
    shown = (cells.surfaces != Surface.WALL) & (cells.surfaces != course.bare)
    ground = far_view.picture(terrain, cells, shown)
    beside = [np.roll(shown, step, axis) for step in (-2, -1, 1, 2) for axis in (0, 1)]
    edge = np.any(beside, axis=0) & ~shown
    pygame.surfarray.pixels3d(ground)[edge] = colours.WHITE
    pygame.surfarray.pixels_alpha(ground)[edge] = 255
    canvas.blit(pygame.transform.scale_by(ground, GROUND_PX))


def _fit(points: Points, size_px: tuple[int, int], margin_px: float) -> tuple[float, complex]:
    low = complex(points.real.min(), points.imag.min())
    span = complex(points.real.max(), points.imag.max()) - low
    width, height = (max(side - 2 * margin_px, 1) for side in size_px)
    px_per_m = min(width / max(span.real, 1), height / max(span.imag, 1))
    return px_per_m, complex(*size_px) / 2 - (low + span / 2) * px_per_m


def _stroke(canvas: pygame.Surface, line: Points, radius: float, colour: Colour) -> None:
    along = np.concatenate(([0.0], np.abs(np.diff(line)).cumsum()))
    stations = np.linspace(0, along[-1], round(3 * along[-1] / radius) + 2)
    for point in np.interp(stations, along, line).tolist():
        pygame.draw.circle(canvas, colour, (point.real, point.imag), radius)
