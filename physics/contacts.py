"""From the world's touches to collisions: one touch is one collision, however long it lasts."""

from collections.abc import Sequence

from msgspec import Struct

from physics.world import Touch
from rules.events import Contact

PARTED_S = 0.25
"""Two things that have been apart for this long can collide anew."""
FRESH_BLOW_MPH = 20
"""A car that scrapes along a wall and meets another one this hard has collided again."""


class OngoingContact(Struct):
    began_s: float
    last_s: float


Touches = dict[tuple[int, int], OngoingContact]
"""By the two cars' indexes, the lower first. Every wall is -1."""


def new_collisions(touches: Sequence[Touch], going_on: Touches, time_s: float) -> list[Touch]:
    """The touches that start a collision, hardest first. Brings `going_on` up to date."""
    for pair in [pair for pair, since in going_on.items() if time_s - since.last_s > PARTED_S]:
        del going_on[pair]
    fresh = []
    for touch in sorted(touches, key=lambda touch: -touch.closing_mph):
        low, high = sorted((touch.car, -1 if touch.other is None else touch.other))
        known = going_on.get((low, high))
        if known is None or (
            touch.closing_mph >= FRESH_BLOW_MPH and time_s - known.began_s > PARTED_S
        ):
            going_on[low, high] = OngoingContact(time_s, time_s)
            fresh.append(touch)
        else:
            known.last_s = time_s
    return fresh


def is_sideswipe(touch: Touch) -> bool:
    return not {touch.side, touch.other_side} & {"front", "back"}


def report(touch: Touch, weights_lb: Sequence[float], time_s: float) -> Contact:
    return Contact(
        time_s,
        touch.car,
        touch.side,
        weights_lb[touch.car],
        touch.closing_mph,
        touch.point.real,
        touch.point.imag,
        touch.other,
        touch.other_side,
        None if touch.other is None else weights_lb[touch.other],
        touch.material,
    )
