"""The land cut into blocks or fields: a row that follows the road, and beyond it a grid.

Each parcel is the land that is nearest to its own middle, so the row and the grid meet with no
gap, and the borders within the row run straight out from the road.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.geometry.shapes import area_of, as_points, as_spots, unit
from maps.scenery.land import borders
from maps.scenery.plans import Layout, Plan
from maps.scenery.scatter import Box, lattice, luck_at
from rules.arrays import Points

PARCELS_KEPT = 2048
BENT_STEPS = 3
"""The row bends the grid out of shape for so many of its steps, at the most."""
CROWDED_SHARE = 0.72
"""No two middles are nearer than this share of a parcel's depth."""
SMALLEST_M2 = 200.0
RESERVED_MARGIN_M = 4.0
NUDGE_M = 0.002
"""Four cells that met at exactly one point would come out twisted."""
CORNERS = np.array([-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j])


@dataclass(frozen=True, eq=False)
class Parcel:
    layout: Layout
    heading: complex
    """It lies along the parcel, and `heading * 1j` points away from the road."""
    number: int
    """It varies the parcel's looks."""
    cell: BaseGeometry
    """All that is nearest to its middle, the road and all."""
    land: BaseGeometry
    """As much of the cell as may be used, with half of each gap."""
    shape: BaseGeometry
    """The land less the gaps. It may be in several parts, or none."""

    def inset(self, metres: float) -> list[Points]:
        """The outline of each part, so far inside its edge, with the inside on the right."""
        shape = self.shape.buffer(-metres, join_style="mitre") if metres else self.shape
        return outlines(shape)

    @cached_property
    def streets(self) -> list[tuple[complex, complex]]:
        """The ends of each straight border with a neighbour, with the parcel on their right."""
        rim = self.cell.boundary
        sides = [(ring[:-1], ring[1:]) for ring in outlines(self.land)]
        return [
            (complex(start), complex(end))
            for starts, ends in sides
            for start, end, shared in zip(
                starts, ends, shapely.dwithin(rim, as_spots((starts + ends) / 2), 1e-3), strict=True
            )
            if shared
        ]


def outlines(area: BaseGeometry) -> list[Points]:
    parts = shapely.get_parts(shapely.orient_polygons(area))
    return [as_points(part.exterior) for part in parts if not part.is_empty]


class Parcels:
    def __init__(
        self, plan: Plan, arena: BaseGeometry, reserved: BaseGeometry, axis: complex
    ) -> None:
        """No parcel takes in any of the `arena` or of what is `reserved`."""
        self.plan, self._axis = plan, axis
        arena = arena.simplify(0.3)
        closed = (arena.buffer(plan.back_m, quad_segs=3), reserved.buffer(RESERVED_MARGIN_M, 2))
        self._closed = shapely.union_all(closed).simplify(0.15)
        shapely.prepare(self._closed)
        row, headings = self._row(arena)
        bent, guards = self._grid_near(row, BENT_STEPS), self._grid_near(row, BENT_STEPS + 1)
        self._bent = set(bent.tolist())
        grid = self._from_grid(guards)
        reach_m = plan.back_m + plan.size_m[1] * (0.5 + CROWDED_SHARE)
        shapely.prepare(arena)
        kept = ~shapely.dwithin(arena, as_spots(grid), reach_m)
        middles = np.append(row, grid[kept])
        wanted = np.append(np.ones(len(row), bool), np.isin(guards[kept], bent))
        nudged = as_spots(middles + NUDGE_M * np.exp(2j * np.pi * luck_at(middles, 9)))
        cells = shapely.voronoi_polygons(shapely.multipoints(nudged), ordered=True)
        self._cells = shapely.STRtree(shapely.convex_hull(shapely.get_parts(cells)[wanted]))
        self._middles = middles[wanted]
        self._headings = np.append(headings, np.full(wanted.sum() - len(row), axis))
        self._near = lru_cache(PARCELS_KEPT)(self._near_parcel)
        self._far = lru_cache(PARCELS_KEPT)(self._grid_parcel)

    def within(self, box: Box) -> list[Parcel]:
        """All that touch the box, and a few more, in an order that does not depend on the box."""
        near = sorted(self._cells.query(shapely.box(*box), "intersects").tolist())
        left, top, right, bottom = box
        corners = [complex(x, y) / self._axis for x in (left, right) for y in (top, bottom)]
        columns = [round(corner.real / self.plan.size_m[0]) for corner in corners]
        rows = [round(corner.imag / self.plan.size_m[1]) for corner in corners]
        places = [
            complex(column, row)
            for row in range(min(rows), max(rows) + 1)
            for column in range(min(columns), max(columns) + 1)
        ]
        parcels = [
            *map(self._near, near),
            *(self._far(at) for at in places if at not in self._bent),
        ]
        return [parcel for parcel in parcels if not parcel.land.is_empty]

    def _row(self, arena: BaseGeometry) -> tuple[Points, Points]:
        """The middles of the parcels that face the road, and their headings."""
        length_m, depth_m = self.plan.size_m
        rings = borders(arena, self.plan.back_m + depth_m / 2, length_m)
        empty = np.empty(0, complex)
        middles = np.concatenate([empty, *(ring.points for ring in rings)])
        headings = np.concatenate([empty, *(-ring.directions for ring in rings)])
        spots = as_spots(middles)
        one, other = shapely.STRtree(spots).query(spots, "dwithin", CROWDED_SHARE * depth_m)
        crowded = one[one > other]
        return np.delete(middles, crowded), unit(np.delete(headings, crowded))

    def _grid_near(self, points: Points, steps: int) -> Points:
        turned, (length_m, depth_m) = points / self._axis, self.plan.size_m
        places = np.round(turned.real / length_m) + 1j * np.round(turned.imag / depth_m)
        around = lattice((-steps, -steps, steps - 1, steps - 1), 1)
        return np.unique(places[:, None] + around)

    def _from_grid(self, places: Points) -> Points:
        length_m, depth_m = self.plan.size_m
        return np.asarray((places.real * length_m + 1j * places.imag * depth_m) * self._axis)

    def _near_parcel(self, number: int) -> Parcel:
        middle, heading = self._middles[number], self._headings[number]
        return self._parcel(self._cells.geometries[number], middle, complex(heading))

    def _grid_parcel(self, place: complex) -> Parcel:
        corners = self._from_grid(place + CORNERS)
        cell = shapely.Polygon(zip(corners.real, corners.imag, strict=True))
        return self._parcel(cell, corners.mean(), self._axis)

    def _parcel(self, cell: BaseGeometry, middle: complex, heading: complex) -> Parcel:
        number, layouts = int(luck_at(np.array([middle]), 8)[0] * 1e6), self.plan.layouts
        land, gap_m = cell, self.plan.gap_m
        if self._closed.intersects(cell):
            parts = shapely.get_parts(cell - self._closed)
            land = shapely.MultiPolygon(parts[shapely.area(parts) > SMALLEST_M2].tolist())
        shape = area_of(land & cell.buffer(-gap_m / 2, join_style="mitre")) if gap_m else land
        return Parcel(layouts[number % len(layouts)], heading, number, cell, land, shape)
