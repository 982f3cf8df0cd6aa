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


@options.with_race_options
def race(
    asked: options.Asked,
    grid: GridOption = None,
    telemetry: options.TelemetryOption = None,
) -> None:
    """Go straight to the start lights, with you at the wheel."""
    _show(*asked(player=True, grid=grid), telemetry, asked.keywords["seed"])


@options.with_race_options
def watch(
    asked: options.Asked,
    telemetry: options.TelemetryOption = None,
) -> None:
    """Watch AI race against AI, and follow any car."""
    _show(*asked(), telemetry, asked.keywords["seed"])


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
