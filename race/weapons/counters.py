"""The counters on the road: where they lie, which cars are on them, and what they hide.

Each has a slot in fixed arrays, so a frame copies them whole and a replay stores only the changes.
"""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from physics.bodies import Bodies
from rules.arrays import Flags, Floats, Ints, Points
from rules.combat.counters import SMOKES, TYPES, Counter, CounterRules
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

MOST_COUNTERS = 256
"""With this many on the road, the oldest is swept up to make room for the next."""
_HALF_CAR_M = complex(CAR_LENGTH_M, CAR_WIDTH_M) / 2
_ACTS = np.array([bool(kind) and kind not in SMOKES for kind in Counter])
_OBSCURES = np.array([each.obscures for each in TYPES])
_IS_SMOKE = np.array([kind in SMOKES for kind in Counter])
_SLACK_S = 1e-6


class CounterState(Struct):
    """A race in which nobody can drop anything has no slots."""

    kind: Ints
    position: Points
    heading: Floats
    deck: Ints
    car: Ints
    """The car that laid it."""
    laid_s: Floats
    station_m: Floats
    """How far along its route that car was."""
    per_die: Ints
    """What special rounds add to each die of its damage."""

    @staticmethod
    def empty(slots: int) -> "CounterState":
        kind, deck, car, per_die = np.zeros((4, slots), np.intp)
        heading, laid_s, station_m = np.zeros((3, slots))
        position = np.zeros(slots, complex)
        return CounterState(kind, position, heading, deck, car, laid_s, station_m, per_die)


class Touch(NamedTuple):
    slot: int
    car: int
    crosses: bool
    """The car is on the counter, or its path leads over it. Otherwise it only passes near."""


