"""The lights that move: headlights, tail and brake lights, and the glare of guns, fire and sparks.

Each multiplies the ground under it, so what lies there stands out the more.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
import pygame

from maps.course import Deck
from race.frames.frame import Frame, Out
from rules.arrays import Flags, Floats, Points
from rules.events import Contact, Event, Explosion, Shot
from rules.weather import TimeOfDay
from sprites.camera import Lens, magnification
from sprites.canvas import DESIGN_SIZE, Canvas
from sprites.cars.car_sprites import BRAKE_LIGHT, LIT_BRAKE, drawn_length_px
from sprites.effects.gunfire import BEAM, FLAME, TRACER, path_of
from sprites.effects.marks_and_particles import draw_glow, nearest_size
from sprites.palette import Colour

POWERS = {TimeOfDay.DUSK: 0.4, TimeOfDay.NIGHT: 1.0}
HEADLIGHT: Colour = (255, 236, 176)
OWN_BEAM_PX, RIVAL_BEAM_PX = 230, 145
"""A beam's length at 720p, at any zoom. Its cost goes by its pixels."""
FULL_BEAMS = 4
"""When more rivals than this are in a full view, their beams shorten to cover the same area."""
BEAM_SPREAD = 0.28
"""Half a beam's width, as a share of its length."""
BEAM_TEXELS = (192, 96)
LAMPS_ALONG, LAMPS_ASIDE = 0.11, 0.014
"""Where the two lamps are in the beam's triangle, as shares of its length."""
NOSE, TAIL = 0.42, -0.5
"""In car lengths from its middle."""
TAIL_GLOW: Colour = (255, 24, 12)
SHOT_S, SPARKS_S, EXPLOSION_S = 0.4, 0.35, 1.1
SHOT_GLARES = {"gun": TRACER, "rocket": FLAME, "laser": BEAM}
MOST_GLARES = 6
LARGEST_GLARE_PX = 280
SIZES_PER_DOUBLING = 4
POOL_TEXELS = 48
STRENGTHS = 8
"""A glare is made in steps of strength, as software is slow to tint it."""


class Glare(NamedTuple):
    centre: complex
    diameter_m: float
    colour: Colour
    strength: float


class MovingLights:
    def __init__(self, canvas: Canvas, time: TimeOfDay) -> None:
        self._canvas, self._power = canvas, POWERS[time]
        self._flashes: list[Shot | Contact | Explosion] = []

    def update(self, frame: Frame, events: Sequence[Event]) -> None:
        new = (event for event in events if isinstance(event, Shot | Contact | Explosion))
        self._flashes = [
            event
            for event in (*new, *self._flashes)
            if abs(frame.time_s - event.time_s) < EXPLOSION_S
        ]

    def draw_on_ground(
        self, frame: Frame, lens: Lens, here: Flags, followed: int, *, raised: bool
    ) -> None:
        """The light of the cars that are `here`, on one deck, and of the Safety Car.

        Debris is small and often dark, so each piece lies in a pool of its own.
        """
        if len(frame.safety_position) and bool(frame.safety_deck[0] & Deck.BRIDGE) == raised:
            pose = _pose(lens, frame.safety_position.item(0), frame.safety_heading.item(0))
            self._draw_beam(lens, *pose, RIVAL_BEAM_PX)
        length_px = drawn_length_px(lens)
        if len(frame.debris_position):
            pixels = lens.to_screen(frame.debris_position)
            on_deck = (frame.debris_deck & Deck.BRIDGE.value).astype(np.bool_) == raised
            for pixel in pixels[on_deck & lens.shows(pixels, length_px)].tolist():
                self._draw_pool(pixel, length_px, HEADLIGHT, 1)
        if not here.any():
            return
        nearness = _nearness(lens, frame.position)
        running = np.flatnonzero(here & (nearness > 0) & (frame.out == Out.NO)).tolist()
        room = math.prod(lens.size) / math.prod(DESIGN_SIZE) / magnification(lens.size) ** 2
        crowding = math.sqrt(max(nearness[running].sum() / (FULL_BEAMS * room), 1))
        for car in running:
            centre, nose = _pose(lens, frame.position.item(car), frame.heading.item(car))
            beam_px = OWN_BEAM_PX if car == followed else RIVAL_BEAM_PX / crowding
            self._draw_beam(lens, centre, nose, beam_px)
            braking = frame.brake.item(car) > LIT_BRAKE
            behind = centre + nose * length_px * (TAIL - 0.3 * braking)
            self._draw_pool(
                behind, length_px * (2.2 if braking else 1), TAIL_GLOW, 0.5 + 0.5 * braking
            )
        for glare in islice(self._glares(frame, here & (nearness > 0)), MOST_GLARES):
            pixel, size_px = lens.to_screen(glare.centre), glare.diameter_m * lens.px_per_m
            self._draw_pool(pixel, size_px, glare.colour, glare.strength)

    def draw_on_cars(
        self, frame: Frame, lens: Lens, cars: Sequence[int], lengths: Sequence[float]
    ) -> None:
        """The lamps themselves, at the ends of pictures that fill these shares of a car's length.

        A car's own brake lights shine by day too.
        """
        length_px = drawn_length_px(lens)
        for car in cars:
            if not frame.out[car]:
                centre, nose = _pose(lens, frame.position.item(car), frame.heading.item(car))
                for along, colour in ((NOSE + 0.08, HEADLIGHT), (TAIL, BRAKE_LIGHT)):
                    lamp = centre + nose * along * length_px * lengths[car]
                    draw_glow(self._canvas, lamp, 0.26 * length_px, colour, self._power)

    def _draw_beam(self, lens: Lens, centre: complex, nose: complex, beam_px: float) -> None:
        beam = nose * beam_px * magnification(lens.size)
        apex = centre + nose * NOSE * drawn_length_px(lens) - LAMPS_ALONG * beam
        left, right = (apex + beam * complex(1, side * BEAM_SPREAD) for side in (-1, 1))
        self._canvas.wedge(self._canvas.light(_beam, self._power), apex, left, right)

    def _glares(self, frame: Frame, here: Flags) -> Iterator[Glare]:
        """Fires come first, and then the newest. With flashing off, only fires light the ground."""
        flashes = self._canvas.flashes
        for car in np.flatnonzero(frame.burning & here).tolist():
            flicker = math.sin(frame.time_s * 23 + car) * math.sin(frame.time_s * 9) * flashes
            yield Glare(frame.position.item(car), 26, FLAME, 0.85 + 0.15 * flicker)
        for event in self._flashes if flashes else ():
            if here[event.car]:
                yield from _glares_of(event, frame)

    def _draw_pool(self, pixel: complex, size_px: float, colour: Colour, strength: float) -> None:
        if level := round(strength * self._power * STRENGTHS):
            size_px = min(size_px, LARGEST_GLARE_PX * self._canvas.scale)
            diameter_px = nearest_size(size_px, SIZES_PER_DOUBLING)
            texture = self._canvas.light(_pool, diameter_px, colour, level / STRENGTHS)
            self._canvas.sprite(texture, pixel)


