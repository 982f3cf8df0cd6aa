"""The start lights: five come on, one by one, and all go out after a pause that nobody knows."""

from physics.controls import TICKS_PER_S
from race.frames.frame import START_LIGHTS
from rules.dice import Dice

SETTLE_TICKS = TICKS_PER_S
LIGHT_TICKS = TICKS_PER_S // 2
PAUSE_TICKS_PER_PIP = 8


def grid_ticks(dice: Dice) -> int:
    return SETTLE_TICKS + START_LIGHTS * LIGHT_TICKS + dice.die() * PAUSE_TICKS_PER_PIP


def lights_lit(ticks_on_grid: int) -> int:
    return min(max((ticks_on_grid - SETTLE_TICKS) // LIGHT_TICKS + 1, 0), START_LIGHTS)
