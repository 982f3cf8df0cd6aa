"""The kinds of corner that a lap is composed of. Each is given as a right-hander."""

from collections.abc import Callable
from typing import NamedTuple

from maps.generator.chance import Chance, Span


class Bend(NamedTuple):
    degrees: float
    """Positive to the right."""
    radius_m: float
    then_m: float = 0.0
    """The straight that follows it."""


class Corner(NamedTuple):
    bends: tuple[Bend, ...]
    give: float = 0.0
    """The share by which its angles may open or close, so that the lap comes full circle."""

    @property
    def degrees(self) -> float:
        return sum(bend.degrees for bend in self.bends)

    def turned(self, by: float) -> "Corner":
        """With its angles multiplied: by -1 it is a left-hander."""
        bends = tuple(bend._replace(degrees=bend.degrees * by) for bend in self.bends)
        return self._replace(bends=bends)


CornerKind = Callable[[Chance], Corner]


def _plain(degrees: Span, radius_m: Span, give: float) -> CornerKind:
    def corner(chance: Chance) -> Corner:
        return Corner((Bend(chance.between(*degrees), chance.between(*radius_m)),), give)

    return corner


hairpin = _plain((155, 180), (27, 34), 0.06)
slow = _plain((70, 120), (28, 48), 0.25)
medium = _plain((55, 110), (55, 90), 0.3)
sweeper = _plain((60, 125), (120, 200), 0.3)
kink = _plain((20, 38), (160, 280), 0.3)
carousel = _plain((175, 225), (70, 100), 0.1)
bowl = _plain((190, 230), (58, 72), 0.1)
banking = _plain((70, 150), (150, 290), 0.35)
square = _plain((90, 90), (20, 24), 0)
diagonal = _plain((45, 45), (30, 45), 0)
crescent = _plain((90, 90), (80, 130), 0)
runway_end = _plain((115, 150), (30, 42), 0.15)


def chicane(chance: Chance) -> Corner:
    degrees, radius_m = chance.between(50, 70), chance.between(24, 32)
    return Corner((Bend(degrees, radius_m, 16), Bend(-degrees, radius_m)))


def bus_stop(chance: Chance) -> Corner:
    into, out = chicane(chance).bends
    return Corner(
        (
            into,
            out._replace(then_m=chance.between(30, 60)),
            out._replace(then_m=16),
            into._replace(then_m=0),
        )
    )


def esses(chance: Chance) -> Corner:
    """Three to five bends, which tighten or open as they go."""
    count, radius_m = chance.pick((3, 4, 5)), chance.between(65, 100)
    growth = chance.between(0.86, 1.1)
    shares = [0.6, *[1.0] * (count - 2), 0.7]
    bends = (
        Bend((-1) ** at * share * chance.between(70, 100), radius_m * growth**at)
        for at, share in enumerate(shares)
    )
    return Corner(tuple(bends), 0.15)


def wiggle(chance: Chance) -> Corner:
    """Esses for loose ground: short and tight."""
    angles = (chance.between(40, 60), -chance.between(75, 105), chance.between(40, 70))
    return Corner(tuple(Bend(degrees, chance.between(36, 50)) for degrees in angles), 0.15)


def tightening(chance: Chance) -> Corner:
    entry = Bend(chance.between(45, 75), chance.between(120, 170))
    return Corner((entry, Bend(chance.between(70, 105), chance.between(32, 44))), 0.15)


def opening(chance: Chance) -> Corner:
    """Its long exit leads on to a straight."""
    return Corner(tightening(chance).bends[::-1], 0.15)


def double_apex(chance: Chance) -> Corner:
    first = Bend(chance.between(65, 95), chance.between(32, 48), chance.between(40, 80))
    return Corner((first, Bend(chance.between(65, 95), chance.between(32, 48))), 0.15)


def switchbacks(chance: Chance) -> Corner:
    """Two or three hairpins, one above the other."""
    count, leg_m = chance.pick((2, 3)), chance.between(60, 130)
    bends = (
        Bend((-1) ** at * chance.between(160, 176), 31, leg_m * (at < count - 1))
        for at in range(count)
    )
    return Corner(tuple(bends))
