"""Puts panels where they do not hide the road ahead, and fades those that would."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame

from maps.course import Course
from race.frame import Frame
from sprites.camera import Lens, closed
from sprites.canvas import Anchor, Canvas
from sprites.hud.pen import Pen

MARGIN = 16
KEPT_EDGES = 128
SMALL_HEIGHT = 540
"""A view lower than this, such as a quarter, shows only what is needed now."""
SMALL_SHARE = 0.72
"""The size there of the dial, the map and the damage diagram."""
AHEAD_S = 2.6
LEAST_AHEAD_M = 25.0
ROAD_SAMPLES = np.linspace(0, 1, 36)
PATH_SHARE = 0.5
"""How much of that distance also counts dead ahead, wherever the road goes."""
PATH_HALF_WIDTH_M = 4.0
WIDEST_HALF_M = 10.0
"""Of a wider road only the middle counts: a panel over its edge hides nothing that matters."""
FADED = 0.28
SETTLED = 0.02
"""A fade ends this near its goal: a panel that is even slightly faded is slower to draw."""
FADE_LAG_S, RETURN_LAG_S = 0.08, 0.35


class RoadAhead:
    """The road that a car is about to use, as discs on the screen."""

    def __init__(self, course: Course, frame: Frame, car: int, lens: Lens) -> None:
        velocity, road = complex(frame.velocity[car]), course.road
        ahead_m = ROAD_SAMPLES * max(abs(velocity) * AHEAD_S, LEAST_AHEAD_M)
        samples = road.index(frame.distance_m[car] + ahead_m)
        path = frame.position[car] + velocity * AHEAD_S * PATH_SHARE * ROAD_SAMPLES
        pixels = lens.to_screen(np.concatenate((road.points[samples], path)))
        half_width_m = np.maximum(road.left_m[samples], road.right_m[samples])
        half_width_m = np.minimum(half_width_m, WIDEST_HALF_M)
        radii_m = np.concatenate((half_width_m, np.full(len(path), PATH_HALF_WIDTH_M)))
        radii = radii_m * lens.px_per_m
        squares = np.stack((pixels.real - radii, pixels.imag - radii, 2 * radii, 2 * radii), axis=1)
        self._squares = list(map(pygame.FRect, squares.tolist()))

    def passes_under(self, area: pygame.Rect) -> bool:
        near = area.collidelistall(self._squares)
        return bool(near) and any(_disc_meets(self._squares[each], area) for each in near)


def _disc_meets(square: pygame.FRect, area: pygame.Rect) -> bool:
    across = max(abs(square.centerx - area.centerx) - area.width / 2, 0)
    down = max(abs(square.centery - area.centery) - area.height / 2, 0)
    return math.hypot(across, down) < square.width / 2


@lru_cache(KEPT_EDGES)
def _edge(
    viewport: tuple[int, int], scale: float, size: tuple[int, int], anchor: Anchor, down: float
) -> pygame.Rect:
    inside = pygame.Rect((0, 0), viewport).inflate(-2 * MARGIN * scale, -2 * MARGIN * scale)
    area = pygame.Rect(0, 0, round(size[0] * scale), round(size[1] * scale))
    return area.move_to(**{anchor: getattr(inside, anchor)}).move(0, round(down * scale))


class Layout:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._claimed: list[pygame.Rect] = []
        self._opacity: dict[str, float] = {}
        self._time_s = -math.inf
        self._dt_s = math.inf
        self.fit()

    def fit(self, largest_scale: float = math.inf) -> None:
        """Measure the canvas's present viewport."""
        self._size = width, height = self._canvas.size
        self.scale = min(self._canvas.hud_scale, largest_scale)
        self.room = width / self.scale, height / self.scale
        """The viewport's size, in the HUD's units."""
        self.small = self.room[1] < SMALL_HEIGHT
        self.shrink = SMALL_SHARE if self.small else 1.0

    def is_free(self, area: pygame.Rect) -> bool:
        return area.collidelist(self._claimed) < 0

    def claim(self, area: pygame.Rect) -> bool:
        """False if a panel already has some of that area in this frame."""
        if free := self.is_free(area):
            self._claimed.append(area)
        return free

    def begin(self, time_s: float) -> None:
        self._claimed.clear()
        self._dt_s, self._time_s = abs(time_s - self._time_s), time_s

    def edge(self, size: tuple[int, int], anchor: Anchor, down: float = 0) -> pygame.Rect:
        """A panel's area, against a corner or an edge of the viewport."""
        return _edge(self._size, self.scale, size, anchor, down).copy()

    def corner(self, size: tuple[int, int], anchor: Anchor, up: float = 0) -> pygame.Rect:
        """The same for a panel that shrinks in a small view."""
        share = self.shrink
        return self.edge((round(size[0] * share), round(size[1] * share)), anchor, -up * share)

    def panel(self, name: str, area: pygame.Rect, road: RoadAhead) -> Pen | None:
        """A yielding pen, or None if a panel placed before, which matters more, is in the way."""
        return self.yielding(name, area, road) if self.claim(area) else None

    def shrunk(self, name: str, area: pygame.Rect, road: RoadAhead) -> Pen | None:
        """The same for an area from `corner`."""
        pen = self.panel(name, area, road)
        return replace(pen, scale=pen.scale * self.shrink) if pen and self.small else pen

    def pen(self, area: pygame.Rect, opacity: float = 1.0) -> Pen:
        return Pen(self._canvas, area, self.scale, opacity)

    def yielding(self, name: str, area: pygame.Rect, road: RoadAhead) -> Pen:
        """A pen that fades while the road ahead passes under its area."""
        wanted, lag_s = (FADED, FADE_LAG_S) if road.passes_under(area) else (1.0, RETURN_LAG_S)
        opacity = self._opacity.get(name, wanted)
        opacity += (wanted - opacity) * closed(self._dt_s, lag_s)
        self._opacity[name] = wanted if abs(wanted - opacity) < SETTLED else opacity
        return self.pen(area, self._opacity[name])
