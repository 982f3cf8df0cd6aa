"""When lightning strikes in a storm, for the eye and the ear alike."""

import math

STRIKE_EVERY_S = 11.0
STRIKE_S = 0.22
GOLDEN = 0.618034


def strike_at(time_s: float, seed: int) -> float:
    """The time of the latest strike. There is one in the first half of each spell."""

    def strike_in(spell: int) -> float:
        return (spell + (spell * spell + seed % 1000) * GOLDEN % 1 / 2) * STRIKE_EVERY_S

    spell = math.floor(time_s / STRIKE_EVERY_S)
    return strike_in(spell if strike_in(spell) <= time_s else spell - 1)


def flash_at(time_s: float, seed: int) -> float:
    """The brightness, from 1 at a strike to 0 when its light has gone."""
    return max(1 - (time_s - strike_at(time_s, seed)) / STRIKE_S, 0)
