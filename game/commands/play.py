"""The commands that open the window: bare `hairpin`, `race` and `watch`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from game.commands import options
from game.commands.output import complain, say
from maps.course import Course
from race.setup import Setup

GridOption = Annotated[
    int | None, typer.Option("--grid", min=1, help="Your place on the grid. Default: mid-field.")
]


def menu(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        from game.launch import show_title

        with _needing_a_display():
            show_title()


def race(
    map_: options.MapArgument = None,
    laps: options.LapsOption = None,
    cars: options.CarsOption = None,
    seed: options.SeedOption = None,
    car: options.CarOption = None,
    ai: options.AiOption = None,
    tyres: options.TyresOption = None,
    grid: GridOption = None,
    telemetry: options.TelemetryOption = None,
) -> None:
    """Go straight to the start lights, with you at the wheel."""
    course, setup = options.prepare(
        map_, laps=laps, cars=cars, seed=seed, car=car, ai=ai, tyres=tyres, player=True, grid=grid
    )
    _show(course, setup, telemetry, seed)


def watch(
    map_: options.MapArgument = None,
    laps: options.LapsOption = None,
    cars: options.CarsOption = None,
    seed: options.SeedOption = None,
    car: options.CarOption = None,
    ai: options.AiOption = None,
    tyres: options.TyresOption = None,
    telemetry: options.TelemetryOption = None,
) -> None:
    """Watch AI race against AI, and follow any car."""
    course, setup = options.prepare(
        map_, laps=laps, cars=cars, seed=seed, car=car, ai=ai, tyres=tyres
    )
    _show(course, setup, telemetry, seed)


def _show(course: Course, setup: Setup, telemetry: Path | None, given_seed: int | None) -> None:
    from game.launch import show_race

    if given_seed is None:
        say(f"seed {setup.seed}")
        sys.stdout.flush()
    with _needing_a_display():
        show_race(course, setup, telemetry)


@contextmanager
def _needing_a_display() -> Iterator[None]:
    from game.window import NoDisplay

    try:
        yield
    except NoDisplay as error:
        complain(f"{error}. `hairpin sim` races with no window.")
        raise typer.Exit(1) from error
