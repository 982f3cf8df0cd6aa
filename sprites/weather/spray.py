"""The plume behind each car on a wet road, and its rain light."""

import math
from functools import partial

import numpy as np
import pygame

from race.frame import Frame
from rules.arrays import Flags, Ints, Points
from rules.terrain import Surface
from sprites.camera import Lens, closed
from sprites.canvas import Canvas
from sprites.cars.field import BRAKE_LIGHT, drawn_length_px
from sprites.effects.jolts import jumped
from sprites.effects.pools import draw_glow

MIST = (222, 232, 244)
SLOWEST_MPS, FULL_MPS = 7.0, 50.0
PLUME_S = np.array([0.0, 0.22, 0.48])
"""How long ago the car was at the head, the joint and the tail of its plume."""
HALF_WIDTHS_M = np.array([1.9, 3.0, 3.9])
FROM_AXLE_M = 1.0
THICKEST = 0.95
FULL_WETNESS = 2.2
PLUME_PX = (96, 32)
BILLOWS = 8
BILLOWS_PER_S = 24
MOST_PLUMES = 12
"""The nearest to the followed car. In a pack the rest would be lost in those."""
BEND_LAG_S = 0.12
LIT_FROM = 0.3
"""The wetness at which rain lights come on."""
PULSES_PER_S = 2.0


class Plumes:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._before: Frame | None = None
        self._pull: Points = np.zeros(0, np.complex128)
        """Each car's acceleration, which bends its plume along its path."""

    def update(self, frame: Frame) -> None:
        before, self._before = self._before, frame
        if before is None or jumped(before.time_s, frame.time_s):
            self._pull = np.zeros_like(frame.velocity)
        elif dt_s := frame.time_s - before.time_s:
            pull = (frame.velocity - before.velocity) / dt_s
            self._pull += (pull - self._pull) * closed(dt_s, BEND_LAG_S)

    def draw(self, frame: Frame, lens: Lens, here: Flags, followed: int) -> None:
        """Under the cars, so that none is ever hidden."""
        speeds = np.abs(frame.velocity)
        seen = lens.shows(lens.to_screen(frame.position), FULL_MPS * PLUME_S[-1] * lens.px_per_m)
        lifting = (speeds > SLOWEST_MPS) & (frame.surface == Surface.PAVEMENT.value)
        if not len(cars := np.flatnonzero(here & seen & lifting)):
            return
        nearest = np.argsort(np.abs(frame.position[cars] - frame.position[followed]))
        cars = cars[nearest[:MOST_PLUMES]]
        wet = min(frame.wetness / FULL_WETNESS, 1) ** 0.7
        velocity, speeds = frame.velocity[cars, None], speeds[cars, None]
        pull = self._pull[cars, None] if len(self._pull) else 0
        ago_s, onward = PLUME_S * (0.55 + 0.45 * wet), velocity / speeds
        spine = frame.position[cars, None] - onward * FROM_AXLE_M
        spine = spine - velocity * ago_s + pull * ago_s**2 / 2
        aside = onward * 1j * HALF_WIDTHS_M
        left, right = lens.to_screen(spine - aside).tolist(), lens.to_screen(spine + aside).tolist()
        strengths = THICKEST * wet * ((speeds[:, 0] - SLOWEST_MPS) / FULL_MPS).clip(0, 1) ** 0.6
        for car, (a, b, c), (d, e, f), strength in zip(
            cars.tolist(), left, right, strengths.tolist(), strict=True
        ):
            billow = (math.floor(frame.time_s * BILLOWS_PER_S) + 3 * car) % BILLOWS
            for half, corners in enumerate(((a, b, e, d), (b, c, f, e))):
                texture = self._canvas.cached(("plume", billow, half), partial(_mist, billow, half))
                self._canvas.tile(texture, corners, opacity=strength)

    def draw_lights(self, frame: Frame, lens: Lens, cars: Ints) -> None:
        if frame.wetness < LIT_FROM or not len(cars):
            return
        cars = cars[frame.out[cars] == 0]
        length_px = drawn_length_px(lens)
        back = np.exp(1j * (frame.heading[cars] + lens.angle)) * length_px * 0.5
        pixels = lens.to_screen(frame.position[cars]) - back
        pulses = np.cos(math.tau * PULSES_PER_S * frame.time_s + cars) * self._canvas.flashes
        for pixel, pulse in zip(pixels.tolist(), pulses.tolist(), strict=True):
            draw_glow(self._canvas, pixel, 0.34 * length_px, BRAKE_LIGHT, 0.75 + 0.25 * pulse)


def _mist(billow: int, half: int) -> pygame.Surface:
    """Half of a plume, from the car's end: two jets off the back tyres that merge and thin out."""
    along = np.linspace(0, 1, PLUME_PX[0])[:, None]
    across = np.linspace(-1, 1, PLUME_PX[1])
    jets = np.exp(-(((np.abs(across) - 0.52 + 0.25 * along) / (0.17 + 0.6 * along)) ** 2))
    body = np.maximum(jets, 0.6 * np.minimum(5 * along, 1)) * (1 - across**2) ** (0.4 + 2 * along)
    phase = math.tau * (3 * along**0.7 - billow / BILLOWS)
    swirl = np.sin(phase + 2.5 * np.sin(4 * across + 1)) + np.sin(2 * phase - 7 * across)
    thickness = body * np.minimum(16 * along, 1) * (1 - along) ** 0.9 * (0.9 + 0.09 * swirl)
    surface = pygame.Surface((PLUME_PX[0] // 2, PLUME_PX[1]), pygame.SRCALPHA)
    surface.fill(MIST)
    pygame.surfarray.pixels_alpha(surface)[:] = 255 * np.split(thickness.clip(0, 1), 2)[half]
    return surface
