"""The plain state of a race's dropped weapons."""

import numpy as np
from msgspec import Struct

from maps.course import MAX_CARS
from race.frames.frame import NEVER_S
from race.weapons.counters import MOST_COUNTERS, CounterState
from rules.arrays import Floats, Ints
from rules.bounded import CarIndex, Tally
from rules.terrain import Gear, Surface, Tyres, footing

_DIFFICULTY = np.array([footing(each, Gear.WHEELED, Tyres.PLAIN).difficulty for each in Surface])
_SLACK_S = 1e-6


class Slicks(Struct):
    """The oil or ice that each car last met, and until when it is on the tyres."""

    surface: Ints
    until_s: Floats

    def has(self, car: int, time_s: float) -> bool:
        return self.until_s.item(car) > time_s - _SLACK_S

    def meet(self, car: int, surface: Surface, time_s: float, clings_s: float) -> bool:
        """Whether it is worse than what the car had. Of oil and ice, the worse counts."""
        had = self.surface.item(car) if self.has(car, time_s) else Surface.PAVEMENT
        if _DIFFICULTY[surface] >= _DIFFICULTY[had]:
            self.surface[car], self.until_s[car] = surface, time_s + clings_s
        return bool(_DIFFICULTY[surface] > _DIFFICULTY[had])

    def over(self, ground: Ints, time_s: float) -> Ints:
        """What each car drives on: the ground, or its slick if that is worse."""
        worse = _DIFFICULTY[self.surface] > _DIFFICULTY[ground]
        return np.where(worse & (self.until_s > time_s - _SLACK_S), self.surface, ground)


class Heat(Struct):
    """A fire modifier that counts again in so many more turns."""

    car: CarIndex
    modifier: Tally
    turns: Tally


class DropState(Struct):
    counters: CounterState
    passes: dict[Tally, float]
    """By `pass_key`, each car that is on or near a counter, and when that last acted on it."""
    slicks: Slicks
    painted_s: Floats
    """The time until which each car has paint on it."""
    burst_s: Floats
    """When each AI driver last began to drop."""
    struck_s: Floats
    """When a counter last damaged each car."""
    lingering: list[Heat] = []

    @staticmethod
    def fresh(count: int, *, in_use: bool) -> "DropState":
        until_s, painted_s, burst_s, struck_s = np.full((4, count), NEVER_S)
        slicks = Slicks(np.zeros(count, np.intp), until_s)
        counters = CounterState.empty(MOST_COUNTERS * in_use)
        return DropState(counters, {}, slicks, painted_s, burst_s, struck_s)


def pass_key(slot: int, car: int) -> int:
    return slot * MAX_CARS + car
