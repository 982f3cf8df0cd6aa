"""What a team may choose. `vehicle` and `target` index the state's vehicles."""

from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from rules.bounded import CarIndex
from store.vetting import index_into

Figure = Annotated[int, index_into(10_000)]
"""A stored count of points, hexes or turns."""


class IllegalMove(ValueError):
    """Its message is fit to show to a player."""


class Step(StrEnum):
    FORWARD = "F"
    BACK = "B"
    LEFT = "L"
    RIGHT = "R"


class Boost(Struct, frozen=True, tag="boost"):
    """Roll for the supercharger. Pass or fail, this vehicle drives next."""

    vehicle: int


class Drive(Struct, frozen=True, tag="drive"):
    """A vehicle's move; with no steps it stands still. `charge` is an enemy in the last hex."""

    vehicle: int
    steps: tuple[Step, ...] = ()
    charge: int | None = None


class Shot(Struct, frozen=True):
    weapon: Figure
    """An index into the design's weapons."""
    target: CarIndex


class Fire(Struct, frozen=True, tag="fire"):
    """The first shot names the main target. With no shots, the crew clears a jam if it has one."""

    vehicle: int
    shots: tuple[Shot, ...] = ()


Move = Boost | Drive | Fire
