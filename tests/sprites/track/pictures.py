"""Courses to paint, and ways to look at the paint."""

from functools import cache

import pygame

from sprites.track.painter import TrackPainter
from tests.race.scenes import course_named


@cache
def shipped(name):
    course = course_named(name)
    return course, TrackPainter(course)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def around(painter, point, size_px=8, px_per_m=8.0):
    corner = point - (1 + 1j) * size_px / 2 / px_per_m
    return pixels(painter.paint(corner.real, corner.imag, size_px, px_per_m))


def colour_at(painter, point):
    return around(painter, point, 4).mean(axis=(0, 1))


def is_asphalt(colour):
    return colour.max() < 115 and colour.max() - colour.min() < 25


def is_grass(colour):
    red, green, blue = colour
    return green > red + 25 and green > blue + 25
