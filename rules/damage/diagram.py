"""A car's parts as a display needs them."""

from msgspec import Struct

from rules.damage.condition import Condition, Part, PartKind


class Gauge(Struct, frozen=True, array_like=True):
    id: str
    name: str
    kind: PartKind
    place: str
    """As `Part.place`."""
    share: float
    """What is left of it, from 0 to 1."""
    off: bool
    """It has left the car."""


def diagram(condition: Condition) -> tuple[Gauge, ...]:
    """Every part that has points when new, from the outside in. One car's order never changes."""
    return tuple(_gauge(part) for part in condition.parts.values() if part.full)


def _gauge(part: Part) -> Gauge:
    share = max(part.left - part.carry, 0) / part.full
    return Gauge(part.id, part.name, part.kind, part.place, share, part.off)
