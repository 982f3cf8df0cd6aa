"""`hairpin car`: list the designs, check one, crash one, and print its record sheet."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import Struct
from msgspec.structs import asdict

from game.commands import deathrace
from game.commands.overwrite_checks import refuse_overwriting
from game.commands.race_options import MAX_SEED
from game.seeds import given_or_fresh
from game.terminal import (
    JsonOption,
    complain,
    print_fields,
    print_json,
    print_table,
    print_verdict,
    say,
)
from rules.phrases import Phrase
from rules.terrain import Tyres
from store.errors import FileError

if TYPE_CHECKING:
    from rules.cars.car import Car
    from rules.damage.report import Report

MAX_CRASH_DAMAGE = 10_000


class Side(StrEnum):
    FRONT = "front"
    BACK = "back"
    LEFT = "left"
    RIGHT = "right"


CarArgument = Annotated[str, typer.Argument(metavar="CAR", help="A design file or a car's name.")]

app = typer.Typer(help="List, check and crash car designs.", no_args_is_help=True)


@app.command("list")
def list_cars(as_json: JsonOption = False) -> None:
    """The shipped cars, and your own from the user folder."""
    cars, (vehicles, teams) = _readable_cars(), deathrace.listed()
    if as_json:
        entries = [
            {"name": car.design.name, "kind": car.design.kind, "car": typed}
            for typed, car in cars.items()
        ]
        print_json({"cars": [*entries, *vehicles], "teams": teams})
        return
    columns = ["Car", "Name", "Kind", ">mph", ">Accel", ">Brakes", ">HC", ">Rating"]
    print_table("Cars", columns, (_summary(typed, car) for typed, car in cars.items()))
    deathrace.print_listed(vehicles, teams)


@app.command()
def check(
    car: CarArgument,
    tyres: Annotated[
        Tyres, typer.Option(case_sensitive=False, help="The compound, for a car on slicks.")
    ] = Tyres.HARD,
    rules: Annotated[
        str | None, typer.Option(metavar="tabletop|FILE", help="The house rules to check it by.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """One design's sheet, and the rules that it breaks. Exits with 1 if it is illegal."""
    from rules.cars.car import build
    from rules.cars.reading import read_design
    from rules.deathrace.files import is_entry
    from rules.house import load_rules

    path = deathrace.find_any(car)
    if is_entry(path):
        raise typer.Exit(0 if deathrace.check(path, as_json=as_json) else 1)
    built = build(read_design(path), tyres, load_rules(rules))
    if as_json:
        print_json(_facts(built, path))
    else:
        _print_sheet(built)
        _print_figures(built)
        print_verdict(path, built.problems)
    if built.problems:
        raise typer.Exit(1)


