"""The seed of a race for which the player has named none."""

import secrets

SEEDS = 1_000_000
"""Few enough that one is easy to type again."""


def fresh_seed() -> int:
    return secrets.randbelow(SEEDS)
