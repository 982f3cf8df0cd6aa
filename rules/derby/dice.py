"""The d4 and the d20, thrown fairly with the game's six-sided dice."""

from rules.dice import Dice


def throw(dice: Dice, sides: int) -> int:
    """Up to six sides, a face too high is thrown again. More sides are counted in fours."""
    if sides > 6:
        return 4 * (throw(dice, sides // 4) - 1) + throw(dice, 4)
    while (face := dice.die()) > sides:
        pass
    return face
