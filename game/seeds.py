"""The seed of a race for which the player has named none."""

from random import Random

SEEDS = 1_000_000
"""Seeds are few enough that one is easy to type again."""
SOURCE = Random()
"""The game's only chance that no seed decides. The tests seed it."""


def fresh_seed() -> int:
    return SOURCE.randrange(SEEDS)


def given_or_fresh(seed: int | None) -> int:
    return fresh_seed() if seed is None else seed
