"""The options that `race`, `watch` and `sim` share, and the race that they describe."""

from collections.abc import Callable
from functools import lru_cache, partial
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from ai.levels import Level
from game.commands import bot
from game.seeds import given_or_fresh
from maps.course import MAX_CARS, MAX_LAPS, Course
from maps.direction import with_direction
from race.grid.default_cars import admitted, class_against, default_cars
from race.setup import DEFAULT_CARS, Seat, Setup, line_up
from rules.cars.car_class import CarClass
from rules.house import DEFAULT, MAX_DAMAGE, MAX_WEAR, HouseRules, load_rules, with_multiples
from rules.terrain import Tyres
from rules.weather import TimeOfDay, Weather

MAX_SEED = 2**63 - 1
GRAND_PRIX_OPTIONS = ("weather", "wear", "grand_prix")

MapArgument = Annotated[
    str | None, typer.Argument(metavar="[MAP]", help="A Tiled file, or a name from `map list`.")
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", min=0, max=MAX_SEED, help="The same seed, the same race.")
]
RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="standard|tabletop|FILE",
        help="`standard`, the default, is tuned for play. `tabletop` is As printed."
        " A file holds house rules.",
    ),
]
TelemetryOption = Annotated[
    Path | None,
    typer.Option("--telemetry", metavar="OUT.csv", help="Write ten rows a second for each car."),
]
RecordOption = Annotated[
    Path | None,
    typer.Option("--record", metavar="FILE", help="Write a replay, usually NAME.hairpin."),
]

RaceOptions = partial[tuple[Course, Setup]]
"""`prepare`, with the command line's values filled in."""


def prepare(
    map_: MapArgument = None,
    laps: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_LAPS,
            help="Default: the map's own; 2 in a derby. A Death Race is to 30 points instead.",
        ),
    ] = None,
    cars: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_CARS,
            help="On the grid. Default: 12; 6 animals in a derby; 2 teams in a Death Race.",
        ),
    ] = None,
    seed: SeedOption = None,
    car: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CAR",
            help="A file or a name. Repeat it to cycle from pole back."
            " In `race` the first is yours. Default: the map's usual cars, the slowest in front.",
        ),
    ] = None,
    car_class: Annotated[
        CarClass | None,
        typer.Option(
            "--class",
            case_sensitive=False,
            help="The field's cars, where --car does not name them."
            " Default: the map's own, or duel if your car is a duellist.",
        ),
    ] = None,
    ai: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LEVEL|BOT",
            callback=bot.read_drivers,
            help="rookie, club, pro, ace, a pace from 70 to 100, or a bot as FILE.py:Class."
            " Repeat it to cycle from pole back.",
        ),
    ] = None,
    tyres: Annotated[
        Tyres | None,
        typer.Option(
            case_sensitive=False,
            help="To start on. Default: the AI's choice, which is hard in the dry with no wear.",
        ),
    ] = None,
    weapons: Annotated[
        bool,
        typer.Option("--weapons/--no-weapons", help="Without them, collisions still do damage."),
    ] = True,
    damage: Annotated[
        float | None,
        typer.Option(
            metavar="X",
            help=f"A multiple of the tabletop's; 0 is off. Default: {DEFAULT.damage:g}.",
        ),
    ] = None,
    rules: RulesOption = None,
    weather: Annotated[
        Weather | None, typer.Option(case_sensitive=False, help="Default: dry.")
    ] = None,
    wear: Annotated[
        float | None,
        typer.Option(
            metavar="X",
            help="Fuel, tyre and brake use as a multiple of the true rate. Default: 0 (off).",
        ),
    ] = None,
    grand_prix: Annotated[
        bool,
        typer.Option(
            "--grand-prix",
            help="The Safety Car, jump starts, and wear scaled to the length of the race.",
        ),
    ] = False,
    reverse: Annotated[
        bool, typer.Option("--reverse", help="The other way round; the same as MAP:reverse.")
    ] = False,
    time: Annotated[
        TimeOfDay | None, typer.Option(case_sensitive=False, help="Default: the map's own.")
    ] = None,
    *,
    player: bool = False,
    grid: int | None = None,
    charted: bool = False,
    course: Course | None = None,
) -> tuple[Course, Setup]:
    """With a `player`, the first `car` is theirs, and the rivals are rookies unless `ai` says.

    A `charted` race is for the lap chart, which is gridded and worn as a Grand Prix is. `course` is
    the map, if it has been loaded already.
    """
    from maps.catalogue import FIRST_MAP, load_course
    from race.grid.slowest_first import slowest_first
    from race.pits.planning import with_openings
    from race.timing.lap_estimate import with_scaled_wear
    from rules.cars.catalogue import load_spec

    if tyres is Tyres.PLAIN:
        raise typer.BadParameter("choose hard, soft, softer or rain", param_hint="--tyres")
    house = _house_rules(rules, damage, wear)
    course = course or load_course(map_named(map_, FIRST_MAP, reverse))
    count = cars or min(DEFAULT_CARS, len(course.grid.points))
    check_place(grid, count)
    choose_tyres, tyres = tyres is None, tyres or Tyres.HARD
    chosen = [load_spec(name, tyres, house) for name in car or ()]
    if chosen and not car_class:
        car_class = class_against(chosen[0], course)
    usual = admitted(default_cars(course, tyres, car_class), house)
    seats = [Seat((chosen or usual)[0], grid)] if player else []
    rivals = chosen[len(seats) :]
    if not (rivals or grand_prix or charted):
        rivals = slowest_first(course, usual, count - len(seats))
    setup = line_up(
        course,
        rivals or usual,
        bot.driver_names(ai or [Level.ROOKIE if player else Level.PRO]),
        seed=given_or_fresh(seed),
        count=count,
        laps=laps,
        seats=seats,
        weapons=weapons,
        rules=house,
        weather=weather or Weather.DRY,
        grand_prix=grand_prix,
        time=time,
    )
    if (grand_prix or charted) and wear is None and not house.wear:
        setup = with_scaled_wear(course, setup)
    return course, with_openings(course, setup, choose_tyres=choose_tyres)


