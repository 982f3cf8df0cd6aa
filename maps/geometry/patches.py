"""Looking up the surface in shapes that lie one over another."""

import numpy as np
import shapely

from maps.course import Region
from maps.geometry.shapes import as_spots
from maps.road.route import Route
from rules.arrays import Flags, Ints, Points


class Patches:
    """Regions, bottom first."""

    def __init__(self, regions: tuple[Region, ...]) -> None:
        self._surfaces = np.array([region.surface for region in regions], dtype=np.intp)
        self._shapes = np.array([region.shape for region in regions], dtype=object)
        self._bounds = shapely.bounds(self._shapes).T
        shapely.prepare(self._shapes)

    def near(self, road: Route) -> Flags:
        """The samples whose piece of road a region may touch."""
        reach_m = np.maximum(road.left_m, road.right_m) + road.step_m
        touched, _ = shapely.STRtree(self._shapes).query(as_spots(road.points), "dwithin", reach_m)
        return np.isin(np.arange(len(road)), touched)

    def cover(self, points: Points, surfaces: Ints) -> None:
        """Overwrite the surface of each point that lies in a region."""
        if not len(self._shapes):
            return
        x, y = points.real[:, None], points.imag[:, None]
        left, top, right, bottom = self._bounds
        point, region = ((left <= x) & (x <= right) & (top <= y) & (y <= bottom)).nonzero()
        inside = shapely.contains_xy(self._shapes[region], points.real[point], points.imag[point])
        surfaces[point[inside]] = self._surfaces[region[inside]]
