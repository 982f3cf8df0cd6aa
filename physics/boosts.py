"""What boosters, surges, a pushed plant and jump jets do to a car's motion."""

import cmath
from enum import IntEnum

from msgspec import Struct

from physics.controls import TICK_S
from rules.bounded import Amount
from rules.cars import boosts
from rules.units import INCH_M

_AT_TOP_MPS = 0.01


class Burn(IntEnum):
    """What is driving a car beyond its figures. Replays hold these numbers."""

    NONE = 0
    ROCKET_BOOSTER = 1
    BRAKING_BOOSTER = 2
    CAPACITORS = 3
    NITROUS_OXIDE = 4
    PLANT = 5

    @property
    def label(self) -> str:
        """Its name in the parts tables, and in the Use list."""
        return self.name.lower().replace("_", "-")

    @staticmethod
    def named(label: str) -> "Burn":
        return Burn[label.upper().replace("-", "_")]


class Thrust(Struct):
    burn: Burn
    mps2: float
    until_s: float
    over_top_mps: float = 0.0
    """How far a surge raises the top speed."""

    def speed_mps(
        self, was_mps: float, driven_mps: float, throttle: float, top_mps: float, drive_mps2: float
    ) -> float:
        """The next speed of a car that the pedals alone would take to `driven_mps`."""
        if self.burn in (Burn.ROCKET_BOOSTER, Burn.BRAKING_BOOSTER):
            return max(driven_mps + self.mps2 * TICK_S, 0.0)
        at_top = was_mps > top_mps - _AT_TOP_MPS
        if self.burn is Burn.PLANT:
            return was_mps + self.mps2 * TICK_S if at_top and throttle else driven_mps
        own_mps = was_mps + drive_mps2 * throttle * TICK_S if at_top and throttle else driven_mps
        surged_mps = min(own_mps + self.mps2 * throttle * TICK_S, top_mps + self.over_top_mps)
        return max(surged_mps, driven_mps)


class Hop(Struct):
    """A jump on jets. The car keeps its velocity, and meets nothing but walls."""

    peak_inches: Amount
    flown_s: Amount = 0.0
    flown_m: Amount = 0.0

    @property
    def over(self) -> bool:
        return self.flown_s > boosts.jump_s(self.peak_inches) - TICK_S / 2

    @property
    def height_m(self) -> float:
        """The rules go up and down in even steps, and this rounds them into an arc."""
        inches = boosts.height_inches(self.peak_inches, self.flown_s)
        return inches * (2 - inches / self.peak_inches) * INCH_M if inches else 0.0

    def fly(self, velocity: complex) -> None:
        self.flown_s += TICK_S
        self.flown_m += abs(velocity) * TICK_S


def at_speed(velocity: complex, heading: float, speed_mps: float) -> complex:
    """The velocity with this speed. From rest it follows the nose."""
    return velocity / abs(velocity) * speed_mps if velocity else cmath.rect(speed_mps, heading)
