"""Pit stops: what a crew can do, and how long it takes."""

from msgspec import Struct

from rules.terrain import Tyres


class Service(Struct, frozen=True):
    """What a car is to have done at a stop."""

    tyres: Tyres | None = None
    """A new set of these."""
    brakes: bool = False
    fuel_gal: float = 0.0
    """To add, as far as the tank has room."""
    ammunition: bool = False
    wings: bool = False
