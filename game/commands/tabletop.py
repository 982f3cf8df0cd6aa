"""`race` and `watch` for the turn-based games. A game joins with a line in `GAME_STARTERS`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import typer

from ai.levels import Level
from game.commands import deathrace, derby, lapchart
from game.commands.modes import Mode, check_options
from game.commands.overwrite_checks import race_inputs, refuse_overwriting
from game.commands.race_options import check_place
from game.seeds import given_or_fresh
from game.terminal import complain, say_seed
from race.orders.hot_seat import shared_by
from race.setup import Setup

if TYPE_CHECKING:
    from game.shell import Screen, Shell


class Players(NamedTuple):
    """The people who play: none, to watch."""

    people: int = 0
    grid: int | None = None

    @property
    def place(self) -> int | None:
        """The first person's grid place, from 1, in a game that starts them on pole by default."""
        return (self.grid or 1) if self.people else None

    def seated_in(self, setup: Setup) -> Setup:
        try:
            return shared_by(setup, self.people) if self.people else setup
        except ValueError as error:
            raise typer.BadParameter(str(error), param_hint="--people") from error


ScreenOpener = Callable[["Shell"], "Screen"]
GameStarter = Callable[[Mapping[str, Any], int, Players, Path | None], ScreenOpener]
"""A function of the race options, the seed, the people, and `--record`.

It finds any fault before a window opens.
"""


def _death_race(
    options: Mapping[str, Any], seed: int, players: Players, record: Path | None
) -> ScreenOpener:
    from msgspec.structs import replace

    from game.screens.deathrace.play import DeathRaceScreen
    from race.deathrace.match import DeathRaceMatch
    from race.deathrace.setup import TeamEntry
    from rules.deathrace.catalogue import shipped_teams

    place = players.place
    levels = options["ai"] or [Level.ROOKIE if place else Level.PRO]
    table, setup = deathrace.prepare({**options, "ai": levels}, seed)
    refuse_overwriting([record], race_inputs(table.course, options))
    check_place(place, len(setup.entrants))
    if place:
        own, *others = (each.team for each in setup.entrants)
        named = len(options["car"] or ())
        rivals = others[: named - 1] if named else others
        rivals = rivals or [team for team in shipped_teams() if team != own]
        seats = [
            TeamEntry(rivals[n % len(rivals)], levels[n % len(levels)]) for n in range(len(others))
        ]
        seats.insert(place - 1, TeamEntry(own, None))
        setup = replace(setup, entrants=tuple(seats))
    match = DeathRaceMatch(table, setup)
    return lambda shell: DeathRaceScreen(shell, match, record)


def _derby(
    options: Mapping[str, Any], seed: int, players: Players, record: Path | None
) -> ScreenOpener:
    from game.screens.derby.play import DerbyScreen
    from game.screens.derby.seating import with_player
    from race.derby.race import DerbyRace

    place = players.place
    levels = options["ai"] or [Level.ROOKIE if place else Level.PRO]
    course, setup = derby.prepare({**options, "ai": levels}, seed)
    refuse_overwriting([record], race_inputs(course, options))
    if place and place > 1 and not options["car"]:
        cause = "the draft sets the grid, unless you name a --car"
        raise typer.BadParameter(cause, param_hint="--grid")
    check_place(place, len(setup.seats))
    if place:
        setup = with_player(setup, levels, place, complain)
    race = DerbyRace(course, setup)
    return lambda shell: DerbyScreen(shell, race, record)


def _lap_chart(
    options: Mapping[str, Any], seed: int, players: Players, record: Path | None
) -> ScreenOpener:
    from game.screens.formats.host_by_format import host_of
    from game.screens.lapchart.pit_wall import PitWallScreen
    from race.lapchart.chart import Chart
    from race.match.formats import QUICK_RACE

    course, setup = lapchart.prepare(options, seed, player=bool(players.people), grid=players.grid)
    refuse_overwriting([record], race_inputs(course, options))
    chart = Chart(course, players.seated_in(setup))
    return lambda shell: PitWallScreen(shell, chart, host_of(shell, QUICK_RACE, setup), record)


GAME_STARTERS: dict[Mode, GameStarter] = {
    Mode.LAPCHART: _lap_chart,
    Mode.DEATHRACE: _death_race,
    Mode.DERBY: _derby,
}


def prepare_game(
    mode: Mode, options: Mapping[str, Any], players: Players, record: Path | None
) -> ScreenOpener:
    check_options(mode, options)
    seed = given_or_fresh(options["seed"])
    opener = GAME_STARTERS[mode](options, seed, players, record)
    if options["seed"] is None:
        say_seed(seed)
    return opener
