"""Names and colours for the characters on the grid."""

import random
from collections import Counter
from collections.abc import Sequence

from rules.cars.spec import CarSpec, Colour, Livery

_NAMES = """
Alder Basalt Cinder Dart Ember Flint Gale Harrow Ibis Jasper Kestrel Lark Merlin Nettle Onyx Pike
Quill Rook Sable Talon Umber Vesper Wren Yarrow Zephyr Bramble Comet Dune Falcon Garnet Heron Indigo
Juniper Lynx Marten Nova Osprey Petrel Raven Swift
"""
_SPARE_TRIMS: tuple[Colour, ...] = (
    (255, 214, 64),
    (64, 224, 240),
    (255, 120, 200),
    (130, 235, 90),
    (30, 32, 40),
    (255, 140, 40),
)


def driver_names(count: int, chance: random.Random) -> list[str]:
    """Call signs, all different."""
    return chance.sample(_NAMES.split(), count)


def liveries(cars: Sequence[CarSpec], first: Sequence[bool]) -> list[Livery]:
    """Each design's own colours, with another trim on each further car. `first` cars pick first."""
    seen: Counter[Livery] = Counter()
    painted = [car.look.livery for car in cars]
    for slot in sorted(range(len(cars)), key=lambda slot: not first[slot]):
        own = painted[slot]
        if seen[own]:
            painted[slot] = Livery(own.body, _SPARE_TRIMS[(seen[own] - 1) % len(_SPARE_TRIMS)])
        seen[own] += 1
    return painted
