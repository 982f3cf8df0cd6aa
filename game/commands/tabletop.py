"""`race` and `watch` for the turn-based games. A game joins with a line in `SEATINGS`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import typer

from ai.levels import Level
from game.commands import deathrace, derby, lapchart
from game.commands.bot import refuse_bots
from game.commands.modes import Mode, warn_of_unused
from game.commands.options import check_place
from game.commands.overwrite_checks import race_inputs, refuse_overwriting
from game.seeds import given_or_fresh
from game.terminal import complain, say_seed
from race.orders.hot_seat import shared_by
from race.setup import Setup

if TYPE_CHECKING:
    from game.screens.screen import Screen
    from game.shell import Shell


class Players(NamedTuple):
    """The people who play: none, to watch."""

    people: int = 0
    grid: int | None = None

    @property
    def place(self) -> int | None:
        """The first person's, from 1, in a game where they start on pole unless they ask."""
        return (self.grid or 1) if self.people else None


Opener = Callable[["Shell"], "Screen"]
Seating = Callable[[Mapping[str, Any], int, Players, Path | None], Opener]
"""Takes the race options, the seed, the people, and `--record`.

It finds any fault before a window opens.
"""


def _death_race(asked: Mapping[str, Any], seed: int, party: Players, record: Path | None) -> Opener:
    from msgspec.structs import replace

    from game.screens.deathrace.play import DeathRaceScreen
    from race.deathrace.match import DeathRaceMatch
    from race.deathrace.setup import TeamEntry
    from rules.deathrace.catalogue import shipped_teams

    place = party.place
    levels = asked["ai"] or [Level.ROOKIE if place else Level.PRO]
    table, setup = deathrace.prepare({**asked, "ai": levels}, seed)
    refuse_overwriting([record], race_inputs(table.course, asked))
    check_place(place, len(setup.entrants))
    if place:
        own, *others = (each.team for each in setup.entrants)
        named = len(asked["car"] or ())
        rivals = (others[: named - 1] if named else others) or [
            t for t in shipped_teams() if t != own
        ]
        seats = [
            TeamEntry(rivals[n % len(rivals)], levels[n % len(levels)]) for n in range(len(others))
        ]
        seats.insert(place - 1, TeamEntry(own, None))
        setup = replace(setup, entrants=tuple(seats))
    match = DeathRaceMatch(table, setup)
    return lambda shell: DeathRaceScreen(shell, match, record)


def _derby(asked: Mapping[str, Any], seed: int, party: Players, record: Path | None) -> Opener:
    from game.screens.derby.play import DerbyScreen
    from game.screens.derby.seating import with_player
    from race.derby.race import DerbyRace

    place = party.place
    levels = asked["ai"] or [Level.ROOKIE if place else Level.PRO]
    course, setup = derby.prepare({**asked, "ai": levels}, seed)
    refuse_overwriting([record], race_inputs(course, asked))
    if place and place > 1 and not asked["car"]:
        raise typer.BadParameter(
            "the draft sets the grid, unless you name a --car", param_hint="--grid"
        )
    check_place(place, len(setup.seats))
    if place:
        setup = with_player(setup, levels, place, complain)
    race = DerbyRace(course, setup)
    return lambda shell: DerbyScreen(shell, race, record)


def _lap_chart(asked: Mapping[str, Any], seed: int, party: Players, record: Path | None) -> Opener:
    from game.screens.lapchart.hosts import SingleRace
    from game.screens.lapchart.pit_wall import PitWallScreen
    from race.lapchart.chart import Chart

    course, setup = lapchart.prepare(asked, seed, player=bool(party.people), grid=party.grid)
    refuse_overwriting([record], race_inputs(course, asked))
    chart = Chart(course, shared(setup, party.people) if party.people else setup)
    return lambda shell: PitWallScreen(shell, chart, SingleRace(shell), record)


SEATINGS: dict[Mode, Seating] = {
    Mode.LAPCHART: _lap_chart,
    Mode.DEATHRACE: _death_race,
    Mode.DERBY: _derby,
}


def shared(setup: Setup, people: int) -> Setup:
    try:
        return shared_by(setup, people)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--people") from error


def seat(mode: Mode, asked: Mapping[str, Any], party: Players, record: Path | None) -> Opener:
    refuse_bots(asked["ai"])
    warn_of_unused(mode, asked)
    seed = given_or_fresh(asked["seed"])
    opener = SEATINGS[mode](asked, seed, party, record)
    if asked["seed"] is None:
        say_seed(seed)
    return opener
