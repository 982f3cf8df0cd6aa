"""How the player's quick races have been going, and when to offer other rivals."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ai.levels import Level
from race.setup import Setup
from race.timing.results import Result

LADDER = (Level("70"), Level("75"), Level("80"), *Level)
LEAST_STEP = 3
"""A level on offer differs from the present one by at least this many points of pace."""
RUNS = (3, 6)
"""The races running that bring the first offer at a level, and the second. There is no third."""
FEWEST_RIVALS = 3
EASY_MARGIN, HEAVY_MARGIN = 0.03, 0.05
"""A win or a loss by this share of the winner's time is an easy or a heavy one."""
WON, LOST = 1, -1


class RecentResults(Struct, frozen=True):
    level: Level = Level.ROOKIE
    """The rivals' level in the last race."""
    run: int = 0
    """Easy wins running or, if negative, heavy losses."""
    offers: Annotated[int, Meta(ge=0)] = 0
    """How many offers have been made at this level."""
    before: Level | None = None
    """The level that was raced before this one."""


class LevelOffer(Struct, frozen=True):
    level: Level
    run: int


def after_race(
    form: RecentResults, setup: Setup, results: Sequence[Result]
) -> tuple[RecentResults, LevelOffer | None]:
    """Only a race of one person against a field of one level counts."""
    levels = {entrant.level for entrant in setup.entrants if entrant.level}
    a_field = len(setup.entrants) > FEWEST_RIVALS and not any(each.bot for each in setup.entrants)
    if not (a_field and len(setup.seats) == len(levels) == 1):
        return form, None
    (level,), how = levels, _how_it_went(results, setup.seats[0])
    if level.percent != form.level.percent:
        form = RecentResults(level, before=form.level if form != RecentResults() else None)
    form = replace(form, run=form.run + how if form.run * how > 0 else how)
    due = form.offers < len(RUNS) and abs(form.run) >= RUNS[form.offers]
    if due and (other := _next_level(form, how)):
        return replace(form, run=0, offers=form.offers + 1), LevelOffer(other, form.run)
    return form, None


def _how_it_went(results: Sequence[Result], car: int) -> int:
    """WON by a distance, LOST from the last third of the field, or else 0."""
    own = next(result for result in results if result.index == car)
    winner, second = results[:2]
    if own.time is None:
        return LOST
    if own is winner:
        return WON * _trails(second, winner, EASY_MARGIN)
    return LOST * (3 * own.position > 2 * len(results) and _trails(own, winner, HEAVY_MARGIN))


def _trails(result: Result, winner: Result, margin: float) -> bool:
    if result.time is None or winner.time is None or result.laps < winner.laps:
        return True
    return result.time > winner.time * (1 + margin)


def _next_level(form: RecentResults, step: int) -> Level | None:
    """Rather than go back to the level that it came from, it offers a pace half-way there."""
    pace = form.level.percent
    rungs = (each for each in LADDER[::step] if (each.percent - pace) * step >= LEAST_STEP)
    rung = next(rungs, None)
    if rung and form.before and 0 < (form.before.percent - pace) * step <= abs(rung.percent - pace):
        gap = abs(form.before.percent - pace)
        return Level(str(pace + step * (gap // 2))) if gap >= LEAST_STEP else None
    return rung
