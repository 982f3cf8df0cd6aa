"""Which teams meet, and who plays each."""

import random
from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from ai.levels import Level
from rules.bounded import Seed
from rules.deathrace.catalogue import shipped_teams
from rules.deathrace.design import Team
from rules.deathrace.game import TURN_LIMIT
from rules.house import DEFAULT, HouseRules
from store.vetting import Bounds

DEFAULT_MAP = "redrock"
DEFAULT_TEAMS = 2
MAX_TEAMS = 8


class TeamEntry(Struct, frozen=True):
    team: Team
    level: Level | None
    """None for a person."""


class DeathRaceSetup(Struct, frozen=True):
    """With the map and the moves, this is all of a match."""

    seed: Seed
    entrants: tuple[TeamEntry, ...]
    """The teams, in grid order. A seat is an index into them."""
    turn_limit: Annotated[int, Bounds(1, 10_000)] = TURN_LIMIT
    rules: HouseRules = HouseRules()


def line_up(
    teams: Sequence[Team] = (),
    levels: Sequence[Level | None] = (Level.PRO,),
    *,
    seed: int,
    count: int = DEFAULT_TEAMS,
    rules: HouseRules = DEFAULT,
) -> DeathRaceSetup:
    """The seats cycle through the teams and the levels. With no teams, the seed picks ours."""
    if not 1 <= count <= MAX_TEAMS:
        raise ValueError(f"a Death Race has 1 to {MAX_TEAMS} teams, not {count}")
    if not teams:
        teams = shipped_teams()
        random.Random(seed).shuffle(teams)
    seats = (TeamEntry(teams[n % len(teams)], levels[n % len(levels)]) for n in range(count))
    return DeathRaceSetup(seed, tuple(seats), rules=rules)
