"""The whole map in one picture, as the game draws it."""

import math

import numpy as np
import pygame

from maps.course import Course
from maps.geometry.shapes import bounds
from rules.weather import TimeOfDay
from sprites.track.painter import TrackPainter

MARGIN_M = 50.0
CHUNK_PX = 512


def overview(
    course: Course, size_px: tuple[int, int], time: TimeOfDay | None = None
) -> pygame.Surface:
    """The road and its walls, as large as fits and centred; landscape fills the rest."""
    points = np.concatenate([course.road.points, *(wall.points for wall in course.walls)])
    low, span = bounds(points)
    width, height = size_px
    px_per_m = min(width / (span.real + 2 * MARGIN_M), height / (span.imag + 2 * MARGIN_M))
    corner = low + span / 2 - complex(width, height) / 2 / px_per_m
    painter = TrackPainter(course, time=time or course.time)
    picture = pygame.Surface(size_px, 0, 32)
    side = math.ceil(min(size_px) / math.ceil(min(size_px) / CHUNK_PX))
    for x in range(0, width, side):
        for y in range(0, height, side):
            chunk = (corner.real + x / px_per_m, corner.imag + y / px_per_m, side, px_per_m)
            picture.blit(painter.paint_flat(*chunk), (x, y))
    return picture
