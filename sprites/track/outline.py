"""The whole lap for the minimap: one bold line, or a painted map's ground in its colours."""

from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
import pygame

from maps.course import Course, Deck
from maps.geometry.lap_samples import extended, runs
from maps.geometry.shapes import bounds, distances_along
from maps.geometry.spline import curve_through, distinct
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
SKETCH_SHARE = 0.024
SKETCH_M = 500.0
"""A sketch is smoothed as if it were this far from corner to corner."""
MOST_SKETCHED = 200
ARROWS = 7
CHEVRON = np.array([-1.2 - 1.9j, 0.8, -1.2 + 1.9j])


class Highlight(NamedTuple):
    """A stretch of the lap that is drawn in a colour of its own."""

    from_m: float
    to_m: float
    colour: Colour


@dataclass(frozen=True, eq=False)
class Outline:
    surface: pygame.Surface
    px_per_m: float
    origin_px: complex

    def place(self, points: Points) -> Points:
        return points * self.px_per_m + self.origin_px

    def pixels(self, points: Points, centre: tuple[int, int]) -> list[list[int]]:
        """Their x and y with the picture centred there. A point off it keeps to its edge."""
        area = self.surface.get_rect(center=centre)
        places = (self.place(points) + complex(*area.topleft)).view(float).reshape(-1, 2)
        inside = np.minimum(np.maximum(places, area.topleft), area.bottomright)
        return cast(list[list[int]], inside.round().astype(int).tolist())


def outline(
    course: Course,
    size_px: tuple[int, int],
    highlight: Highlight | None = None,
    *,
    arrows: bool = False,
) -> Outline:
    """The lap, as large as fits and centred, on a clear ground. Arrows show the way round."""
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
    if highlight:
        stations_m = np.arange(highlight.from_m, highlight.to_m, course.road.step_m)
        _stroke(canvas, lap[course.road.index(stations_m)], radius, highlight.colour)
    for at in (np.arange(ARROWS * arrows) + 0.5) * len(lap) // ARROWS:
        chevron = lap[int(at)] + course.road.directions[int(at)] * radius * CHEVRON
        _stroke(canvas, chevron, radius * 0.8, colours.BLACK)
        _stroke(canvas, chevron, radius * 0.42, colours.WHITE)
    finish = lap[0] + course.road.directions[0] * radius * np.array([-1.7j, 1.7j])
    if _is_canyon(course):
        finish = np.array([course.gates.left[0], course.gates.right[0]]) * px_per_m + origin_px
        finish *= OVERSAMPLE
    _stroke(canvas, finish, radius * 1.1, colours.BLACK)
    _stroke(canvas, finish, radius * 0.65, colours.RED)
    return Outline(pygame.transform.smoothscale(canvas, size_px), px_per_m, origin_px)


def sketch(drawn: Points, size_px: tuple[int, int]) -> pygame.Surface:
    """A smooth ring through a map's own points, for a map whose course has not been built."""
    canvas = pygame.Surface((size_px[0] * OVERSAMPLE, size_px[1] * OVERSAMPLE), pygame.SRCALPHA, 32)
    canvas.fill((*colours.BLACK, 0))
    points = drawn[:: len(drawn) // MOST_SKETCHED + 1]
    if len(points) and (span := abs(bounds(points)[1])):
        points = distinct(points * SKETCH_M / span, closed=True)
    if len(np.unique(points)) > 2:
        radius = max(min(canvas.size) * SKETCH_SHARE, 1.0)
        ring = curve_through(points, closed=True)
        scale, origin = _fit(ring, canvas.size, 3 * radius)
        lap = np.asarray(np.append(ring, ring[0]) * scale + origin, complex)
        _stroke(canvas, lap, radius * CASING, colours.BLACK)
        _stroke(canvas, lap, radius, colours.WHITE)
    return pygame.transform.smoothscale(canvas, size_px)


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
    low, span = bounds(points)
    width, height = (max(side - 2 * margin_px, 1) for side in size_px)
    px_per_m = min(width / max(span.real, 1), height / max(span.imag, 1))
    return px_per_m, complex(*size_px) / 2 - (low + span / 2) * px_per_m


def _stroke(canvas: pygame.Surface, line: Points, radius: float, colour: Colour) -> None:
    along = distances_along(line)
    stations = np.linspace(0, along[-1], round(3 * along[-1] / radius) + 2)
    for point in np.interp(stations, along, line).tolist():
        pygame.draw.circle(canvas, colour, (point.real, point.imag), radius)
