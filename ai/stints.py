"""The quickest way to divide the laps that are left into stints, by dynamic programming.

Every gallon that a race needs takes as long to put in whenever it goes in, so a stop is charged
only for the time that it takes beyond its fuel.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from rules.arrays import Floats
from rules.terrain import Tyres
from rules.wear import WORN_OUT, LapUse, class_change

Wet = tuple[float, ...]
"""The wetness of each lap to come. The last lasts for ever."""
LEAST_CLASS = 1


class LapCost(NamedTuple):
    """What a lap costs on new tyres of one kind, at one wetness."""

    lap_s: float
    use: LapUse
    """What the lap uses up, at the race's rate of wear."""
    class_s: float
    """What a point less of handling class adds."""
    load_s: float = 0.0
    """What the weight of a lap's fuel adds."""


class Stint(NamedTuple):
    tyres: Tyres
    laps: int


def points_lost(handling_class: int, change: float) -> float:
    """A change of class, in the time of the first point lost."""
    return slower_by(handling_class, change) / slower_by(handling_class, -1)


def slower_by(handling_class: int, change: float) -> float:
    """The slowing, in no unit: the part of a lap that handling decides goes as 1 / class."""
    full = max(handling_class, LEAST_CLASS + 1)
    return 1 / max(full + change, LEAST_CLASS) - 1 / full


@cache
def _fading(tyres: Tyres, handling_class: int) -> tuple[float, ...]:
    percents = range(int(WORN_OUT) + 1)
    return tuple(points_lost(handling_class, class_change(tyres, worn)) for worn in percents)


class Stints:
    def __init__(
        self,
        classes: dict[Tyres, int],
        lap_on: Callable[[Tyres, float], LapCost],
        stop_s: Sequence[float],
    ) -> None:
        """`stop_s` is the cost of the stop before a stint of 1, 2... laps, up to a tankful."""
        self.fade = {tyres: _fading(tyres, hc) for tyres, hc in classes.items()}
        """The `points_lost` to wear, by tyre and percentage of wear."""
        self._compounds, self._fade = list(classes), np.array(list(self.fade.values()))
        self._lap_on, self._stop_s = lap_on, np.array(stop_s)
        self._driving: dict[Wet, Floats] = {}
        self._steady: dict[float, list[float]] = {}
        self._changing: dict[tuple[int, Wet], list[float]] = {}

    def seconds(self, laps: int, wet: Wet) -> list[float]:
        """The time to the flag from a stop, for each number of laps left up to `laps`."""
        steady = self._steady.setdefault(wet[-1], [0.0])
        while len(steady) <= laps:
            steady.append(float(self._after_stop(steady, len(steady), wet[-1:]).min()))
        if len(wet) == 1:
            return steady
        if (laps, wet) not in self._changing:
            seconds = self._changing[laps, wet] = steady[: laps + 1]
            for lap in reversed(range(min(len(wet) - 1, laps))):
                seconds[laps - lap] = float(self._after_stop(seconds, laps - lap, wet[lap:]).min())
        return self._changing[laps, wet]

    def next(self, laps: int, wet: Wet) -> Stint:
        """The best stint to follow a stop made now."""
        return self._best(self._after_stop(self.seconds(laps, wet), laps, wet))

    def opening(self, laps: int, wet: Wet) -> Stint:
        stopping = self._after_stop(self.seconds(laps, wet), laps, wet)
        return self._best(stopping - self._stop_s[: stopping.shape[1]])

    def stops_after(self, stint: Stint, laps: int, wet: Wet) -> int:
        """The number of stops in a race of `laps` that begins with this stint."""
        done, stops = stint.laps, 0
        while done < laps:
            done, stops = done + self.next(laps - done, wet[-1:]).laps, stops + 1
        return stops

    def _best(self, seconds: Floats) -> Stint:
        """The quickest stint and, of equals, the longest: it leaves the most choice later."""
        longest = seconds.shape[1]
        compound, laps = divmod(int((seconds - 1e-6 * np.arange(longest)).argmin()), longest)
        return Stint(self._compounds[compound], laps + 1)

    def _after_stop(self, seconds: list[float], laps: int, wet: Wet) -> Floats:
        """[tyre, length of the first stint]: the time to the flag."""
        longest = min(laps, len(self._stop_s))
        then_s = seconds[laps - longest : laps][::-1]
        to_flag_s: Floats = self._stints_s(wet)[:, :longest] + then_s
        return to_flag_s

    def _stints_s(self, wet: Wet) -> Floats:
        if wet not in self._driving:
            laps = [[self._lap_on(tyres, wetness) for wetness in wet] for tyres in self._compounds]
            table = np.array([[(use.tyre_percent, s, *more) for s, use, *more in a] for a in laps])
            driven = np.arange(len(self._stop_s))
            wear, lap_s, class_s, load_s = table.take(driven, 1, mode="clip").T
            lap_s += load_s * driven[:, None]  # Each further lap's fuel is carried that far.
            worn = np.minimum(wear.cumsum(axis=0) - wear / 2, WORN_OUT).astype(np.intp)
            fade = self._fade[np.arange(len(self._fade)), worn]
            self._driving[wet] = (lap_s + class_s * fade).cumsum(axis=0).T + self._stop_s
        return self._driving[wet]
