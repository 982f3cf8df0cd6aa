"""The tip of the arrow that a move is chosen with: dragged, or moved by keys or a stick.

A tip has a setting, `across + along * 1j`, in its region's own units. Right raises `across` and
up raises `along`, whichever way the arrow points on the screen.
"""

import cmath
import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pygame

from game.input.actions import DIRECTIONS, Action, Press
from game.input.presses import REPEAT_EVERY_S
from game.ui.page import Page
from rules.arrays import Floats, Points
from sprites.camera import Lens

HELD_WITHIN_S = 1.5 * REPEAT_EVERY_S
"""Presses this close together come from a held key, and move the tip further and further."""
HASTE_PER_PRESS = 0.4
MOST_HASTE = 5
ARC_POINTS = 73
FINER = 16
"""A `Fan` seeks the nearest setting at this many places between two that it was given."""
_WAYS = {Action.LEFT: -1 + 0j, Action.RIGHT: 1 + 0j, Action.UP: 1j, Action.DOWN: -1j}


class TipRegion(Protocol):
    """Where a tip may go. Points are in metres."""

    @property
    def outline(self) -> Points: ...

    def held(self, setting: complex) -> complex:
        """The nearest setting that is allowed."""

    def place(self, setting: complex) -> complex: ...

    def setting_at(self, point: complex) -> complex:
        """The setting of the allowed place that is nearest to a point."""


@dataclass(frozen=True)
class Ring:
    """The tip may go any way: `across` is degrees clockwise from east, `along` metres."""

    centre: complex
    nearest_m: float
    furthest_m: float

    @property
    def outline(self) -> Points:
        circle: Points = np.exp(1j * np.linspace(0, math.tau, ARC_POINTS))
        return self.centre + circle * self.furthest_m

    def held(self, setting: complex) -> complex:
        return complex(setting.real % 360, min(max(setting.imag, self.nearest_m), self.furthest_m))

    def place(self, setting: complex) -> complex:
        return self.centre + cmath.rect(setting.imag, math.radians(setting.real))

    def setting_at(self, point: complex) -> complex:
        metres, angle = cmath.polar(point - self.centre)
        return self.held(complex(math.degrees(angle), metres))


@dataclass(frozen=True, eq=False)
class Fan:
    """A region from samples: `ends[i, j]` is the place of `across[i] + along[j] * 1j`."""

    across: Floats
    along: Floats
    """`across` and `along` are both in rising order."""
    ends: Points

    @property
    def outline(self) -> Points:
        ends = self.ends
        return np.concatenate((ends[:, 0], ends[-1, 1:], ends[-2::-1, -1], ends[0, -2::-1]))

    def held(self, setting: complex) -> complex:
        across = min(max(setting.real, self.across[0]), self.across[-1])
        return complex(across, min(max(setting.imag, self.along[0]), self.along[-1]))

    def place(self, setting: complex) -> complex:
        return complex(self._places(np.array([setting.real]), np.array([setting.imag]))[0, 0])

    def setting_at(self, point: complex) -> complex:
        across, along = _finer(self.across), _finer(self.along)
        gaps = np.abs(self._places(across, along) - point)
        row, column = divmod(int(gaps.argmin()), len(along))
        return complex(across[row], along[column])

    def _places(self, across: Floats, along: Floats) -> Points:
        columns = np.array([np.interp(along, self.along, row) for row in self.ends]).T
        return np.array([np.interp(across, self.across, each) for each in columns], complex).T


def _finer(samples: Floats) -> Floats:
    count = len(samples)
    return np.interp(np.linspace(0, count - 1, (count - 1) * FINER + 1), range(count), samples)


class ArrowTip:
    """Give it presses and `update`, and either raw events to `drag` or places to `move_to`."""

    def __init__(self, region: TipRegion, setting: complex, step: complex) -> None:
        """One press moves the setting by `step.real` across or `step.imag` along."""
        self.region, self.step = region, step
        self.setting = region.held(setting)
        self.dragging = False
        self._way, self._haste, self._rested_s = 0j, 1.0, math.inf

    @property
    def point(self) -> complex:
        return self.region.place(self.setting)

    def hold_within(self, region: TipRegion) -> None:
        self.region, self.setting = region, region.held(self.setting)

    def move_to(self, point: complex) -> None:
        self.setting = self.region.setting_at(point)

    def nudge(self, way: complex) -> None:
        """Move the tip by so many steps across and along."""
        by = complex(way.real * self.step.real, way.imag * self.step.imag)
        self.setting = self.region.held(self.setting + by)

    def press(self, press: Press) -> bool:
        """True if it was a direction: of the keys, the D-pad or the stick."""
        way = sum((_WAYS[action] for action in press & DIRECTIONS), 0j)
        if way:
            held = way == self._way and 0 < self._rested_s < HELD_WITHIN_S
            self._haste = min(self._haste + HASTE_PER_PRESS, MOST_HASTE) if held else 1.0
            self._way, self._rested_s = way, 0.0
            self.nudge(way * int(self._haste))
        return bool(way)

    def update(self, dt_s: float) -> None:
        self._rested_s += dt_s

    def drag(self, event: pygame.Event, lens: Lens, page: Page) -> bool:
        """True if the mouse moved the tip. A press on one of the page's spots does not grab it."""
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self.dragging = False
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            return False
        pixel = complex(*event.pos) * page.canvas.size[0] / page.canvas.window.size[0]
        if event.type == pygame.MOUSEBUTTONDOWN:
            covered = any(rect.collidepoint(pixel.real, pixel.imag) for rect, _ in page.spots)
            self.dragging = event.button == pygame.BUTTON_LEFT and not covered
        if self.dragging:
            self.move_to(lens.to_world(pixel))
        return self.dragging
