"""The commands that open the window: bare `hairpin`, `race` and `watch`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from game.commands import race_options, tabletop
from game.commands.bot import load_roster
from game.commands.modes import TURN_BASED, Mode, ModeOption, refuse_telemetry
from game.commands.overwrite_checks import race_inputs, refuse_overwriting
from game.terminal import complain, say_seed
from maps.course import Course
from race.orders.hot_seat import MOST_PEOPLE
from race.setup import MOST_PLAYERS, Setup

GridOption = Annotated[
    int | None, typer.Option("--grid", min=1, help="Your place on the grid. Default: mid-field.")
]
PeopleOption = Annotated[
    int,
    typer.Option(
        "--people", min=1, max=MOST_PEOPLE, help="In split screen (up to 4), or in turns."
    ),
]


def menu(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        from game.launch import show_title

        with needing_a_display():
            show_title()


@race_options.with_race_options
def race(
    options: race_options.RaceOptions,
    mode: ModeOption = Mode.REALTIME,
    grid: GridOption = None,
    people: PeopleOption = 1,
    telemetry: race_options.TelemetryOption = None,
    record: race_options.RecordOption = None,
) -> None:
    """Go straight to the start lights, with you at the wheel."""
    if people > 1 and mode not in (Mode.REALTIME, Mode.ORDERS, Mode.LAPCHART):
        raise typer.BadParameter(
            "it needs --mode realtime, orders or lapchart", param_hint="--people"
        )
    if people > MOST_PLAYERS and mode is Mode.REALTIME:
        most = f"split screen is for up to {MOST_PLAYERS}; more need --mode orders"
        raise typer.BadParameter(most, param_hint="--people")
    if mode in TURN_BASED:
        _open_tabletop_game(mode, options, tabletop.Players(people, grid), telemetry, record)
        return
    course, setup = options(player=True, grid=grid)
    setup = tabletop.with_people(setup, people)
    _open_race(course, setup, telemetry, record, options, mode=mode, gridded=grid is not None)


@race_options.with_race_options
def watch(
    options: race_options.RaceOptions,
    mode: ModeOption = Mode.REALTIME,
    telemetry: race_options.TelemetryOption = None,
    record: race_options.RecordOption = None,
) -> None:
    """Watch AI race against AI, race after race: on each map in turn, unless one is named."""
    if mode in TURN_BASED:
        _open_tabletop_game(mode, options, tabletop.Players(), telemetry, record)
        return
    tours = options.keywords["map_"] is None
    _open_race(*options(), telemetry, record, options, mode=mode, tours=tours)


def _open_tabletop_game(
    mode: Mode,
    options: race_options.RaceOptions,
    players: tabletop.Players,
    telemetry: Path | None,
    record: Path | None,
) -> None:
    from game.launch import show_screen

    refuse_telemetry(telemetry)
    opener = tabletop.prepare_game(mode, options.keywords, players, record)
    with needing_a_display():
        show_screen(opener)


def _open_race(
    course: Course,
    setup: Setup,
    telemetry: Path | None,
    record: Path | None,
    options: race_options.RaceOptions,
    *,
    mode: Mode,
    tours: bool = False,
    gridded: bool = False,
) -> None:
    from game.launch import show_race
    from game.profile.recordings import OutputFiles

    refuse_overwriting([telemetry, record], race_inputs(course, options.keywords))
    roster = load_roster(options.keywords["ai"])
    if options.keywords["seed"] is None:
        say_seed(setup.seed)
    with needing_a_display():
        outputs = OutputFiles(telemetry, record)
        by_orders = mode is Mode.ORDERS
        show_race(course, setup, outputs, roster, tours=tours, by_orders=by_orders, gridded=gridded)


@contextmanager
def needing_a_display(instead: str = "`hairpin sim` races") -> Iterator[None]:
    from game.window import NoDisplay

    try:
        yield
    except NoDisplay as error:
        complain(f"{error}. {instead} with no window.")
        raise typer.Exit(1) from error