def _nearness(lens: Lens, points: Points) -> Floats:
    """1 in view, and down to 0 a beam's length outside it, so that no beam changes with a jump."""
    offsets, (width, height) = (points - lens.centre) * lens.gain, lens.size
    outside_px = np.maximum(abs(offsets.real) - width / 2, abs(offsets.imag) - height / 2)
    return np.clip(1 - outside_px / (RIVAL_BEAM_PX * magnification(lens.size)), 0, 1)


def _pose(lens: Lens, position: complex, heading: float) -> tuple[complex, complex]:
    """A car's pixel, and the way that its nose points on the screen."""
    return lens.to_screen(position), cmath.rect(1, heading + lens.angle)


def _glares_of(event: Shot | Contact | Explosion, frame: Frame) -> Iterator[Glare]:
    age_s = max(frame.time_s - event.time_s, 0)
    match event:
        case Shot() if age_s < SHOT_S and event.family in SHOT_GLARES:
            muzzle, mark = path_of(event, frame)
            colour, left = SHOT_GLARES[event.family], 1 - (age_s / SHOT_S) ** 2
            yield Glare(muzzle, 18, colour, left)
            if event.result == "hit":
                yield Glare(mark, 18, colour, left)
        case Contact() if age_s < SPARKS_S:
            yield Glare(complex(event.x_m, event.y_m), 16, TRACER, 1 - age_s / SPARKS_S)
        case Explosion():
            yield Glare(frame.position.item(event.car), 56, FLAME, 1 - (age_s / EXPLOSION_S) ** 2)


def _beam(power: float) -> pygame.Surface:
    """Two cones that merge, inside the triangle that `Canvas.wedge` draws."""
    along = np.linspace(0, 1, BEAM_TEXELS[0])[:, None]
    across = np.linspace(-BEAM_SPREAD, BEAM_SPREAD, BEAM_TEXELS[1])
    out = np.maximum(along - LAMPS_ALONG, 0)
    half = 0.012 + BEAM_SPREAD * out
    cones = sum(_eased(2.6 * (1 - abs(across - side * LAMPS_ASIDE) / half)) for side in (-1, 1))
    fading = _eased(out / 0.02) * _eased(1.55 * (1 - np.hypot(along, 1.3 * across)))
    return _light(np.minimum(cones * 0.8, 1) * fading * power, HEADLIGHT)


def _pool(diameter_px: int, colour: Colour, strength: float) -> pygame.Surface:
    picture = _full_pool(diameter_px, colour).copy()
    picture.fill((round(255 * strength),) * 3, special_flags=pygame.BLEND_RGB_MULT)
    return picture


@lru_cache(maxsize=64)
def _full_pool(diameter_px: int, colour: Colour) -> pygame.Surface:
    across = np.linspace(-1, 1, POOL_TEXELS)
    small = _light(_eased(1.15 * (1 - np.hypot(across[:, None], across))), colour)
    return pygame.transform.smoothscale(small, (diameter_px, diameter_px))


def _light(strength: Floats, colour: Colour) -> pygame.Surface:
    picture = pygame.Surface(strength.shape, pygame.SRCALPHA, 32)
    pygame.surfarray.pixels3d(picture)[:] = strength[..., None] * colour
    return picture


def _eased(share: Floats) -> Floats:
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)
