"""Puts panels where they hide neither the road ahead nor a car, and fades those that would."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame

from maps.course import Course
from race.frames.frame import Frame
from sprites.camera import Lens
from sprites.canvas import Anchor, Canvas
from sprites.hud.pen import Pen
from sprites.overlays.labels import Discs, cars_on_screen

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
FADE_OUT_S, FADE_IN_S = 0.2, 0.35


class RoadAhead:
    """The road that a car is about to use, and the cars, as discs on the screen."""

    def __init__(self, course: Course, frame: Frame, car: int, lens: Lens) -> None:
        velocity, road = complex(frame.velocity[car]), course.road
        ahead_m = ROAD_SAMPLES * max(abs(velocity) * AHEAD_S, LEAST_AHEAD_M)
        samples = road.index(frame.distance_m[car] + ahead_m)
        path = frame.position[car] + velocity * AHEAD_S * PATH_SHARE * ROAD_SAMPLES
        pixels = lens.to_screen(np.concatenate((road.points[samples], path)))
        half_width_m = np.maximum(road.left_m[samples], road.right_m[samples])
        half_width_m = np.minimum(half_width_m, WIDEST_HALF_M)
        radii_m = np.concatenate((half_width_m, np.full(len(path), PATH_HALF_WIDTH_M)))
        self.passes_under = Discs(pixels, radii_m * lens.px_per_m).under
        self.car_under = cars_on_screen(frame, lens).under

    def is_hidden_by(self, area: pygame.Rect) -> bool:
        return self.car_under(area) or self.passes_under(area)


class ChangeTimes:
    """Remembers when things last changed, for the panels that show for a while afterwards."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[object, float]] = {}

    def age_s(self, thing: Hashable, value: object, time_s: float) -> float:
        """How long a thing has had this value. The first value that it is seen with is old."""
        before, since_s = self._last.get(thing, (value, -math.inf))
        since_s = -math.inf if since_s > time_s else since_s if value == before else time_s
        self._last[thing] = value, since_s
        return time_s - since_s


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
        self._places: dict[str, int] = {}
        self._last_places: dict[str, int] = {}
        """Which of its places each label took, in this frame and in the last."""
        self._time_s = -math.inf
        self._dt_s = math.inf
        self.fit()

    def fit(self, largest_scale: float = math.inf) -> None:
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
        """While the clock is stopped, no panel is left half faded."""
        self._claimed.clear()
        self._last_places, self._places = self._places, {}
        self._dt_s, self._time_s = abs(time_s - self._time_s) or math.inf, time_s

    def edge(self, size: tuple[int, int], anchor: Anchor, down: float = 0) -> pygame.Rect:
        """A panel's area, against a corner or an edge of the viewport."""
        return _edge(self._size, self.scale, size, anchor, down).copy()

    def corner(self, size: tuple[int, int], anchor: Anchor, up: float = 0) -> pygame.Rect:
        """The area of a panel that shrinks in a small view."""
        share = self.shrink
        return self.edge((round(size[0] * share), round(size[1] * share)), anchor, -up * share)

    def fixed(self, area: pygame.Rect) -> Pen:
        """A pen for a panel that never fades."""
        self.claim(area)
        return self.pen(area)

    def panel(
        self, name: str, area: pygame.Rect, road: RoadAhead, *, matters: bool = True
    ) -> Pen | None:
        """A pen that fades while the road ahead or a car passes under its area.

        None once a panel that no longer `matters` has faded away, or if one placed before it is in
        the way.
        """
        opacity = self.fade(name, 0.0 if not matters else FADED if road.is_hidden_by(area) else 1.0)
        return self.pen(area, opacity) if opacity and self.claim(area) else None

    def fade(self, name: str, wanted: float) -> float:
        """A panel's opacity, on its way to this."""
        opacity, dt_s = self._opacity.get(name, wanted), self._dt_s
        opacity = min(max(wanted, opacity - dt_s / FADE_OUT_S), opacity + dt_s / FADE_IN_S)
        self._opacity[name] = opacity
        return opacity

    def shrunk(self, pen: Pen) -> Pen:
        """The pen for an area from `corner`."""
        return replace(pen, scale=pen.scale * self.shrink) if self.small else pen

    def label(
        self, name: str, places: Sequence[pygame.Rect], road: RoadAhead, *, settles: bool = False
    ) -> pygame.Rect | None:
        """The first of these that hides least, or the one that it has while that is as good.

        One that `settles` moves again only for a car. None if each place would cover one.
        """
        last = self._last_places.get(name, 0)
        clear = [at for at in (last, *range(len(places))) if not road.car_under(places[at])]
        if not clear:
            return None

        def harm(at: int) -> tuple[bool, bool]:
            return not self.is_free(places[at]), road.passes_under(places[at])

        settled = settles and self._last_places.get(name) == clear[0]
        stays = settled or not any(harm(clear[0]))
        self._places[name] = best = clear[0] if stays else min(clear, key=harm)
        self.claim(places[best])
        return places[best]

    def pen(self, area: pygame.Rect, opacity: float = 1.0) -> Pen:
        return Pen(self._canvas, area, self.scale, opacity)
