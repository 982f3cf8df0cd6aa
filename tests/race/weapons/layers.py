"""Cars with dropped weapons, for tests and benchmarks."""

from functools import cache

from msgspec.structs import replace

from rules.cars.design import Weapon
from tests.race.scenes import spec_named


@cache
def layer(*weapons):
    """An F1 car in plain armour, with only these weapons. One that is just named is at the back."""
    fitted = tuple(Weapon(each, "back") if isinstance(each, str) else each for each in weapons)
    spec = spec_named("mclaren")
    armour = replace(spec.design.armour, material="plastic")
    return replace(spec, design=replace(spec.design, weapons=fitted, armour=armour))
