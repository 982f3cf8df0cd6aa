"""A 2d6 roll that is yet to be made, and its exact chance."""

from msgspec import Struct

from rules.dice import chance_to_reach


class Odds(Struct, frozen=True):
    """`rule` is supercharger, skid, sideslip, mud, water, dodge, shot or charge."""

    rule: str
    skill: int
    modifiers: dict[str, int]
    needs: int
    chance: float


def odds(rule: str, skill: int, modifiers: dict[str, int]) -> Odds:
    needs = skill + sum(modifiers.values())
    counted = {name: value for name, value in modifiers.items() if value}
    return Odds(rule, skill, counted, needs, chance_to_reach(needs))
