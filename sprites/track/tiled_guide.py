"""Pictures for a map's author: the guide that lies in Tiled, and the whole map."""

import io
import math
from collections.abc import Iterator

import numpy as np
import pygame

from maps.course import WALL_RADIUS_M, Course
from maps.road.route import Route
from maps.tiled.layout import Box
from rules.arrays import Points
from rules.units import CAR_LENGTH_M
from sprites import vector
from sprites.palette import ACCENT, CYAN, NIGHT, PURPLE, RED, SLATE, WHITE, Colour
from sprites.track.overview import overview
from store.errors import FileError

MOST_MEGAPIXELS = 64
"""Recent versions of Tiled load no image of more than 256 MB."""
MARGIN_M = 30.0
ARROW_EVERY_M = 70.0
ARROW = np.array([-3 - 4j, 2, -3 + 4j])
GRID_PLACE = np.array([-2 - 1j, 2 - 1j, 2 + 1j, -2 + 1j]) * CAR_LENGTH_M / 4
RUNOFF: Colour = (226, 200, 140)
SEE_THROUGH = 0.6
"""The opacity of the road, so that the tiles under it still show."""


def whole_map(course: Course, longer_px: int) -> pygame.Surface:
    """The map as the game draws it, in a picture of the map's own shape."""
    _, _, width, height = guide_box(course)
    scale = longer_px / max(width, height)
    return overview(
        course, (math.ceil(round(width * scale, 3)), math.ceil(round(height * scale, 3)))
    )


def guide_box(course: Course) -> Box:
    """The map pixels that the guide covers. Tiled cannot scale an image layer."""
    road = course.road
    edges = (road.beside(-road.left_m), road.beside(road.right_m))
    points = np.concatenate([*edges, *(wall.points for wall in course.walls)])
    axes = points.real, points.imag
    left, top = (math.floor((v.min() - MARGIN_M) / course.metres_per_pixel) for v in axes)
    right, bottom = (math.ceil((v.max() + MARGIN_M) / course.metres_per_pixel) for v in axes)
    return Box(left, top, right - left, bottom - top)


def guide_picture(course: Course) -> pygame.Surface:
    """The guide is clear, but for what the game derives."""
    left, top, width, height = guide_box(course)
    if width * height > MOST_MEGAPIXELS * 1e6:
        size = f"its guide would be {width:,} x {height:,} pixels"
        limit = f"past the limit of {MOST_MEGAPIXELS} megapixels"
        raise FileError(course.path, f"{size}, {limit}; use fewer pixels to the metre")
    walls = (vector.line(_outline(wall.points), RED, 3 * WALL_RADIUS_M) for wall in course.walls)
    shapes = "".join((*_roadway(course), *walls, *_start(course), *_arrows(course)))
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="translate({-left} {-top}) scale({1 / course.metres_per_pixel})">'
        f"{shapes}</g></svg>"
    )
    return pygame.image.load(io.BytesIO(document.encode()), "guide.svg")


def _roadway(course: Course) -> Iterator[str]:
    """On a painted map the tiles are the road."""
    if course.painted:
        return
    for region in course.runoff:
        for part in getattr(region.shape, "geoms", [region.shape]):
            rings = (np.array(ring.coords) @ [1, 1j] for ring in (part.exterior, *part.interiors))
            yield vector.path(
                "".join(_outline(ring) + "Z" for ring in rings), RUNOFF, opacity=SEE_THROUGH
            )
    if course.pit:
        yield vector.path(_band(course.pit), PURPLE, opacity=SEE_THROUGH)
    road = course.road
    yield vector.path(_band(road), SLATE, opacity=SEE_THROUGH)
    for edge in (road.beside(-road.left_m), road.beside(road.right_m)):
        yield vector.line(_outline(edge) + "Z", WHITE, 0.7)


def _start(course: Course) -> Iterator[str]:
    finish = _outline(np.array([course.gates.left[0], course.gates.right[0]]))
    yield vector.line(finish, NIGHT, 3.4) + vector.line(finish, WHITE, 2)
    for place, (point, heading) in enumerate(
        zip(course.grid.points, course.grid.headings, strict=True)
    ):
        outline = _outline(point + GRID_PLACE * np.exp(1j * heading)) + "Z"
        yield vector.line(outline, NIGHT, 0.8) + vector.path(outline, WHITE if place else ACCENT)


def _arrows(course: Course) -> Iterator[str]:
    road = course.road
    stations_m = np.arange(
        ARROW_EVERY_M / 3, road.length_m + course.grid.station_m[-1], ARROW_EVERY_M
    )
    for sample in road.index(stations_m):
        outline = _outline(road.points[sample] + ARROW * road.directions[sample])
        yield vector.line(outline, NIGHT, 2.8) + vector.line(outline, CYAN, 1.6)


def _band(route: Route) -> str:
    left, right = route.beside(-route.left_m), route.beside(route.right_m)[::-1]
    if route.closed:
        return f"{_outline(left)}Z{_outline(right)}Z"
    return _outline(np.append(left, right)) + "Z"


def _outline(points: Points) -> str:
    return vector.through(points.tolist(), 2)
