"""A 2d6 roll that is yet to be made, and its exact chance."""

from msgspec import Struct

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
"""How many of the 36 throws give each total."""
_CHANCES = tuple(sum(n for total, n in WAYS.items() if total >= needs) / 36 for needs in range(14))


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
    return Odds(rule, skill, counted, needs, _CHANCES[min(max(needs, 0), 13)])
