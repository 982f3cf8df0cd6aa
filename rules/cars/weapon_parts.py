"""The rows for weapons, their rounds, and the turrets, platforms and pods that hold them."""

from typing import Literal

from rules.cars.rows import CostAndWeightFactor, Part

CounterKind = Literal[
    "mines",
    "spear-mines",
    "spikes",
    "oil",
    "flaming-oil",
    "ice",
    "smoke",
    "paint",
    "flame-cloud",
    "smoke-stream",
    "flame-stream",
]
"""What a dropped weapon leaves on the road."""


class WeaponType(Part, frozen=True, kw_only=True):
    to_hit: int = 0
    damage: tuple[int, int] = (0, 0)
    family: Literal["gun", "rocket", "laser", "targeting", "dropped"] = "gun"
    shots: int = 0
    """Lasers have none: they run on a battery or a plant."""
    shot: Part = Part()
    burst: bool = False
    """It fires shells, which wear metal armour as rockets do."""
    fire_modifier: int = 0
    drops: CounterKind | None = None
    discharger: bool = False
    """It sits outside the armour, and is lost with it."""
    flammable: bool = False
    """A hit may set it alight, as it may an engine."""

    @property
    def volatile(self) -> bool:
        """It may explode in a burning car."""
        return self.family == "rocket" or self.flammable


class Rounds(CostAndWeightFactor, frozen=True):
    damage_per_die: int = 0
    fits: tuple[str, ...] = ()
    """The weapons that fire them. Every weapon fires those that name none."""


class Housing(Part, frozen=True, kw_only=True):
    holds: int
    """Spaces of weapons."""
