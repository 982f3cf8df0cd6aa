"""What an AI driver chooses on the lap chart: a pace for the lap, and an answer to a fight."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from ai.levels import Level, by_level
from rules.damage.condition import Condition
from rules.dice import Dice
from rules.lapchart.fights import Answer
from rules.lapchart.figures import Pace
from rules.lapchart.pace import PaceOdds, odds
from rules.weather import Rain

RATING = {
    level: round(points) for level, points in by_level(slowest=-10, rookie=-4, pro=0, ace=2).items()
}
"""This adds to the final rating of a car that is entered for the AI."""
RETIRING_COSTS = 1000
"""A retirement counts as so many inches lost, when a pace is weighed up."""
EAGER_LAPS = 3
"""A driver takes every chance to attack in a race this short, and as many in all in a longer."""
HOPELESS = 0.15
"""Only a rookie attacks with less chance of winning."""
THIN_ARMOUR = 0.1
"""A driver with less than this share left on the face that would be shot at avoids a fight."""


def steady_pace(level: Level, rating: int, rain: Rain, gap_ahead: float, *, balanced: bool) -> Pace:
    """The pace that is best on average. A rookie also pushes whenever that could gain a place."""
    best, extra = _best_on_average(rating, rain, balanced)
    tempted = gap_ahead < extra and rain is Rain.NONE and level.nearest is Level.ROOKIE
    return Pace.PUSH if tempted and best is Pace.NORMAL else best


def last_lap_pace(rating: int, rain: Rain, to_beat: Sequence[float], *, balanced: bool) -> Pace:
    """The pace that finishes ahead of most cars. `to_beat` is the gain that ties each, in order."""

    def beaten(lap: PaceOdds) -> float:
        return sum([chance * bisect_left(to_beat, gain) for gain, chance in lap.gains])

    laps = {pace: odds(rating, pace, rain, balanced=balanced) for pace in Pace}
    if not any(rating <= gain < laps[Pace.FLAT_OUT].clean_gain for gain in to_beat):
        return Pace.NORMAL
    return max(laps, key=lambda pace: beaten(laps[pace]))


def is_eager(laps: int, dice: Dice) -> bool:
    """Whether the car behind looks for a fight this time."""
    chance = EAGER_LAPS / laps
    while 0 < chance < 1:  # Each die is one more digit of a fraction in sixths.
        chance = chance * 6 - dice.die() + 1
    return chance >= 1


def answer_ahead(condition: Condition) -> Answer:
    return Answer.YIELD if _is_frail(condition, "back") else Answer.DEFEND


def answer_behind(level: Level, condition: Condition, win_chance: float | None) -> Answer:
    """A driver who is not eager has not worked out the chance."""
    if _is_frail(condition, "front"):
        return Answer.YIELD
    if win_chance is None:
        return Answer.DEFEND
    attacks = win_chance >= HOPELESS or level.nearest is Level.ROOKIE
    return Answer.ATTACK if attacks else Answer.DEFEND


def _is_frail(condition: Condition, face: str) -> bool:
    layers = condition.of_kind("armour", face)
    thin = sum(layer.left for layer in layers) < THIN_ARMOUR * sum(layer.full for layer in layers)
    return thin or any(map(condition.wounded, range(len(condition.crew))))


@lru_cache(maxsize=1024)
def _best_on_average(rating: int, rain: Rain, balanced: bool) -> tuple[Pace, int]:
    """The best pace, and the inches that a clean push gains over normal pace."""
    laps = {pace: odds(rating, pace, rain, balanced=balanced) for pace in Pace}
    best = max(laps, key=lambda pace: laps[pace].mean_gain - RETIRING_COSTS * laps[pace].out)
    return best, laps[Pace.PUSH].clean_gain - rating
