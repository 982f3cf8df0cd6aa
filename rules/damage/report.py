"""What one cause of damage did to one car."""

from typing import Literal

from msgspec import Struct

from rules.phrases import Phrase


class DamageStep(Struct, frozen=True):
    """`took` and `halved` are in the tabletop's points, whatever the damage multiplier."""

    part: str
    """The part's name, as a player sees it."""
    took: int = 0
    halved: int = 0
    """What a wall, a ramplate, a cage, the survival cell, a seat or impact armour took away."""
    id: str | None = None
    """The part's id, if it has damage points."""
    lost: int = 0
    """The points that came off it. Its material and the multiplier set this apart from `took`."""
    left: int | None = None


class Throw(Struct, frozen=True):
    """Dice were thrown, or a rule decided without them."""

    rule: Phrase
    dice: tuple[int, ...]
    modifiers: dict[str, int]
    result: Phrase

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(self.modifiers.values())


class Hazard(Struct, frozen=True):
    cause: Phrase
    difficulty: int
    worst_status: bool = False
    """Handling status drops to the bottom of the control table."""


class Shed(Struct, frozen=True):
    """Something now lies on the track. All but debris are obstacles."""

    kind: Literal["wheel", "wing", "debris", "obstacle"]
    part: str | None = None


class DamageReport(Struct):
    """`dealt` is the sum of the steps' `took` and `halved`, and of `passed`."""

    cause: Phrase
    dealt: int = 0
    steps: list[DamageStep] = []
    passed: int = 0
    """What came out on the far side, or was lost on a tyre."""
    rolls: list[Throw] = []
    hazards: list[Hazard] = []
    """Not the hazard of a collision itself, which comes from the change of speed."""
    shed: list[Shed] = []
    news: list[Phrase] = []
    """Each loss that a player would notice."""
    crashes: bool = False
    """A second corner has lost its wheel: the car rolls on crash table 1 at once."""
    exploded: bool = False
    """Every car within `turn.BLAST_M` suffers `gunfire.blast`."""
    written_off: Phrase | None = None
    """The reason, if this is what wrote the car off."""

    @property
    def lost(self) -> int:
        """The damage points that the car lost in all."""
        return sum(step.lost for step in self.steps)
