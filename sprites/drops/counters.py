"""Draws a frame's counters. All movement comes from their ages, so a replay can seek anywhere.

Each picture is made at its size and angle, and never stretched or turned: software draws that
several times as fast. So things grow in and shrink away, rather than fade.
"""

import cmath
import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from maps.course import Deck
from race.frames.frame import Frame
from race.setup import Setup
from race.weapons.counters import MOST_COUNTERS
from rules.arrays import Flags
from rules.combat.counters import SMOKES, TYPES, Counter, CounterRules
from rules.units import CAR_WIDTH_M
from sprites.camera import Lens
from sprites.canvas import Canvas, Texture
from sprites.drops import art
from sprites.effects.marks_and_particles import nearest_size
from sprites.vector import placed, render

SIZES_PER_DOUBLING = 6
TURNS = 32
"""A slick is drawn at this many angles in a half turn."""
VARIANTS = 3
SMALLEST_CLUSTER_PX = 24
"""Mines and spikes are drawn no smaller, however far off the camera is."""
GROWS_S, GOES_S = 0.35, 0.8
BLINKS_PER_S, FLICKERS_PER_S = 3.0, 11.0
PUFF_WIDTHS = 1.2
"""A puff is this many times as wide as its cloud, as its outline does not fill its square."""
WARNED_S, WARNED_M = 1.8, 0.8
"""A sign marks the first danger that the car will pass within so many seconds and metres."""
SIGN_PX = 30
PAINT_ON_CAR = ((1.0 - 0.3j, 2.3), (-1.0 + 0.35j, 1.8))
"""Where each splash is on a car, as ahead + i right, and how many metres wide."""
_KINDS, _BRIDGE = tuple(Counter), Deck.BRIDGE.value
_HARMS = np.array([bool(kind) and kind not in SMOKES for kind in Counter])


class _Seen(NamedTuple):
    slot: int
    kind: Counter
    pixel: complex
    angle: float
    age_s: float
    left_s: float


