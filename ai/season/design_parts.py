"""The parts that the AI's designers choose from, as read from office.toml."""

from msgspec import Struct

from rules.cars.design import CrewMember, Weapon, Wheels
from rules.tables import load_table


class Tuning(Struct, frozen=True):
    build: str
    mods: tuple[str, ...] = ()


class Armament(Struct, frozen=True):
    odds: int = 0
    crew: tuple[CrewMember, ...] = (CrewMember("driver"),)
    weapons: tuple[Weapon, ...] = ()
    accessories: tuple[str, ...] = ()


class _DesignTable(Struct, frozen=True):
    engines: tuple[Tuning, ...]
    bodies: tuple[tuple[str, str], ...]
    """Each with its aerodynamics."""
    faces: dict[str, int]
    wheels: tuple[Wheels, ...]
    armaments: tuple[Armament, ...]


OFFICE = load_table(__file__, "office.toml", _DesignTable)
