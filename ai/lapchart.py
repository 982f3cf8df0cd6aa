"""What an AI driver chooses on the lap chart: a pace for the lap, and an answer to a fight."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from ai.levels import Level, by_level
from rules.damage.condition import Condition
from rules.dice import Dice
from rules.lapchart.fights import DOGFIGHTS, Answer
from rules.lapchart.figures import FIGURES, Pace
from rules.lapchart.pace import PaceOdds, odds_by_pace, tyre_modifier
from rules.wear import class_change
from rules.weather import Rain

RATING = {
    level: round(points) for level, points in by_level(slowest=-10, rookie=-4, pro=0, ace=2).items()
}
"""This adds to the final rating of a car that is entered for the AI."""
RETIRING_COSTS = 1000
"""A retirement counts as so many inches lost, when a pace is weighed up."""
MODIFIER_COSTS = 2.0
"""What a lap loses for each point that the tyres add to its control roll, in inches."""
SAMPLES = (1 / 6, 1 / 2, 5 / 6)
PREY_X = 3
"""An unarmed car is attacked so much more readily, and so is hit as often as when driven."""
EAGER_LAPS = 3
"""A driver takes every chance to attack in a race this short, and as many in all in a longer."""
HOPELESS = 0.15
"""Only a rookie attacks with less chance of winning."""
OUTGUNNED = -DOGFIGHTS.hit_inches / 2
"""Nor does anyone else attack who can expect to lose so many inches by the hits."""
THIN_ARMOUR = 0.1
"""A driver with less than this share left on the face that would be shot at avoids a fight."""


def steady_pace(level: Level, rating: int, rain: Rain, gap_ahead: float, *, balanced: bool) -> Pace:
    """The pace that is best on average. A rookie also pushes whenever that could gain a place."""
    best, extra = _best_on_average(rating, rain, balanced)
    tempted = gap_ahead < extra and rain is Rain.NONE and level.nearest is Level.ROOKIE
    return Pace.PUSH if tempted and best is Pace.NORMAL else best


def last_lap_pace(rating: int, rain: Rain, to_beat: Sequence[float], *, balanced: bool) -> Pace:
    """As `beats_most`, against rivals who are taken to hold normal pace."""
    laps = odds_by_pace(rating, rain, balanced=balanced)
    if not any(rating <= gain < laps[Pace.FLAT_OUT].clean_gain for gain in to_beat):
        return Pace.NORMAL
    return beats_most(laps, to_beat)


def beats_most(laps: Mapping[Pace, PaceOdds], to_beat: Sequence[float]) -> Pace:
    """The pace that finishes ahead of most cars. `to_beat` is the gain that ties each, in order."""

    def beaten(lap: PaceOdds) -> float:
        return sum([chance * bisect_left(to_beat, gain) for gain, chance in lap.gains])

    return max(laps, key=lambda pace: round(beaten(laps[pace]), 9))


def planned_pace(
    level: Level, laps: Mapping[Pace, PaceOdds], gap_ahead: float, wear_price: float
) -> Pace:
    """The pace under `lapchart_tyres`, where one more lap's wear costs `wear_price` inches.

    A rookie chases any car within reach, a club driver thinks only of this lap, and the rest also
    think of their tyres.
    """
    if level.nearest is Level.ROOKIE:
        reach = {pace: lap.clean_gain - laps[Pace.NORMAL].clean_gain for pace, lap in laps.items()}
        chases = (pace for pace in Pace if gap_ahead < reach[pace] and not laps[pace].out)
        return next(chases, Pace.NORMAL)
    price = wear_price if races_for_places(level) else 0.0
    return max(laps, key=lambda pace: _worth(laps[pace]) - price * FIGURES.paces[pace].tyres)


def races_for_places(level: Level) -> bool:
    """The driver looks after the tyres, and on the last lap weighs up the gaps."""
    return level.nearest in (Level.PRO, Level.ACE)


def wear_price(now: Condition, lap_wear: float, laps: int, class_costs: float) -> float:
    """One more lap's wear in effect swaps the next of so many `laps` for one after the last."""

    def lost(wear: float) -> float:
        return MODIFIER_COSTS * tyre_modifier(wear) - class_costs * class_change(now.compound, wear)

    soon = now.tyre_wear + lap_wear
    return max(lost(soon + max(laps, 0) * lap_wear) - lost(soon), 0.0)


def sampled(lap: PaceOdds) -> tuple[int, ...]:
    """A bad lap's gain, a middling one's and a good one's."""
    reached = list(accumulate(chance for _, chance in lap.gains))
    return tuple(lap.gains[bisect_left(reached, share * reached[-1])][0] for share in SAMPLES)


def is_eager(laps: int, dice: Dice, *, prey: bool = False) -> bool:
    """Whether the car behind looks for a fight this time. `prey` has no gun to answer with."""
    chance = EAGER_LAPS / laps * (PREY_X if prey else 1)
    while 0 < chance < 1:  # Each die is one more digit of a fraction in sixths.
        chance = chance * 6 - dice.die() + 1
    return chance >= 1


def answer_ahead(condition: Condition) -> Answer:
    return Answer.YIELD if _is_frail(condition, "back") else Answer.DEFEND


def answer_behind(
    level: Level, condition: Condition, win_chance: float | None, swing: float = 0.0
) -> Answer:
    """A driver who is not eager has not worked out the chance, nor the `swing` in inches."""
    if _is_frail(condition, "front"):
        return Answer.YIELD
    if win_chance is None:
        return Answer.DEFEND
    attacks = (win_chance >= HOPELESS and swing > OUTGUNNED) or level.nearest is Level.ROOKIE
    return Answer.ATTACK if attacks else Answer.DEFEND


def _is_frail(condition: Condition, face: str) -> bool:
    layers = condition.of_kind("armour", face)
    thin = sum(layer.left for layer in layers) < THIN_ARMOUR * sum(layer.full for layer in layers)
    return thin or any(map(condition.wounded, range(len(condition.crew))))


@lru_cache(maxsize=1024)
def _best_on_average(rating: int, rain: Rain, balanced: bool) -> tuple[Pace, int]:
    """The best pace, and the inches that a clean push gains over normal pace."""
    laps = odds_by_pace(rating, rain, balanced=balanced)
    best = max(laps, key=lambda pace: _worth(laps[pace]))
    return best, laps[Pace.PUSH].clean_gain - rating


def _worth(lap: PaceOdds) -> float:
    return lap.mean_gain - RETIRING_COSTS * lap.out
