"""The control table: which handling status is safe at which speed, and the roll beyond it."""

from functools import cache

import numpy as np
from msgspec import Struct

from rules.arrays import Floats
from rules.dice import Dice
from rules.events import ControlRoll
from rules.tables import load_table

BAND_MPH = 10
WORST_STATUS = -6
_EDGE_MPH = 1e-6
"""Keeps a car at exactly 210 mph in the 210 band, whatever the rounding of its speed."""


class Band(Struct, frozen=True):
    up_to_mph: int
    rolls_from: int
    needs: tuple[int, ...]
    crash: int

    def need(self, status: int) -> int | None:
        """The lowest die that keeps control: 1 if it is safe, None if nothing does."""
        past = self.rolls_from - max(status, WORST_STATUS)
        if past < 0:
            return 1
        return self.needs[past] if past < len(self.needs) else None


class _Table(Struct):
    bands: tuple[Band, ...]


BANDS = load_table(__file__, "control.toml", _Table).bands
_LOWEST_SAFE = np.array([band.rolls_from + 0.5 for band in BANDS])
_BAND_ENDS_MPH = np.arange(1, len(BANDS)) * BAND_MPH + _EDGE_MPH
SAFE_STEPS_MPH = _BAND_ENDS_MPH[np.diff(_LOWEST_SAFE) != 0]
"""The speeds at which `lowest_safe_status` changes."""


def band_at(speed_mph: float) -> Band:
    return BANDS[min(int((speed_mph - _EDGE_MPH) / BAND_MPH), len(BANDS) - 1)]


def lowest_safe_status(speed_mph: Floats) -> Floats:
    """The lowest status, before it is rounded to nearest, at which no dice are rolled."""
    return _LOWEST_SAFE[_BAND_ENDS_MPH.searchsorted(speed_mph, "right")]


@cache
def safe_speed_mph(handling_class: int) -> int:
    """The highest speed at which a car that does nothing difficult needs no roll."""
    return max(
        (band.up_to_mph for band in BANDS if handling_class > band.rolls_from), default=BAND_MPH
    )


def control_roll(
    dice: Dice, time_s: float, car: int, speed_mph: float, status: int, causes: dict[str, int]
) -> ControlRoll:
    needs = band_at(speed_mph).need(status)
    thrown = () if needs is None else dice.roll(1)
    kept = needs is not None and thrown[0] >= needs
    result = "kept" if kept else "lost"
    status = max(status, WORST_STATUS)
    return ControlRoll(
        time_s, car, "control table", thrown, causes, result, speed_mph, status, needs
    )