@app.command()
def crash(
    car: CarArgument,
    side: Annotated[Side, typer.Option(case_sensitive=False, help="Where it is struck.")],
    damage: Annotated[int, typer.Option(min=0, max=MAX_CRASH_DAMAGE, help="Points of damage.")],
    seed: Annotated[
        int | None, typer.Option(min=0, max=MAX_SEED, help="The same seed, the same dice.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Where that much ram damage goes in a new car, step by step, at the tabletop's full damage."""
    from rules.cars.car import build
    from rules.cars.catalogue import find_car
    from rules.cars.reading import read_design
    from rules.damage.blow import Victim
    from rules.damage.effects import ability, impaired
    from rules.damage.fresh import fresh
    from rules.damage.rams import ram
    from rules.dice import Dice

    seed = given_or_fresh(seed)
    spec = build(read_design(find_car(car))).spec
    condition = fresh(spec)
    report = ram(Victim(spec, condition, Dice(seed)), side.value, damage)
    out, handling_class = ability(condition).out, impaired(spec, condition).handling_class
    if as_json:
        asked = {"name": spec.name, "side": side, "damage": damage, "seed": seed}
        destroyed = report.written_off is not None
        after = {"destroyed": destroyed, "out": out, "handling_class": handling_class}
        print_json(_worded(asked | asdict(report) | after))
        return
    _print_report(f"{spec.name}: {damage} damage to the {side}, seed {seed}", report)
    if out:
        say(f"{'Written off' if report.written_off else 'Out of the race'}: {out}.")
    else:
        say(f"It drives on with handling class {handling_class}, of {spec.handling_class}.")


@app.command()
def sheet(
    car: CarArgument,
    out: Annotated[Path, typer.Argument(metavar="OUT.html", help="The page to write.")],
) -> None:
    """A record sheet to print, with a box to tick for every damage point."""
    from game.export.record_sheet import write_record_sheet
    from rules.cars.car import build
    from rules.cars.catalogue import find_car
    from rules.cars.reading import read_design

    if out.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("the sheet is a web page, so end its name in .html")
    refuse_overwriting([out], [path := find_car(car)])
    write_record_sheet(build(read_design(path)), out)
    say(f"Wrote {out}. Print it from a browser.")


def _worded(value: object) -> object:
    """Plain data, with each phrase in words."""
    if isinstance(value, Struct):
        return str(value) if isinstance(value, Phrase) else _worded(asdict(value))
    if isinstance(value, dict):
        return {key: _worded(each) for key, each in value.items()}
    return list(map(_worded, value)) if isinstance(value, list) else value


def _print_report(title: str, report: "Report") -> None:
    rows, to_go = [], report.dealt
    for step in report.steps:
        to_go -= step.took + step.halved
        left = "" if step.left is None else step.left
        rows.append([step.part, step.took or "", step.halved or "", left, to_go])
    print_table(title, ["Part", ">Took", ">Halved away", ">Points left", ">Passes on"], rows)
    for throw in report.rolls:
        terms = [*map(str, throw.dice), *(f"{n:+} {why}" for why, n in throw.modifiers.items())]
        say(f"  {throw.rule}: {' '.join(terms) or 'no roll'} -> {throw.result}")
    if report.rolls:
        say()
    if report.news:
        say(f"{'; '.join(map(str, report.news)).capitalize()}.")


def _readable_cars() -> dict[str, "Car"]:
    """The cars, by what to type for each. A broken file is reported and left out."""
    from rules.cars.car import build
    from rules.cars.catalogue import known_cars, shipped_designs, user_files
    from rules.cars.reading import read_design

    shipped = sorted(shipped_designs(), key=lambda entry: entry[1].kind)
    cars = {path.stem: build(design) for path, design in shipped}
    names = {path: name for name, path in reversed(known_cars().items())}
    for path in user_files():
        try:
            cars[names.get(path, str(path))] = build(read_design(path))
        except FileError as error:
            complain(error)
    return cars


def _summary(typed: str, car: "Car") -> list[object]:
    figures = car.performance
    return [
        typed,
        car.design.name,
        car.design.kind,
        _figure(figures.top_speed_mph),
        _figure(figures.acceleration_mph),
        _figure(figures.safe_braking_mph),
        figures.handling_class,
        "illegal" if car.problems else figures.base_rating,
    ]


def _facts(car: "Car", path: Path) -> dict[str, object]:
    return {
        "name": car.design.name,
        "kind": car.design.kind,
        "file": str(path),
        "legal": not car.problems,
        "problems": car.problems,
        "running_gear": car.design.running_gear,
        **asdict(car.performance),
        **asdict(car.sheet),
    }


def _print_sheet(car: "Car") -> None:
    sheet = car.sheet
    rows = [
        [line.item, *(_figure(n) if n else "" for n in (line.cost, line.weight_lb, line.spaces))]
        for line in sheet.lines
    ]
    rows.append(["Total", *map(_figure, (sheet.cost, sheet.weight_lb, sheet.spaces))])
    rows.append(["Limit", "", _figure(sheet.max_load_lb), _figure(sheet.max_spaces)])
    print_table(f"{car.design.name} ({car.design.kind})", ["Part", ">$", ">lb", ">Spaces"], rows)


def _print_figures(car: "Car") -> None:
    figures = car.performance
    handling = f"{figures.handling_class} on {figures.tyres} tyres"
    if figures.fast_handling_class != figures.handling_class:
        handling += f", {figures.fast_handling_class} above 60 mph"
    rows = {
        "Running gear": car.design.running_gear,
        "Power factors": _figure(figures.power_factors),
        "Acceleration": f"{_figure(figures.acceleration_mph)} mph a second",
        "Top speed": f"{_figure(figures.top_speed_mph)} mph",
        "Safe braking": f"{_figure(figures.safe_braking_mph)} mph a second",
        "Handling class": handling,
        "Range": f"{_figure(figures.range_miles)} miles at top speed",
        "Base rating": figures.base_rating,
    }
    print_fields(rows)


def _figure(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")
