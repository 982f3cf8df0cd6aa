"""What the rows of the parts tables have in common."""

from msgspec import Struct


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Part(Row, frozen=True):
    cost: float = 0
    weight_lb: float = 0
    spaces: float = 0
    dp: int = 0
    """Damage points."""
    handling_class: int = 0


class CostAndWeightFactor(Row, frozen=True):
    cost_x: float = 1
    weight_x: float = 1
