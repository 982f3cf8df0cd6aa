"""Names and colours for the characters on the grid."""

import math
import random
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.cars.spec import CarSpec, Colour, Livery

_NAMES = """
Alder Basalt Cinder Dart Ember Flint Gale Harrow Ibis Jasper Kestrel Lark Merlin Nettle Onyx Pike
Quill Rook Sable Talon Umber Vesper Wren Yarrow Zephyr Bramble Comet Dune Falcon Garnet Heron Indigo
Juniper Lynx Marten Nova Osprey Petrel Raven Swift
"""
_DARK_TRIM: Colour = (30, 32, 40)
_SPARE_TRIMS: tuple[Colour, ...] = (
    (255, 214, 64),
    (64, 224, 240),
    (255, 120, 200),
    (130, 235, 90),
    _DARK_TRIM,
    (255, 140, 40),
)
_SPARE_BODIES: tuple[Colour, ...] = (
    (150, 84, 255),
    (150, 235, 50),
    (90, 225, 255),
    (255, 130, 205),
    (248, 248, 248),
    (47, 110, 245),
    (255, 215, 28),
    (20, 175, 110),
    (229, 32, 42),
    (255, 127, 23),
    (225, 30, 190),
    (190, 160, 120),
    (40, 40, 200),
    (130, 135, 0),
    (145, 20, 100),
)
"""Those that stand out best from asphalt come first."""
TOO_ALIKE = 200.0
"""Nearer than this by `contrast`, as orange is to red, two small cars may be confused."""


def driver_names(count: int, chance: random.Random) -> list[str]:
    """Call signs, all different."""
    return chance.sample(_NAMES.split(), count)


def contrast(one: Colour, other: Colour) -> float:
    """The "redmean" distance between two colours, from 0 to about 765."""
    redness = (one[0] + other[0]) / 512
    red, green, blue = one[0] - other[0], one[1] - other[1], one[2] - other[2]
    return math.sqrt((2 + redness) * red**2 + 4 * green**2 + (3 - redness) * blue**2)


def liveries(cars: Sequence[CarSpec], people: Sequence[bool]) -> list[Livery]:
    """Each design's own colours, with another trim on each further car.

    People pick first, and any later car that looks like a person's gets another body colour. So
    does every further car in a field of one design.
    """
    painted = [car.look.livery for car in cars]
    one_design = len(set(painted)) == 1
    bodies = [livery.body for livery in painted]
    reserved: list[Colour] = []
    seen: Counter[Livery] = Counter()
    for slot in sorted(range(len(cars)), key=lambda slot: not people[slot]):
        own = painted[slot]
        if _nearest(own.body, reserved) < TOO_ALIKE or (one_design and seen):
            body = _spare_body(reserved, bodies)
            bodies.append(body)
            trim = own.trim if contrast(own.trim, body) >= TOO_ALIKE else _DARK_TRIM
            own = replace(own, body=body, trim=trim)
        trims = [trim for trim in _SPARE_TRIMS if trim != own.trim]
        painted[slot] = replace(own, trim=trims[(seen[own] - 1) % len(trims)]) if seen[own] else own
        seen[own] += 1
        if people[slot]:
            reserved.append(own.body)
    return painted


def _spare_body(reserved: Sequence[Colour], used: Sequence[Colour]) -> Colour:
    """The first of the least used that is unlike any person's and, if it can be, any rival's."""

    def merit(body: Colour) -> tuple[float, int, bool]:
        fresh = _nearest(body, used) >= TOO_ALIKE / 2
        return min(_nearest(body, reserved), TOO_ALIKE), -used.count(body), fresh

    return max(_SPARE_BODIES, key=merit)


def _nearest(body: Colour, others: Sequence[Colour]) -> float:
    return min((contrast(body, other) for other in others), default=math.inf)
