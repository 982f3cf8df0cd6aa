"""The seed of a race for which the player has named none."""

import secrets

SEEDS = 1_000_000
"""Few enough that one is easy to type again."""


def fresh_seed() -> int:
    return secrets.randbelow(SEEDS)


def given_or_fresh(seed: int | None) -> int:
    return fresh_seed() if seed is None else seed
