"""The options that `race`, `watch` and `sim` share, and the race that they describe."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from ai.levels import Level
from maps.course import MAX_CARS, MAX_LAPS, Course
from race.setup import DEFAULT_CARS, Seat, Setup, line_up
from rules.terrain import Tyres

MAX_SEED = 2**63 - 1

MapArgument = Annotated[
    str | None, typer.Argument(metavar="[MAP]", help="A Tiled file, or a name from `map list`.")
]
LapsOption = Annotated[
    int | None, typer.Option("--laps", min=1, max=MAX_LAPS, help="Default: the map's own.")
]
CarsOption = Annotated[
    int | None, typer.Option("--cars", min=1, max=MAX_CARS, help="On the grid. Default: 12.")
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", min=0, max=MAX_SEED, help="The same seed, the same race.")
]
CarOption = Annotated[
    list[str] | None,
    typer.Option(
        "--car",
        metavar="CAR",
        help="A file or a name. Repeat it to cycle from pole back. In `race` the first is yours.",
    ),
]
AiOption = Annotated[
    list[Level] | None,
    typer.Option("--ai", case_sensitive=False, help="Repeat it to cycle from pole back."),
]
TyresOption = Annotated[
    Tyres | None,
    typer.Option("--tyres", case_sensitive=False, help="For the racing cars. Default: hard."),
]
TelemetryOption = Annotated[
    Path | None,
    typer.Option("--telemetry", metavar="OUT.csv", help="Write ten rows a second for each car."),
]


def prepare(
    map_: str | None,
    *,
    laps: int | None,
    cars: int | None,
    seed: int | None,
    car: list[str] | None,
    ai: list[Level] | None,
    tyres: Tyres | None,
    player: bool = False,
    grid: int | None = None,
) -> tuple[Course, Setup]:
    """With a `player`, the first `car` is theirs, and the rivals are rookies unless `ai` says."""
    from maps.catalogue import FIRST_MAP, load_course
    from race.field import default_cars
    from rules.cars.catalogue import load_spec

    if tyres is Tyres.PLAIN:
        raise typer.BadParameter("choose hard, soft, softer or rain", param_hint="--tyres")
    course = load_course(FIRST_MAP if map_ is None else map_)
    count = cars or min(DEFAULT_CARS, len(course.grid.points))
    if grid is not None and not 1 <= grid <= count:
        raise typer.BadParameter(f"the grid has places 1 to {count}", param_hint="--grid")
    tyres = tyres or Tyres.HARD
    chosen = [load_spec(name, tyres) for name in car or ()]
    usual = default_cars(course, tyres)
    seats = [Seat((chosen or usual)[0], grid)] if player else []
    return course, line_up(
        course,
        chosen[len(seats) :] or usual,
        ai or [Level.ROOKIE if player else Level.PRO],
        seed=secrets.randbelow(1_000_000) if seed is None else seed,
        count=count,
        laps=laps,
        seats=seats,
    )
