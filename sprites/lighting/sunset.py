"""The golden hour: a low, warm sun, and long, cool shadows."""

from collections.abc import Iterator

import numpy as np
import pygame

from maps.course import Course
from maps.scenery.furnishing import FURNISHED_PX_PER_M
from maps.scenery.kinds import PropKind
from maps.scenery.landscape import Landscape
from maps.scenery.scatter import within
from maps.scenery.wilderness import Wilderness
from maps.scenery.woods import TREE_RADII_M
from rules.arrays import Points
from sprites.lighting.light_map import CELL_PX, LIGHT_REACH_M, LightMap, Square
from sprites.palette import BLACK, SHADOW_DIRECTION, WHITE
from sprites.track.polygons import circle, rectangle

SUN, SHADE = np.array([[1.19, 0.98, 0.79], [0.60, 0.58, 0.78]], np.float32)
CLOUDED = np.array([1.42, 1.12, 0.98])
"""Rain leaves no shadows, and has darkened the ground already."""
HAZE = np.array([13, 5, 5])
SHADOW_PER_HEIGHT = 2.6
HEIGHTS_M = {
    PropKind.GARAGE: 6.0,
    PropKind.STAND: 7.0,
    PropKind.HOARDING: 2.0,
    PropKind.BOARD: 2.0,
    PropKind.TOWNHOUSE: 4.0,
    PropKind.CHALET: 4.0,
    PropKind.BEACH_HUTS: 2.0,
}
CLIFF_HEIGHT_M, WALL_HEIGHT_M = 6.0, 1.0
TREE_SHADOW = np.array([-0.6j, 1.2 - 0.9j, 2.6 - 0.85j, 3.8 - 0.5j, 4.5])
TREE_SHADOW = np.append(TREE_SHADOW, TREE_SHADOW[-2::-1].conj()) * SHADOW_DIRECTION
"""In radii, from the trunk."""
CROWN = circle(0.9)
LONGEST_EDGE_M = 12.0
SHADOWS_FROM_PX_PER_M = 0.4
"""From further away, the ground is painted with other trees."""


class Sunset:
    def __init__(self, course: Course, scenery: Landscape | Wilderness) -> None:
        self._scenery = scenery
        self._from_px_per_m = FURNISHED_PX_PER_M if scenery.countryside else SHADOWS_FROM_PX_PER_M
        walls = [wall.points for wall in course.barriers]
        cliffs = _edges([cliff.points for cliff in course.cliffs])
        facing_away = ((cliffs[:, 1] - cliffs[:, 0]) * 1j / SHADOW_DIRECTION).real > 0
        self._walls = np.concatenate(
            (_swept(_edges(walls), WALL_HEIGHT_M), _swept(cliffs[facing_away], CLIFF_HEIGHT_M))
        )

    def over(self, square: Square) -> LightMap:
        sunlit = pygame.Surface((square.samples * CELL_PX,) * 2, 0, 32)
        sunlit.fill(WHITE)
        if square.px_per_m >= self._from_px_per_m:
            shadows, tops = zip(*self._standing(square), strict=True)
            for ink, batches in ((BLACK, shadows), (WHITE, tops)):
                for polygons in batches:
                    for corners in square.pixels(polygons):
                        pygame.draw.polygon(sunlit, ink, corners)
        coarse = pygame.transform.smoothscale(sunlit, (square.samples,) * 2)
        share = pygame.surfarray.array_red(coarse)[..., None] / np.float32(255)
        return LightMap(square.samples, SHADE + (SUN - SHADE) * share, CLOUDED, HAZE)

    def _standing(self, square: Square) -> Iterator[tuple[Points, Points]]:
        """The shadows of each kind of thing, and their tops, which stay in the sun."""
        walls = self._walls[within(square.box(LIGHT_REACH_M + LONGEST_EDGE_M), self._walls[:, 0])]
        yield walls, walls[:0]
        left, top, _, _ = square.box(LIGHT_REACH_M)
        _, _, right, bottom = square.box(float(TREE_RADII_M.max()))
        trees = self._scenery.trees_in((left, top, right, bottom))
        trunks = np.array([tree.centre for tree in trees], complex)[:, None]
        radii_m = np.array([tree.radius_m for tree in trees])[:, None]
        yield trunks + radii_m * TREE_SHADOW, trunks + radii_m * CROWN
        for prop in self._scenery.props_in((left, top, right, bottom)):
            if prop.kind in HEIGHTS_M:
                x, y = prop.length_m / 2, prop.depth_m / 2
                plot: Points = prop.centre + prop.heading * rectangle(-x, -y, x, y)
                sides = np.stack((plot, np.roll(plot, 1)), axis=1)
                yield _swept(sides, HEIGHTS_M[prop.kind]), plot[None]


def _edges(lines: list[Points]) -> Points:
    """A row for each piece of the lines, with its two ends. None is over `LONGEST_EDGE_M`."""
    edges = [np.empty((0, 2), complex)]
    for line in lines:
        steps = np.diff(line)
        parts = np.maximum(np.ceil(np.abs(steps) / LONGEST_EDGE_M), 1).astype(np.intp)
        points = line[0] + np.append(0, (steps / parts).repeat(parts).cumsum())
        edges.append(np.stack((points[:-1], points[1:]), axis=1))
    return np.concatenate(edges)


def _swept(edges: Points, height_m: float) -> Points:
    """The shadow of a wall that stands on each edge."""
    cast = SHADOW_DIRECTION * SHADOW_PER_HEIGHT * height_m
    return np.concatenate((edges, edges[:, ::-1] + cast), axis=1)
