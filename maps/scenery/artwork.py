"""Where the author's own art lies, so that no scenery is put on it."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.course import Course
from maps.geometry.shapes import Shapes, as_xy
from maps.tiled.document import ImageLayer, TileLayer
from rules.arrays import Flags, Floats

ENDLESS_PX = 1e7
PROBES = np.linspace(0, 1, 6)
"""A box is tried against the painted cells at these shares of its width and height."""


class Artwork:
    def __init__(self, course: Course) -> None:
        self._document = course.document
        self._metres_per_pixel = course.metres_per_pixel
        layers = [layer for layer in course.document.layers if layer.visible and layer.opacity]
        self._tiles = [each for each in layers if isinstance(each, TileLayer) and each.gids.any()]
        images = (each for each in layers if isinstance(each, ImageLayer) and each.image)
        self._images = [each for each in images if not each.is_guide]

    def pictures(self) -> list[BaseGeometry]:
        """The outline of each image layer and tile object."""
        objects = [item for item in self._document.objects if item.shape == "tile" and item.visible]
        outlines = [as_xy(item.points) for item in objects] + list(map(_corners, self._images))
        return [shapely.MultiPoint(each * self._metres_per_pixel).convex_hull for each in outlines]

    def on_tiles(self, shapes: Shapes, margin_m: Floats | float) -> Flags:
        """Which shapes have a painted cell in their upright box, grown by a margin."""
        painted = np.zeros(len(shapes), bool)
        for layer in self._tiles:
            boxes = shapely.bounds(shapes) + np.reshape(margin_m, (-1, 1)) * [-1, -1, 1, 1]
            left, top, right, bottom = boxes.T[..., None, None] / self._metres_per_pixel
            probes = left + (right - left) * PROBES + 1j * (top + (bottom - top) * PROBES[:, None])
            columns, rows = self._document.layout.cells_at(probes - layer.offset)
            columns, rows = columns - layer.origin[0], rows - layer.origin[1]
            height, width = layer.gids.shape
            within = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
            painted |= (within & (layer.gids[rows % height, columns % width] > 0)).any(axis=(1, 2))
        return painted


def _corners(layer: ImageLayer) -> Floats:
    x, y = layer.offset.real, layer.offset.imag
    xs = (-ENDLESS_PX, ENDLESS_PX) if layer.repeat_x else (x, x + layer.size[0])
    ys = (-ENDLESS_PX, ENDLESS_PX) if layer.repeat_y else (y, y + layer.size[1])
    return np.array([(across, down) for across in xs for down in ys])
