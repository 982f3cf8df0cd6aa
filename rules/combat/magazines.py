"""Which round a weapon fires next. A round is known by its place in `Weapon.load`."""

from collections.abc import Sequence

from rules.cars.design import Weapon
from rules.dice import Dice


def rounds_left(weapon: Weapon, shots: int, out_of_turn: Sequence[int]) -> list[int]:
    """The unspent rounds in loading order, given their number and those that were fired early."""
    unspent = [n for n in range(weapon.shots) if n not in out_of_turn]
    return unspent[max(len(unspent) - shots, 0) :]


def within_reach(weapon: Weapon, left: Sequence[int]) -> list[int]:
    """The rounds that could be next. A switch reaches any magazine, and a rotary any chamber."""
    magazines: dict[int, list[int]] = {}
    for n in left:
        magazines.setdefault(n // weapon.figures.shots, []).append(n)
    reached = list(magazines.items())[: None if weapon.switch else 1]
    return [n for place, its in reached for n in (its if weapon.rotary and not place else its[:1])]


def next_round(weapon: Weapon, left: Sequence[int], wanted: str | None, dice: Dice | None) -> int:
    """The first of the `wanted` kind within reach, or else what automatic fire would take.

    That is the first in loading order, unless a switch with no preset order throws for a magazine.
    """
    reach, load = within_reach(weapon, left), weapon.load
    if chosen := [n for n in reach if load[n] == wanted]:
        return chosen[0]
    if weapon.switch != "random" or dice is None:
        return left[0]
    firsts = list({n // weapon.figures.shots: n for n in reversed(reach)}.values())[::-1]
    return firsts[dice.pick(len(firsts))[0]]