class CounterSprites:
    """For each deck: `draw_ground`, then the cars, then `draw_air`."""

    def __init__(self, canvas: Canvas, setup: Setup) -> None:
        self._canvas, self._rules = canvas, CounterRules.of(setup.rules)
        self._warns, half_m = setup.rules.aids, self._rules.half_m
        self._warned_m = _HARMS * (half_m.imag + self._rules.near_m + CAR_WIDTH_M / 2 + WARNED_M)
        self._reach_m = PUFF_WIDTHS * abs(half_m)
        self._reach_m[Counter.NONE] = -np.inf
        self._halves_m: list[complex] = self._rules.half_m.tolist()
        self._ready_s: list[float] = self._rules.ready_s.tolist()
        self._seen: list[_Seen] = []
        self._stamps: dict[tuple[art.Art, int, int], tuple[Texture, complex]] = {}

    def draw_ground(self, frame: Frame, lens: Lens, *, raised: bool) -> None:
        self._seen = self._in_view(frame, lens, raised) if len(frame.counter_kind) else []
        for each in self._seen:
            if each.kind in art.SLICKS:
                self._draw_slick(each, lens)

    def draw_air(self, frame: Frame, lens: Lens, here: Flags) -> None:
        """`here` are this deck's cars in view. No smoke hides a mine, or it could not be dodged."""
        if not len(frame.counter_kind):
            return
        for car in (here & (frame.painted_s > frame.time_s)).nonzero()[0].tolist():
            self._draw_paint(frame, lens, car)
        for each in sorted(self._seen, key=lambda each: each.kind not in SMOKES):
            if each.kind in art.CLOUDS:
                self._draw_cloud(each, lens)
        smallest_px = SMALLEST_CLUSTER_PX * self._canvas.scale
        for each in self._seen:
            if each.kind in art.CLUSTERS:
                self._draw_cluster(each, lens, smallest_px)

    def draw_warning(self, frame: Frame, lens: Lens, car: int) -> None:
        """A driving aid: a sign over the first danger that lies dead ahead."""
        if not (self._warns and len(frame.counter_kind) and (velocity := frame.velocity.item(car))):
            return
        kind, speed_mps = frame.counter_kind, abs(velocity)
        seen = (frame.counter_position - frame.position[car]) * (speed_mps / velocity)
        in_line = abs(seen.imag) < self._warned_m[kind]
        in_line &= (seen.real > 0) & (frame.counter_deck & frame.deck.item(car) > 0)
        ahead_m = np.where(in_line, seen.real, np.inf)
        if ahead_m[first := int(ahead_m.argmin())] < speed_mps * WARNED_S:
            size_px, (width, height) = SIGN_PX * self._canvas.hud_scale, lens.size
            at = lens.to_screen(frame.counter_position.item(first)) - 1j * size_px
            x = min(max(at.real, size_px), width - size_px)
            y = min(max(at.imag, size_px), height - size_px)
            self._stamp(art.warning, 0, complex(x, y), size_px)

    def _in_view(self, frame: Frame, lens: Lens, raised: bool) -> list[_Seen]:
        kinds, position, time_s = frame.counter_kind, frame.counter_position, frame.time_s
        offsets, reach_m, beyond_m = position - lens.centre, lens.reach_m, self._reach_m[kinds]
        near = abs(offsets.real) < reach_m.real + beyond_m
        near &= abs(offsets.imag) < reach_m.imag + beyond_m
        seen = []
        for slot in near.nonzero()[0].tolist():
            if bool(frame.counter_deck.item(slot) & _BRIDGE) == raised:
                kind, laid_s = _KINDS[kinds.item(slot)], frame.counter_laid_s.item(slot)
                pixel = lens.to_screen(position.item(slot))
                angle = frame.counter_heading.item(slot) + lens.angle
                left_s = _gone_s(self._rules, kind, laid_s) - time_s
                seen.append(_Seen(slot, kind, pixel, angle, time_s - laid_s, left_s))
        return seen

    def _draw_slick(self, each: _Seen, lens: Lens) -> None:
        half_m = self._halves_m[each.kind]
        length_px = 2 * half_m.real * lens.px_per_m * _grown(each)
        turn = round(each.angle / math.pi * TURNS) % TURNS
        size_px = nearest_size(max(length_px, 4), SIZES_PER_DOUBLING)
        texture = self._canvas.painted(_slick, art.SLICKS[each.kind], half_m, size_px, turn)
        texture.draw(None, texture.get_rect(center=(each.pixel.real, each.pixel.imag)))

    def _draw_cluster(self, each: _Seen, lens: Lens, smallest_px: float) -> None:
        """A mine's lamp stays dark until it is armed."""
        size_px = 2.5 * self._halves_m[each.kind].real * lens.px_per_m
        size_px = max(size_px, smallest_px) * _grown(each)
        armed_s = each.age_s - self._ready_s[each.kind]
        lit = armed_s >= 0 and (armed_s * BLINKS_PER_S % 1 < 0.6 or not self._canvas.flashes)
        self._stamp(art.CLUSTERS[each.kind], int(lit), each.pixel, size_px)

    def _draw_cloud(self, each: _Seen, lens: Lens) -> None:
        """A row of puffs, each of which swells and drifts in its own time."""
        half_m, picture = self._halves_m[each.kind], art.CLOUDS[each.kind]
        burns = TYPES[each.kind].burns
        if burns and (lit_s := each.age_s - self._ready_s[each.kind]) >= 0:
            each = each._replace(age_s=lit_s)
        elif burns:
            picture, burns = art.embers if each.kind in art.SLICKS else art.gas, False
            each = each._replace(left_s=math.inf)
        count, along = round(half_m.real / half_m.imag + 0.4), cmath.rect(lens.px_per_m, each.angle)
        width_px = 2 * half_m.imag * PUFF_WIDTHS * lens.px_per_m * _grown(each)
        flicker = int(each.age_s * FLICKERS_PER_S) * (burns and self._canvas.flashes)
        for puff in range(count):
            own = each.slot * 5 + puff
            swirl = cmath.rect(1, own * 2.4 + each.age_s * (6.0 if burns else 1.7))
            place_m = ((2 * puff + 1) / count - 1) * half_m.real + 0.2 * half_m.imag * swirl
            size_px = width_px * (1 + 0.1 * swirl.real)
            self._stamp(picture, (own + flicker) % VARIANTS, each.pixel + place_m * along, size_px)

    def _draw_paint(self, frame: Frame, lens: Lens, car: int) -> None:
        left = min((frame.painted_s.item(car) - frame.time_s) / GOES_S, 1.0)
        middle, nose = frame.position.item(car), cmath.rect(1, frame.heading.item(car))
        for variant, (place_m, width_m) in enumerate(PAINT_ON_CAR):
            at = lens.to_screen(middle + place_m * nose)
            self._stamp(art.paint, variant, at, width_m * left * lens.px_per_m)

    def _stamp(self, picture: art.Art, variant: int, middle: complex, size_px: float) -> None:
        """There are few such pictures, so all are kept."""
        key = picture, variant, round(math.log2(size_px + 2) * SIZES_PER_DOUBLING)
        if (stamp := self._stamps.get(key)) is None:
            texture = self._canvas.texture(
                _square(picture, variant, 2 ** (key[2] / SIZES_PER_DOUBLING))
            )
            stamp = self._stamps[key] = texture, complex(texture.width, texture.height) / 2
        corner = middle - stamp[1]
        stamp[0].draw(None, (corner.real, corner.imag))


@lru_cache(MOST_COUNTERS)
def _gone_s(rules: CounterRules, kind: Counter, laid_s: float) -> float:
    return float(rules.gone_s(np.array(kind), np.array(laid_s)))


def _grown(each: _Seen) -> float:
    """Its share of its full size, as it comes and goes."""
    share = max(min(0.3 + each.age_s / GROWS_S, 0.1 + each.left_s / GOES_S, 1.0), 0.1)
    return share * (2 - share)


def _square(picture: art.Art, variant: int, size_px: float) -> pygame.Surface:
    return render(picture(variant), (art.PUFF_CM, art.PUFF_CM), size_px / art.PUFF_CM)


def _slick(
    picture: Callable[[complex, int], str], half_m: complex, length_px: int, turn: int
) -> pygame.Surface:
    half_cm, angle = half_m * 100, turn / TURNS * math.pi
    cos, sin, room = abs(math.cos(angle)), math.sin(angle), half_cm * 2.1
    extent = room.real * cos + room.imag * sin, room.real * sin + room.imag * cos
    shapes = placed(picture(half_cm, 0), degrees=math.degrees(angle))
    return render(shapes, extent, length_px / 2 / half_cm.real)
