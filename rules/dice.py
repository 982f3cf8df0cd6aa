"""Seeded dice. Their whole state is two numbers, so it is saved with a race."""

import hashlib

from msgspec import Struct

from rules.bounded import Seed

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
"""How many of the 36 throws of two dice give each total."""
_CHANCES = tuple(sum(n for total, n in WAYS.items() if total >= needs) / 36 for needs in range(14))
_BLANK = hashlib.blake2b(digest_size=8)
"""Only ever copied, which is quicker than making one."""


def chance_to_reach(needs: int) -> float:
    """The chance that two dice come to `needs` or more."""
    return _CHANCES[min(max(needs, 0), 13)]


class Dice(Struct):
    seed: Seed
    thrown: int = 0

    def die(self) -> int:
        self.thrown += 1
        throw = _BLANK.copy()
        throw.update(b"%d/%d" % (self.seed, self.thrown))
        return int.from_bytes(throw.digest()) % 6 + 1

    def pick(self, options: int) -> tuple[int, tuple[int, ...]]:
        """One of so many, all equally likely, and the dice that chose it.

        Dice that would favour the first few are thrown again.
        """
        count = next(n for n in range(options) if 6**n >= options)
        while True:
            dice = self.roll(count)
            number = sum((die - 1) * 6**place for place, die in enumerate(dice))
            if (chosen := number // (6**count // options)) < options:
                return chosen, dice

    def roll(self, count: int) -> tuple[int, ...]:
        if count == 2:
            return self.die(), self.die()
        return tuple([self.die() for _ in range(count)])
