"""One lap at a chosen pace: the control table, and its exact odds."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from rules.dice import WAYS, Dice
from rules.lapchart.figures import FIGURES, ControlRow, Pace
from rules.tables import at_least
from rules.units import nearest
from rules.weather import Rain

ROWS = FIGURES.control.rows


class LapResult(NamedTuple):
    """How a lap went. `gain` is in inches beyond the lap's own length, and wear is in percent."""

    dice: tuple[int, ...]
    row: ControlRow
    gain: int
    tyre_wear: int
    brake_wear: int
    underbody: int


class PaceOdds(NamedTuple):
    clean_gain: int
    """The inches of a lap on which nothing goes wrong."""
    rows: tuple[tuple[ControlRow, float], ...]
    """Each row of the control table that can come up, with its chance."""
    gains: tuple[tuple[int, float], ...]
    """Each gain that is possible, least first, with its chance. With `out` they add up to 1."""
    out: float
    mean_gain: float
    """The mean over the laps that are completed."""

    @property
    def clean(self) -> float:
        return sum(chance for row, chance in self.rows if row is ROWS[0])

    def short_of(self, inches: int) -> float:
        """The chance of gaining less than this, or of going out."""
        return self.out + sum(chance for gain, chance in self.gains if gain < inches)


def must_roll(pace: Pace) -> bool:
    """The risk comes with pushing and going flat out. Rain only adds to it."""
    return pace is not Pace.NORMAL


def tyre_modifier(wear: float) -> int:
    """What tyres that are this worn add to the roll, under the house rule `lapchart_tyres`."""
    return at_least(FIGURES.control.tyres, wear)


@cache
def modifiers(pace: Pace, rain: Rain, tyres: int = 0) -> dict[str, int]:
    named = {
        pace.label: FIGURES.paces[pace].modifier,
        "rain": FIGURES.control.rain[rain],
        "new tyres" if tyres < 0 else "worn tyres": tyres,
    }
    return {name: value for name, value in named.items() if value}


def drive(
    rating: int, pace: Pace, rain: Rain, dice: Dice, *, balanced: bool = False, tyres: int = 0
) -> LapResult:
    """Roll on the control table. The dice are then the loss's, the tyres', brakes' and body's."""
    thrown = dice.roll(2)
    row, clean = _row_for(sum(thrown) + tyres, pace, rain), _clean_gain(rating, pace)
    if row is ROWS[0]:
        return LapResult(thrown, row, clean, 0, 0, 0)
    loss = _loss(row, sum(dice.roll(row.loses[0])), balanced=balanced)
    gain = _kept(clean, row, balanced=balanced) - loss
    if not row.tyres:
        return LapResult(thrown, row, gain, 0, 0, 0)
    scrubbed, brakes = sum(dice.roll(row.tyres)), sum(dice.roll(row.brakes))
    underbody = (dice.die() + 1) // 2 if row.underbody else 0
    return LapResult(thrown, row, gain, scrubbed, brakes, underbody)


def odds(
    rating: int, pace: Pace, rain: Rain, *, balanced: bool = False, tyres: int = 0
) -> PaceOdds:
    if not must_roll(pace):
        return certain(rating)
    return rolling_odds(rating, pace, rain, balanced=balanced, tyres=tyres)


@lru_cache(maxsize=1024)
def odds_by_pace(
    rating: int, rain: Rain, *, balanced: bool = False, tyres: int = 0
) -> Mapping[Pace, PaceOdds]:
    return {pace: odds(rating, pace, rain, balanced=balanced, tyres=tyres) for pace in Pace}


def certain(gain: int) -> PaceOdds:
    return PaceOdds(gain, ((ROWS[0], 1.0),), ((gain, 1.0),), 0.0, gain)


def rolling_odds(
    rating: int, pace: Pace, rain: Rain, *, balanced: bool = False, tyres: int = 0
) -> PaceOdds:
    """The odds of a lap on which the control table is rolled."""
    clean, ways = _clean_gain(rating, pace), Counter[ControlRow]()
    for total, count in WAYS.items():
        ways[_row_for(total + tyres, pace, rain)] += count
    rows = tuple((row, count / 36) for row, count in ways.items())
    gains: dict[int, float] = {}
    for row, chance in rows:
        kept = _kept(clean, row, balanced=balanced)
        for loss, share in () if row.out else _losses(row, balanced=balanced):
            gains[kept - loss] = gains.get(kept - loss, 0.0) + chance * share
    ordered, out = tuple(sorted(gains.items())), sum(c for row, c in rows if row.out)
    return PaceOdds(clean, rows, ordered, out, sum(g * c for g, c in ordered) / (1 - out))


def row_at(total: int) -> ControlRow:
    return at_least([(row.total, row) for row in ROWS], total)


def mean_cost(row: ControlRow, rating: int, *, balanced: bool) -> int:
    """The inches that a row takes from a lap at this rating, on average."""
    lost = math.fsum(loss * chance for loss, chance in _losses(row, balanced=balanced))
    return nearest(lost) + rating - _kept(rating, row, balanced=balanced)


@cache
def _row_for(thrown: int, pace: Pace, rain: Rain) -> ControlRow:
    return row_at(thrown + FIGURES.paces[pace].modifier + FIGURES.control.rain[rain])


@lru_cache(maxsize=1024)
def _clean_gain(rating: int, pace: Pace) -> int:
    return nearest(rating * FIGURES.paces[pace].times)


def _kept(clean: int, row: ControlRow, *, balanced: bool) -> int:
    return 0 if row.no_rating and not balanced else clean


def _loss(row: ControlRow, pips: int, *, balanced: bool) -> int:
    """A halved loss rounds to the even number, so that on average it is half."""
    loss = pips * row.loses[1]
    return round(loss * FIGURES.control.balanced_loss) if balanced else loss


@cache
def _losses(row: ControlRow, *, balanced: bool) -> tuple[tuple[int, float], ...]:
    """The loss for each total of the row's dice, with its chance."""
    dice = row.loses[0]
    ways = Counter(map(sum, product(range(1, 7), repeat=dice)))
    return tuple((_loss(row, pips, balanced=balanced), n / 6**dice) for pips, n in ways.items())
