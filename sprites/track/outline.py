"""The whole lap as one bold line, for the minimap and the menus."""

from dataclasses import dataclass

import numpy as np
import pygame

from maps.course import Course, Deck
from maps.lapwise import extended, runs
from rules.arrays import Points
from sprites.track import colours
from sprites.track.colours import Colour

OVERSAMPLE = 3
LINE_SHARE = 0.016
"""Half the line's width, as a share of the picture's shorter side."""
CASING = 1.75
"""How much wider than the line its dark border is."""


@dataclass(frozen=True, eq=False)
class Outline:
    surface: pygame.Surface
    px_per_m: float
    origin_px: complex

    def place(self, points: Points) -> Points:
        """From metres to the picture's pixels."""
        return points * self.px_per_m + self.origin_px


def outline(course: Course, size_px: tuple[int, int]) -> Outline:
    """The lap, as large as fits and centred, on a clear ground."""
    radius_px = max(min(size_px) * LINE_SHARE, 1.0)
    px_per_m, origin_px = _fit(course.road.points, size_px, 3 * radius_px + 1)
    lap = (course.road.points * px_per_m + origin_px) * OVERSAMPLE
    radius = radius_px * OVERSAMPLE
    canvas = pygame.Surface((size_px[0] * OVERSAMPLE, size_px[1] * OVERSAMPLE), pygame.SRCALPHA, 32)
    canvas.fill((*colours.BLACK, 0))
    ring = np.append(lap, lap[0])
    _stroke(canvas, ring, radius * CASING, colours.BLACK)
    _stroke(canvas, ring, radius, colours.WHITE)
    overhang = round(2 * CASING * radius_px / px_per_m / course.road.step_m)
    for span in runs(course.decks == Deck.BRIDGE):
        _stroke(canvas, lap[span], radius * CASING, colours.BLACK)
        longer = extended(span, overhang, overhang, len(lap))
        _stroke(canvas, lap[longer], radius, colours.WHITE)
    finish = lap[0] + course.road.directions[0] * radius * np.array([-1.7j, 1.7j])
    _stroke(canvas, finish, radius * 1.1, colours.BLACK)
    _stroke(canvas, finish, radius * 0.65, colours.RED)
    return Outline(pygame.transform.smoothscale(canvas, size_px), px_per_m, origin_px)


def _fit(points: Points, size_px: tuple[int, int], margin_px: float) -> tuple[float, complex]:
    low = complex(points.real.min(), points.imag.min())
    span = complex(points.real.max(), points.imag.max()) - low
    width, height = (max(side - 2 * margin_px, 1) for side in size_px)
    px_per_m = min(width / max(span.real, 1), height / max(span.imag, 1))
    return px_per_m, complex(*size_px) / 2 - (low + span / 2) * px_per_m


def _stroke(canvas: pygame.Surface, line: Points, radius: float, colour: Colour) -> None:
    along = np.concatenate(([0.0], np.abs(np.diff(line)).cumsum()))
    stations = np.linspace(0, along[-1], round(3 * along[-1] / radius) + 2)
    for point in np.interp(stations, along, line).tolist():
        pygame.draw.circle(canvas, colour, (point.real, point.imag), radius)
