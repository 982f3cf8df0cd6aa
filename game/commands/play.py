"""The commands that open the window: bare `hairpin`, `race` and `watch`."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from game.commands import race_options, tabletop
from game.commands.bot import load_roster
from game.commands.modes import TURN_BASED, Mode, ModeOption, refuse_telemetry
from game.commands.overwrite_checks import race_inputs, refuse_overwriting
from game.terminal import complain, say_seed
from race.orders.hot_seat import MOST_PEOPLE
from race.setup import MOST_PLAYERS


def menu(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        from game.launch import show_title

        with needing_a_display():
            show_title()


@race_options.with_race_options
def race(
    options: race_options.RaceOptions,
    mode: ModeOption = Mode.REALTIME,
    grid: Annotated[
        int | None, typer.Option(min=1, help="Your place on the grid. Default: mid-field.")
    ] = None,
    people: Annotated[
        int, typer.Option(min=1, max=MOST_PEOPLE, help="In split screen (up to 4), or in turns.")
    ] = 1,
    telemetry: race_options.TelemetryOption = None,
    record: race_options.RecordOption = None,
) -> None:
    """Go straight to the start lights, with you at the wheel."""
    if people > 1 and mode not in (Mode.REALTIME, Mode.ORDERS, Mode.LAPCHART):
        cause = "it needs --mode realtime, orders or lapchart"
        raise typer.BadParameter(cause, param_hint="--people")
    if people > MOST_PLAYERS and mode is Mode.REALTIME:
        most = f"split screen is for up to {MOST_PLAYERS}; more need --mode orders"
        raise typer.BadParameter(most, param_hint="--people")
    _open_race(options, mode, tabletop.Players(people, grid), telemetry, record)


@race_options.with_race_options
def watch(
    options: race_options.RaceOptions,
    mode: ModeOption = Mode.REALTIME,
    telemetry: race_options.TelemetryOption = None,
    record: race_options.RecordOption = None,
) -> None:
    """Watch AI race against AI, race after race: on each map in turn, unless one is named."""
    _open_race(options, mode, tabletop.Players(), telemetry, record)


def _open_race(
    options: race_options.RaceOptions,
    mode: Mode,
    players: tabletop.Players,
    telemetry: Path | None,
    record: Path | None,
) -> None:
    from game.launch import show_race, show_screen
    from game.profile.recordings import OutputFiles

    given, (people, grid) = options.keywords, players
    if mode in TURN_BASED:
        refuse_telemetry(telemetry)
        show = partial(show_screen, tabletop.prepare_game(mode, given, players, record))
    else:
        course, setup = options(player=bool(people), grid=grid)
        setup = players.seated_in(setup)
        refuse_overwriting([telemetry, record], race_inputs(course, given))
        show = partial(
            show_race,
            course,
            setup,
            OutputFiles(telemetry, record),
            load_roster(given["ai"]),
            tours=not people and given["map_"] is None,
            by_orders=mode is Mode.ORDERS,
            gridded=grid is not None,
        )
        if given["seed"] is None:
            say_seed(setup.seed)
    with needing_a_display():
        show()


@contextmanager
def needing_a_display(instead: str = "`hairpin sim` races") -> Iterator[None]:
    from game.window import NoDisplay

    try:
        yield
    except NoDisplay as error:
        complain(f"{error}. {instead} with no window.")
        raise typer.Exit(1) from error
