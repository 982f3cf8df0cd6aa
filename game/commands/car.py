"""`hairpin car`: list the designs, check one, crash one, and print its record sheet."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec import Struct
from msgspec.structs import asdict

from game.commands import deathrace
from game.commands.overwrite_checks import refuse_overwriting
from game.commands.race_options import MAX_SEED, RulesOption
from game.export.record_sheet import parts_table, trimmed, write_record_sheet
from game.seeds import given_or_fresh
from game.terminal import (
    JsonOption,
    print_fields,
    print_json,
    print_table,
    print_verdict,
    readable,
    say,
)
from rules.cars.car import Car, build, refusals
from rules.cars.catalogue import find_car, known_cars, shipped_designs, user_files
from rules.cars.pace import pace_mph
from rules.cars.parts import PARTS
from rules.cars.reading import read_design
from rules.damage.blow import Victim
from rules.damage.effects import ability, impaired
from rules.damage.fresh import fresh
from rules.damage.rams import ram
from rules.damage.report import DamageReport
from rules.dice import Dice
from rules.events import Side
from rules.house import RuleSet, load_rules
from rules.phrases import Phrase
from rules.terrain import Tyres
from store.errors import FileError
from store.names import find

MAX_CRASH_DAMAGE = 10_000


CarArgument = Annotated[str, typer.Argument(metavar="CAR", help="A design file or a car's name.")]

app = typer.Typer(help="List, check and crash car designs.", no_args_is_help=True)


@app.command("list")
def list_cars(as_json: JsonOption = False) -> None:
    """The shipped cars, and your own from the user folder."""
    shipped = sorted(shipped_designs(), key=lambda entry: entry[1].kind)
    cars = {path.stem: build(design) for path, design in shipped}
    cars |= {typed: build(own) for typed, own in readable(user_files(), known_cars(), read_design)}
    vehicles, teams = deathrace.listed()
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
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """One design's sheet, and the rules that it breaks. Exits with 1 if it is illegal."""
    from rules.deathrace.catalogue import known_entries
    from rules.deathrace.files import is_entry

    try:
        path = find_car(car)  # The real-time cars have first claim on a prefix.
    except FileError:
        path = find(car, known_entries() | known_cars(), "car")
    if is_entry(path):
        raise typer.Exit(0 if deathrace.check(path, as_json=as_json) else 1)
    built = build(read_design(path), tyres, load_rules(rules))
    if as_json:
        print_json(_facts(built, path))
    else:
        title = f"{built.design.name} ({built.design.kind})"
        lines, totals = parts_table(built.sheet)
        totals = [[label.capitalize(), *figures] for label, *figures in totals]
        print_table(title, ["Part", ">$", ">lb", ">Spaces"], [*lines, *totals])
        _print_figures(built)
        print_verdict(path, built.problems)
        _print_sets(built)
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

    seed = given_or_fresh(seed)
    spec = build(read_design(find_car(car))).spec
    condition = fresh(spec)
    report = ram(Victim(spec, condition, Dice(seed)), side, damage)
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

    if out.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter("the sheet is a web page, so end its name in .html")
    refuse_overwriting([out], [path := find_car(car)])
    write_record_sheet(build(read_design(path)), out)
    say(f"Wrote {out}. Print it from a browser.")


def _worded(value: object) -> object:
    """The value as plain data, with each phrase in words."""
    if isinstance(value, Struct):
        return str(value) if isinstance(value, Phrase) else _worded(asdict(value))
    if isinstance(value, dict):
        return {key: _worded(each) for key, each in value.items()}
    return list(map(_worded, value)) if isinstance(value, list) else value


def _print_sets(car: Car) -> None:
    """Which sets take it, unless the verdict already says all."""
    refused = refusals(car.design)
    if not refused:
        say("Both sets of rules take it: Standard and As printed.")
    for each, problems in refused.items():
        if problems != car.problems or len(refused) < len(RuleSet):
            said = problems == car.problems
            say(f"{each.label} (--rules {each}) refuses it{'.' if said else ':'}")
            for problem in () if said else problems:
                say(f"  - {problem}")


def _print_report(title: str, report: DamageReport) -> None:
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


def _summary(typed: str, car: Car) -> list[object]:
    figures = car.performance
    return [
        typed,
        car.design.name,
        car.design.kind,
        trimmed(figures.top_speed_mph),
        trimmed(figures.acceleration_mph),
        trimmed(figures.safe_braking_mph),
        figures.handling_class,
        "illegal" if car.problems else figures.base_rating,
    ]


def _facts(car: Car, path: Path) -> dict[str, object]:
    return {
        "name": car.design.name,
        "kind": car.design.kind,
        "file": str(path),
        "legal": not car.problems,
        "problems": car.problems,
        "refused_by": refusals(car.design),
        "running_gear": car.design.running_gear,
        **asdict(car.performance),
        **asdict(car.sheet),
    }


def _print_figures(car: Car) -> None:
    figures = car.performance
    handling = f"{figures.handling_class} on {figures.tyres} tyres"
    if figures.fast_handling_class != figures.handling_class:
        handling += f", {figures.fast_handling_class} above 60 mph"
    rows = {
        "Running gear": car.design.running_gear,
        "Power factors": trimmed(figures.power_factors),
        "Acceleration": f"{trimmed(figures.acceleration_mph)} mph a second",
        "Top speed": f"{trimmed(figures.top_speed_mph)} mph",
        "Safe braking": f"{trimmed(figures.safe_braking_mph)} mph a second",
        "Handling class": handling,
        "Range": f"{trimmed(figures.range_miles)} miles at top speed, "
        f"{trimmed(figures.cruise_range_miles)} at cruising speed",
        "Base rating": figures.base_rating,
    }
    if car.design.kind == "duel":
        pace = pace_mph(car.design, car.sheet.weight_lb)
        rows["Pace"] = f"{pace:g} mph, of at most {PARTS.duel.max_pace_mph:g}"
    if car.design.electric:
        rows["Charge"] = f"{trimmed(car.design.engine.full_charge)} power units"
    if most := car.sheet.max_cargo_spaces:
        rows["Cargo space"] = f"{car.sheet.cargo_spaces} of {most} used"
    print_fields(rows)
