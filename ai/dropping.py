"""When an AI driver drops something, and what each thing is worth to one who would miss it."""

from collections.abc import Sequence
from typing import NamedTuple

from ai.characters import TRAITS, Character
from ai.levels import Level, by_level
from rules.combat.counters import SMOKES, TYPES, Counter

WAITS_S = by_level(slowest=18.0, rookie=12.0, pro=8.0, ace=7.0)
"""The least time from one burst to the next."""
WINDOW_S = by_level(slowest=3.0, rookie=2.5, pro=1.6, ace=1.4)
"""A chaser may arrive this long after a counter is ready. The later, the easier it is to miss."""
BURST_S = 0.3
"""The button is held this long, and longer by one who is quick on the trigger."""
PATIENCE = 2.0
"""All but rookies keep mines for a corner, until they have waited so many times over."""
DANGER_S = {
    Counter.MINES: 1.0,
    Counter.SPEAR_MINES: 1.0,
    Counter.SPIKES: 0.8,
    Counter.OIL: 0.3,
    Counter.ICE: 0.5,
    Counter.FLAMING_OIL: 0.9,
    Counter.SMOKE: 0.02,
    Counter.PAINT: 0.1,
    Counter.FLAME_CLOUD: 0.9,
    Counter.SMOKE_STREAM: 0.02,
    Counter.FLAME_STREAM: 0.9,
}
"""The time that a driver would give up to miss each."""


class Chaser(NamedTuple):
    behind_s: float
    aiming: bool
    """It has the driver in its sights."""


def wait_s(level: Level, character: Character) -> float:
    return WAITS_S[level] * TRAITS[character].steadies


def burst_s(character: Character) -> float:
    return BURST_S / TRAITS[character].steadies


def is_worth_dropping(
    kind: Counter,
    level: Level,
    chasers: Sequence[Chaser],
    ready_s: float,
    waits: float,
    *,
    cornering: bool,
) -> bool:
    """`waits` is the time since the last burst, as a multiple of the driver's `wait_s`."""
    if kind in (*SMOKES, Counter.PAINT):
        return any(chaser.aiming for chaser in chasers)
    if not any(0 < chaser.behind_s - ready_s < WINDOW_S[level] for chaser in chasers):
        return False
    if TYPES[kind].surface and not TYPES[kind].burns:
        return cornering
    return cornering or waits >= PATIENCE or level.nearest is Level.ROOKIE
