"""Names what lies on the road and looks like a wall or a hazard, but has no effect there."""

import re

import numpy as np
import shapely

from maps.cells.tile_layers import SURFACES
from maps.checks.problems import Problems
from maps.course import Course
from maps.drawing import MATERIALS, OPEN_SHAPES
from maps.geometry.shapes import as_xy
from maps.meaning.properties import STAND_INS
from maps.meaning.tiles import PlacedTiles, is_wall_shape, placed_tiles
from maps.meaning.words import FOREIGN, class_like, owner_of, spelt_our_way
from maps.tiled.document import Tile
from maps.tiled.mending.objects import outline
from rules.arrays import Points
from store.names import plain

HAZARDS = [name for name in SURFACES if name not in ("pavement", "grass")]
SOLID = re.compile(r"(fence|obstacle|solid|collision|collider|blocker)s?")
_SPREAD = re.compile(r"(trap|slick|spill|puddle|pool|pit|drift|area|zone)s?$")
EDGE_M = 0.5
"""A shape that reaches no further than this onto the road only lines it."""
BATCH = 2000


class RoadArea:
    def __init__(self, course: Course) -> None:
        # Imported here, so that a map with nothing to look for does not wait for it.
        from scipy.spatial import KDTree

        road, self._scale = course.road, course.metres_per_pixel
        left, right = road.beside(EDGE_M - road.left_m), road.beside(road.right_m - EDGE_M)
        corners = np.stack([left, right, np.roll(right, -1), np.roll(left, -1)], axis=1)
        slabs = shapely.convex_hull(shapely.multipoints(as_xy(corners)))
        self._slabs = shapely.STRtree(np.asarray(slabs))
        self._middle = KDTree(as_xy(road.points))
        self._reach_m = max(road.left_m.max(), road.right_m.max()) + road.step_m

    def first_on(self, centres: Points, points: Points, *, closed: bool) -> int | None:
        """Of copies of a shape, in pixels about their centres, the first that is on the road."""
        centres = centres * self._scale
        points = np.append(points * self._scale, points[-1] * self._scale)
        reach_m = self._reach_m + np.abs(points).max()
        apart_m, _ = self._middle.query(as_xy(centres), distance_upper_bound=reach_m)
        near = np.flatnonzero(np.isfinite(apart_m))
        make = shapely.polygons if closed and len(points) > 3 else shapely.linestrings
        for start in range(0, len(near), BATCH):
            some = near[start : start + BATCH]
            shapes = make(as_xy(centres[some, None] + points))
            if len(hits := self._slabs.query(shapes, "intersects")[0]):
                return int(some[hits.min()])
        return None


def check_road(course: Course, problems: Problems) -> None:
    document = course.document
    gids = {gid for gid, tile in document.tiles.items() if tile.colliders or _hazard_class(tile)}
    objects = [
        (item, kind)
        for item in document.objects
        if item.visible and owner_of(item) == FOREIGN and "surface" not in item.properties
        if (kind := _kind_meant(item.class_name)) and not class_like(item.class_name)
    ]
    if not gids and not objects:
        return
    road, named = RoadArea(course), set()
    for item, kind in objects:
        closed = item.shape not in OPEN_SHAPES
        if road.first_on(np.zeros(1, complex), item.points, closed=closed) == 0:
            problems.ignore(item, f"the Class `{item.class_name}` is ignored; {_remedy(kind)}")
    for placed in placed_tiles(document, gids):
        if id(placed.tile) not in named and (found := _on_road(placed, road)):
            named.add(id(placed.tile))
            problems.ignore(*found)


def _kind_meant(class_name: str) -> str | None:
    """The surface or material of a class such as `mud`, `oil_slick`, `armco` or `fence`."""
    if SOLID.fullmatch(typed := plain(class_name)) or typed == "walls":
        return "wall"
    kind = spelt_our_way(_SPREAD.sub("", typed))
    return kind if kind in (*HAZARDS, *MATERIALS) else STAND_INS.get(kind)


def _remedy(kind: str) -> str:
    if kind == "wall":
        return "to make it solid, set it to `wall`"
    meant = "`wall`, with `material`" if kind in MATERIALS else "`patch`, with `surface`"
    return f"set it to {meant} set to {kind}"


def _hazard_class(tile: Tile) -> str | None:
    kind = _kind_meant(tile.class_name)
    return kind if kind in HAZARDS and "surface" not in tile.properties else None


def _on_road(placed: PlacedTiles, road: RoadArea) -> tuple[str, str] | None:
    if placed.is_solid:
        return None
    for collider in placed.tile.colliders:
        if is_wall_shape(collider) or class_like(collider.class_name) == "wall":
            continue
        points, closed = placed.pose.carried(collider.points), collider.shape not in OPEN_SHAPES
        if (copy := road.first_on(placed.centres, points, closed=closed)) is not None:
            cause = "this tile's collision shape lies on the road, and is ignored"
            return placed.name(copy), f"{cause}; to make it solid, set the shape's Class to `wall`"
    kind = _hazard_class(placed.tile)
    if kind and not placed.item and not placed.tile.colliders:
        box = placed.pose.carried(outline("tile", *placed.pose.source[2:]))
        if (copy := road.first_on(placed.centres, box, closed=True)) is not None:
            remedy = f"give the tile the property `surface`, set to {kind}"
            cause = f"this tile's Class `{placed.tile.class_name}` is ignored; {remedy}"
            return placed.name(copy), cause
    return None
