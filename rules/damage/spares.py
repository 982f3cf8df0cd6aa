"""The house rule `spare_cars`: what a team's spare is like, and what sending it costs."""

from msgspec import Struct

from rules.cars.spec import CarSpec
from rules.damage.condition import Condition
from rules.damage.fresh import fresh
from rules.wear import shod

JOINS_AFTER_S = 4.8
COSTS_S = 6.5
"""About what a wreck costs in all, as the spare has to get up to speed."""
REFUELLING_PENALTY_S = 30.0
"""It is more than a pit stop costs, so that running dry is no way to refuel."""


def spare_for(spec: CarSpec, wreck: Condition) -> Condition:
    """A whole car, but with the wreck's wear and fuel, so that it saves no pit stop."""
    spare = fresh(shod(spec, wreck.compound), wreck.fuel_gal + wreck.spilt_gal)
    spare.compound, spare.brake_wear = wreck.compound, wreck.brake_wear
    spare.front_wear, spare.back_wear = wreck.front_wear, wreck.back_wear
    return spare


def replace_with_spare(spec: CarSpec, condition: Condition) -> bool:
    """Change the condition in place. True if it had burnt all its fuel, and so gets a full tank."""
    refuelled = not condition.fuel_gal + condition.spilt_gal
    spare = spare_for(spec, condition)
    for name, part in condition.parts.items():
        _overwrite(part, spare.parts[name])
    spare.parts = condition.parts
    _overwrite(condition, spare)
    return refuelled


def _overwrite(old: Struct, new: Struct) -> None:
    for name in old.__struct_fields__:
        setattr(old, name, getattr(new, name))
