"""Who takes part in a derby, and under which rules."""

import random
from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from ai.levels import Level
from maps.course import MAX_LAPS
from race.grid.names_and_liveries import driver_names
from rules.bounded import Seed
from rules.derby.animals import Animal, shipped_animals
from rules.derby.draft import roll_draft
from rules.derby.game import MAX_SEATS
from rules.dice import Dice
from rules.house import DEFAULT, HouseRules
from store.vetting import Bounds

DEFAULT_LAPS = 2


class DerbySeat(Struct, frozen=True):
    driver: str
    level: Level | None
    """None for a person."""
    animal: int | None = None
    """An index into the roster; None to pick in the draft."""


class DerbySetup(Struct, frozen=True):
    """With the course and the moves, this is all that a replay needs."""

    laps: Annotated[int, Bounds(1, MAX_LAPS)]
    seed: Seed
    rules: HouseRules
    roster: tuple[Animal, ...]
    seats: tuple[DerbySeat, ...]
    yard_m: float | None = None
    """A yard's length on the course as raced. None until a derby has chosen the course's size."""


def line_up(
    *,
    seed: int,
    count: int = MAX_SEATS,
    people: Sequence[str] = (),
    levels: Sequence[Level] = (Level.PRO,),
    animals: Sequence[Animal] = (),
    extra_animals: Sequence[Animal] = (),
    laps: int | None = None,
    rules: HouseRules = DEFAULT,
) -> DerbySetup:
    """`count` seats, of which the `people` have the first. The AI's `levels` cycle from pole back.

    With `animals` there is no draft: they cycle from pole back, and the seats are the grid.
    Otherwise the draft is among the six shipped animals and the `extra_animals`.
    """
    laps = DEFAULT_LAPS if laps is None else laps
    if not max(len(people), 1) <= count <= MAX_SEATS:
        raise ValueError(f"a derby has {max(len(people), 1)} to {MAX_SEATS} racers, not {count}")
    if not 1 <= laps <= MAX_LAPS:
        raise ValueError(f"a race has 1 to {MAX_LAPS} laps, not {laps}")
    grid = range(count) if animals else [roll.car for roll in roll_draft(Dice(seed), count)][::-1]
    rivals = [seat for seat in grid if seat >= len(people)]
    level_of = {seat: levels[place % len(levels)] for place, seat in enumerate(rivals)}
    names = [*people, *driver_names(count - len(people), random.Random(seed))]
    seats = tuple(
        DerbySeat(name, level_of.get(seat), seat % len(animals) if animals else None)
        for seat, name in enumerate(names)
    )
    return DerbySetup(
        laps, seed, rules, tuple(animals or (*shipped_animals(), *extra_animals)), seats
    )
