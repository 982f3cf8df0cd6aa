"""The crash tables: what a car does when control is lost."""

from typing import Literal

from msgspec import Struct

from rules.dice import Dice
from rules.events import Crash
from rules.handling.control import BANDS, WORST_STATUS, band_at
from rules.tables import load_table

_EVEN_DIFFICULTY = 3
"""The D that adds nothing to a crash roll."""
_EVEN_CHANCE = 4


class CrashResult(Struct, frozen=True):
    up_to: int
    result: Literal["skid", "fishtail", "spin", "roll", "vault"]
    inches: float = 0.0
    loses_mph: float = 0.0
    degrees: float = 0.0
    then_table_1: bool = False


class _Tables(Struct):
    manoeuvre: tuple[CrashResult, ...]
    hazard: tuple[CrashResult, ...]
    tumbling_loses_mph: float
    tumbling_degrees: float


_TABLES = load_table(__file__, "crash.toml", _Tables)
TUMBLING_LOSES_MPH = _TABLES.tumbling_loses_mph
TUMBLING_DEGREES = _TABLES.tumbling_degrees

SPIN_ENDS_MPH = max(b.up_to_mph for b in BANDS if (b.need(WORST_STATUS) or 7) <= _EVEN_CHANCE)
"""On the table a check at the worst status ends a spin. No dice are thrown while a result plays,
so here it ends at the speed where that check becomes an even chance."""


class ControlLoss(Struct, frozen=True):
    """How control was lost."""

    speed_mph: float
    difficulty: int
    skill: int


def crash_roll(
    dice: Dice, time_s: float, car: int, loss: ControlLoss, table: Literal[1, 2]
) -> tuple[Crash, CrashResult]:
    thrown = dice.roll(2)
    modifiers = {
        "speed": band_at(loss.speed_mph).crash,
        "difficulty": loss.difficulty - _EVEN_DIFFICULTY,
        "driver skill": -loss.skill,
    }
    total = sum(thrown) + sum(modifiers.values())
    rows = _TABLES.manoeuvre if table == 1 else _TABLES.hazard
    outcome = next((row for row in rows if total <= row.up_to), rows[-1])
    return Crash(time_s, car, f"crash table {table}", thrown, modifiers, outcome.result), outcome
