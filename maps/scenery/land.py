"""The land round a circuit: how far off the barriers are, and what is left to build on."""

from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.course import WALL_RADIUS_M, Course
from maps.geometry.shapes import Shapes, as_points, as_spots, as_xy, segments
from maps.road.route import Route
from maps.scenery.artwork import Artwork
from maps.scenery.bends import edge_m
from maps.scenery.settings import PARKLAND, SCENERY, SETTINGS
from maps.scenery.shore import lay_shore
from maps.theme import Theme
from rules.arrays import Flags, Floats
from rules.terrain import Surface

RAY_STEP_M = 8.0
FARTHEST_BARRIER_M = 50.0
"""Where no wall is this near to the road's edge, so much land is left open."""
STREET_VERGE_M = 6.0
"""A circuit whose walls are mostly nearer than this runs through a town."""


class Land:
    def __init__(self, course: Course) -> None:
        self._artwork = Artwork(course)
        pieces = (segments(each[:-1], each[1:]) for each in map(as_points, _lines(course)))
        self._walls = np.concatenate([np.empty(0, object), *pieces])
        self._wall_index = shapely.STRtree(self._walls)
        self.barrier_m = {side: self.reach_m(course.road, side) for side in (1, -1)}
        """For each side and sample, the distance from the centre line to the wall."""
        self.arena, self.fenced = self._arena(course)
        """All that a car can be expected to reach, and whether walls keep it from going further."""
        shapely.prepare(self.arena)
        self.water = _patches(course, Surface.WATER)
        self.lawns = _patches(course, Surface.GRASS)
        regions = [
            each.shape
            for each in (*course.runoff, *course.patches)
            if each.surface is not Surface.GRASS
        ]
        pictures = self._artwork.pictures()
        self._taken = shapely.STRtree([*self._walls, *regions, *pictures])
        self._patches = [patch.shape for patch in course.patches]
        self.theme = course.theme or (Theme.CITY if self._is_in_town(course) else None)
        self.setting = SETTINGS[self.theme] if self.theme else SCENERY[course.bare][0]
        self.shore = None
        if self.setting.shore and self.fenced:
            self.shore = lay_shore(self.arena, course.pit, [*self._patches, *pictures])

    def reach_m(self, route: Route, side: int) -> Floats:
        """The distance from each sample of a route to the first wall on one side of it."""
        rays = np.arange(0, len(route), max(round(RAY_STEP_M / route.step_m), 1))
        reach = edge_m(route, side)[rays] + FARTHEST_BARRIER_M
        starts = route.points[rays]
        ends = starts + route.directions[rays] * 1j * side * reach
        lines = segments(starts, ends)
        ray, wall = self._wall_index.query(lines, predicate="intersects")
        hits = shapely.intersection(lines[ray], self._walls[wall])
        np.fmin.at(reach, ray, shapely.distance(as_spots(starts[ray]), hits))
        return np.interp(np.arange(len(route)), rays, reach)

    def is_free(self, shapes: Shapes, margin_m: Floats | float = 0.0) -> Flags:
        """Which shapes are clear and on dry land."""
        clear = self.is_clear(shapes, margin_m)
        return clear & shapely.contains(self.shore.dry, shapes) if self.shore else clear

    def is_clear(self, shapes: Shapes, margin_m: Floats | float = 0.0) -> Flags:
        """Which shapes are outside the barriers and the author's art, with a margin to spare."""
        free: Flags = ~shapely.dwithin(self.arena, shapes, cast(float, margin_m))
        free[self._taken.query(shapes, "dwithin", margin_m + WALL_RADIUS_M)[0]] = False
        return free & ~self._artwork.on_tiles(shapes, margin_m)

    def is_afloat(self, shapes: Shapes) -> Flags:
        """Which shapes are wholly on water that no car can reach."""
        afloat: Flags = shapely.contains(self.water, shapes)
        return afloat & ~shapely.dwithin(self.arena, shapes, WALL_RADIUS_M)

    def reserved(self) -> BaseGeometry:
        """The land outside the barriers that is not to be built on or farmed."""
        seaside = [self.shore.seaside] if self.shore else []
        return shapely.union_all([*self._patches, *seaside])

    def _arena(self, course: Course) -> tuple[BaseGeometry, bool]:
        """The areas that walls close round the road, and a wide strip wherever they leave a gap."""
        road = course.road
        lines = shapely.union_all(_lines(course))
        faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
        routes = [road] if course.pit is None else [road, course.pit]
        tarmac = np.concatenate([route.points for route in routes])
        fenced = shapely.union_all(
            [face for face in faces if shapely.contains_xy(face, tarmac.real, tarmac.imag).any()]
        )
        strips = [_strips(road, self.barrier_m[-1], self.barrier_m[1], fenced)]
        if pit := course.pit:
            strips.append(_strips(pit, pit.left_m, pit.right_m, fenced))
        gaps = np.concatenate(strips)
        return shapely.union_all([fenced, *gaps]), not len(gaps)

    def _is_in_town(self, course: Course) -> bool:
        setting = SCENERY[course.bare][0]
        verges_m = [self.barrier_m[side] - edge_m(course.road, side) for side in (1, -1)]
        hemmed_in = bool(np.median(verges_m) < STREET_VERGE_M)
        return setting is SETTINGS[Theme.CITY] or (hemmed_in and setting is PARKLAND)


def borders(area: BaseGeometry, back_m: float, step_m: float) -> list[Route]:
    """The loops that run so far outside an area, in even steps, with the area on their right."""
    grown = shapely.orient_polygons(area.buffer(back_m, quad_segs=4))
    rings = shapely.get_rings(shapely.get_parts(grown))
    return [
        Route.evenly(as_points(ring)[:-1], step_m) for ring in rings if ring.length > 4 * step_m
    ]


def _patches(course: Course, surface: Surface) -> BaseGeometry:
    """Where a patch of this surface is the topmost."""
    area: BaseGeometry = shapely.Polygon()
    for patch in course.patches:
        area = area | patch.shape if patch.surface is surface else area - patch.shape
    shapely.prepare(area)
    return area


def _lines(course: Course) -> list[BaseGeometry]:
    lines = (shapely.LineString(as_xy(wall.points)) for wall in course.walls)
    return [line.simplify(0.1) for line in lines if line.length > 0]


def _strips(route: Route, left_m: Floats, right_m: Floats, fenced: BaseGeometry) -> Shapes:
    """Short lengths of the band along a route, leaving out those that are already fenced in."""
    stride = max(round(RAY_STEP_M / route.step_m), 1)
    starts = np.arange(0, len(route) - (not route.closed), stride)
    starts = starts[~shapely.contains_xy(fenced, *as_xy(route.points[starts]).T)]
    ends = route.index((starts + stride + 1).astype(float) * route.step_m)
    left, right = route.beside(-left_m), route.beside(right_m)
    corners = np.stack((left[starts], left[ends], right[ends], right[starts]), axis=1)
    return np.asarray(shapely.convex_hull(shapely.linestrings(as_xy(corners))))