class Counters:
    """Works on `state` in place. All else that it holds is rebuilt from that."""

    def __init__(self, state: CounterState, rules: CounterRules) -> None:
        self.state, self.rules = state, rules
        self._take_stock()

    def lay(
        self, kind: Counter, car: int, at: complex, heading: float, deck: int, time_s: float
    ) -> int:
        """Gives its slot."""
        state = self.state
        slot = int(np.where(state.kind, state.laid_s, -np.inf).argmin())
        state.kind[slot], state.car[slot], state.deck[slot] = kind, car, deck
        state.position[slot], state.heading[slot], state.laid_s[slot] = (
            at,
            heading % math.tau,
            time_s,
        )
        self._take_stock()
        return slot

    def remove(self, slots: Ints | int) -> None:
        self.state.kind[slots] = Counter.NONE
        self._take_stock()

    def expire(self, time_s: float) -> None:
        """Those whose time is up go, or turn into what they leave."""
        state = self.state
        if time_s + _SLACK_S >= self._next_gone_s:
            for slot in self.slots[self._gone_s <= time_s + _SLACK_S].tolist():
                if leaves := Counter.named(TYPES[state.kind.item(slot)].leaves):
                    state.laid_s[slot] = time_s
                state.kind[slot] = leaves
            self._take_stock()

    def is_ready(self, slot: int, time_s: float) -> bool:
        age_s = time_s - self.state.laid_s.item(slot)
        return age_s + _SLACK_S >= float(self.rules.ready_s[self.state.kind[slot]])

    def is_gone(self, slot: int, time_s: float) -> bool:
        return bool(self._gone_s[self.slots.searchsorted(slot)] <= time_s + _SLACK_S)

    def touches(self, bodies: Bodies, deck: Ints, since_s: float) -> list[Touch]:
        """Who has been on or near what, in the last `since_s`. A car on deck 0 touches nothing."""
        if not len(slots := self._acting):
            return []
        state, found = self.state, []
        half_step = bodies.velocity * (since_s / 2)
        midway = (bodies.position - half_step - self._acting_at) * self._acting_back
        reach_m, slack_m = self._reach_m, float(abs(half_step).max())
        close = abs(midway.real) < reach_m.real + slack_m
        close &= abs(midway.imag) < reach_m.imag + slack_m
        for row, car in zip(*(each.tolist() for each in close.nonzero()), strict=True):
            if not state.deck.item(slot := slots.item(row)) & deck.item(car):
                continue
            kind, heading = state.kind.item(slot), state.heading.item(slot)
            back = self._acting_back.item(row)
            now = (bodies.position.item(car) - self._acting_at.item(row)) * back
            velocity = bodies.velocity.item(car) * back
            half_m = self.rules.half_m.item(kind) + _box_of_car(bodies.heading.item(car) - heading)
            before, near_m = now - velocity * since_s, self.rules.near_m.item(kind) * (1 + 1j)
            if _stretch_within(before, now, half_m + near_m):
                onward = now + velocity / (abs(velocity) + 1) * 2 * CAR_LENGTH_M
                found.append(Touch(slot, car, bool(_stretch_within(before, onward, half_m))))
        return found

    def obscured_m(self, start: complex, end: complex, deck: int, time_s: float) -> float:
        """How much of a line passes through smoke, paint or burning oil. Overlaps count once."""
        covered = reached = 0.0
        for enters, leaves in sorted(self._clouds_on(start, end, deck, time_s)):
            covered, reached = covered + max(leaves - max(enters, reached), 0), max(reached, leaves)
        return covered * abs(end - start)

    def in_smoke(self, position: Points, deck: Ints) -> Flags | None:
        """The cars whose middles are under smoke. None if there is none on the road."""
        if not len(slots := self._smoke):
            return None
        state, column = self.state, slots[:, None]
        local = (position - state.position[column]) * np.exp(-1j * state.heading[column])
        half_m = self.rules.half_m[state.kind[column]]
        inside = (abs(local.real) < half_m.real) & (abs(local.imag) < half_m.imag)
        return np.asarray((inside & (state.deck[column] & deck > 0)).any(axis=0))

    def _clouds_on(
        self, start: complex, end: complex, deck: int, time_s: float
    ) -> Iterator[tuple[float, float]]:
        state, slots = self.state, self._obscuring
        half_m = self.rules.half_m[state.kind[slots]]
        close = abs(state.position[slots] - (start + end) / 2) < abs(half_m) + abs(end - start) / 2
        for slot, half in zip(slots[close].tolist(), half_m[close].tolist(), strict=True):
            unlit = TYPES[state.kind.item(slot)].burns and not self.is_ready(slot, time_s)
            if state.deck.item(slot) & deck and not unlit:
                at, back = state.position.item(slot), cmath.rect(1, -state.heading.item(slot))
                if stretch := _stretch_within((start - at) * back, (end - at) * back, half):
                    yield stretch

    def _take_stock(self) -> None:
        state, rules = self.state, self.rules
        self.slots = state.kind.nonzero()[0]
        """Those that are in use. It is a new array whenever a counter has come, gone or changed."""
        kind = state.kind[self.slots]
        self._gone_s = rules.gone_s(kind, state.laid_s[self.slots])
        self._next_gone_s = float(self._gone_s.min(initial=np.inf))
        self._acting, self._obscuring, self._smoke = (
            self.slots[wanted[kind]] for wanted in (_ACTS, _OBSCURES, _IS_SMOKE)
        )
        column = self._acting[:, None]
        near_m = rules.near_m[state.kind[column]] * (1 + 1j)
        self._acting_at, self._acting_back = (
            state.position[column],
            np.exp(-1j * state.heading[column]),
        )
        self._reach_m = rules.half_m[state.kind[column]] + near_m + abs(_HALF_CAR_M) * (1 + 1j)


def _box_of_car(turned: float) -> complex:
    """Half the length and width of the box that holds a car which is turned so far in it."""
    cos, sin, half = abs(math.cos(turned)), abs(math.sin(turned)), _HALF_CAR_M
    return complex(half.real * cos + half.imag * sin, half.real * sin + half.imag * cos)


def _stretch_within(start: complex, end: complex, half: complex) -> tuple[float, float] | None:
    """The shares of the way at which a line enters and leaves a box about 0, if it does."""
    enters, leaves, step = 0.0, 1.0, end - start
    for at, by, most in ((start.real, step.real, half.real), (start.imag, step.imag, half.imag)):
        if by:
            one, other = (-most - at) / by, (most - at) / by
            enters, leaves = max(enters, min(one, other)), min(leaves, max(one, other))
        elif abs(at) >= most:
            return None
    return (enters, leaves) if enters < leaves else None
