"""Measures of complex points, and conversions between them and shapely's shapes."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, MultiPolygon, Polygon

from rules.arrays import Floats, Points

Shapes = NDArray[np.object_]
"""An array of shapely's shapes."""
HORIZON_M = 1e5


def bounds(points: Points) -> tuple[complex, complex]:
    """The top left corner of the box round the points, and its size."""
    low = complex(points.real.min(), points.imag.min())
    return low, complex(points.real.max(), points.imag.max()) - low


def distances_along(points: Points) -> Floats:
    return np.concatenate(([0.0], np.abs(np.diff(points)).cumsum()))


def unit(vectors: Points) -> Points:
    """Each vector at a length of 1. One of no length points along x."""
    return np.asarray(np.exp(1j * np.angle(vectors)))


def as_xy(points: Points) -> Floats:
    return np.stack((points.real, points.imag), axis=-1)


def as_points(shape: shapely.Geometry | Shapes) -> Points:
    xy = shapely.get_coordinates(shape)
    return xy[:, 0] + 1j * xy[:, 1]


def line_through(points: Points) -> LineString:
    return LineString(as_xy(points))


def as_spots(points: Points) -> Shapes:
    return np.asarray(shapely.points(as_xy(points)))


def segments(starts: Points, ends: Points) -> Shapes:
    return np.asarray(shapely.linestrings(as_xy(np.stack((starts, ends), axis=1))))


def simplified(points: Points, tolerance: float) -> Points:
    """Fewer points along the same polyline, with the same ends."""
    fewer = as_points(line_through(points).simplify(tolerance, preserve_topology=False))
    return fewer if len(fewer) >= 2 else points


def surroundings(shape: shapely.Geometry) -> Polygon:
    """A box round the shape, larger than any view of it."""
    left, top, right, bottom = shapely.bounds(shape).tolist()
    return Polygon.from_bounds(
        left - HORIZON_M, top - HORIZON_M, right + HORIZON_M, bottom + HORIZON_M
    )


def area_of(shape: shapely.Geometry) -> MultiPolygon:
    parts = shapely.get_parts(shape)
    return MultiPolygon([part for part in parts if isinstance(part, Polygon) and part.area])


def area_within(outline: Points) -> MultiPolygon:
    """The inside of an outline, even of one that crosses itself."""
    shape = Polygon(as_xy(outline))
    return area_of(shapely.make_valid(shape, method="structure", keep_collapsed=False))