def map_named(typed: str | None, default: str, reverse: bool) -> str:
    return with_direction(default if typed is None else typed, reverse)


@lru_cache(maxsize=1)
def cached_course(map_: str) -> Course:
    """A worker reads the map, and works out the AI's plans for it, once for all its races."""
    from maps.catalogue import load_course

    return load_course(map_)


def check_place(grid: int | None, count: int) -> None:
    if grid is not None and not 1 <= grid <= count:
        raise typer.BadParameter(f"the grid has places 1 to {count}", param_hint="--grid")


def with_race_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `prepare`. Its first argument gets them as `RaceOptions`."""
    shared = [p for p in signature(prepare).parameters.values() if p.kind != p.KEYWORD_ONLY]
    parameters = [*shared, *list(signature(command).parameters.values())[1:]]

    def with_options(**values: Any) -> None:
        command(partial(prepare, **{p.name: values.pop(p.name) for p in shared}), **values)

    with_options.__name__, with_options.__doc__ = command.__name__, command.__doc__
    with_options.__annotations__ = {p.name: p.annotation for p in parameters}
    with_options.__dict__["__signature__"] = Signature(parameters)
    return with_options


def _house_rules(typed: str | None, damage: float | None, wear: float | None) -> HouseRules:
    given = {}
    for name, value, most in (("damage", damage, MAX_DAMAGE), ("wear", wear, MAX_WEAR)):
        if value is not None:
            if not 0 <= value <= most:
                raise typer.BadParameter(f"give a number from 0 to {most}", param_hint=f"--{name}")
            given[name] = value
    return with_multiples(load_rules(typed), **given)
